#include "replay/reconstruct/chat_calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "replay/games/reply_rules.hpp"
#include "replay/reconstruct/find_replies.hpp"
#include "replay/reconstruct/find_requests.hpp"
#include "replay/reconstruct/prose.hpp"
#include "replay/reconstruct/tool_uses.hpp"

namespace beamcheck {
namespace {

using Way = Intent::Way;

/// A tool use, with what was found in its two halves.
struct ParsedUse {
  const Event* event = nullptr;
  std::size_t result_line = 0;
  Intent intent;
  FoundReplies found;
  bool has_full_reply = false;

  /// Other services have an `/init` and an `/action` too.
  [[nodiscard]] bool reaches_game() const {
    const bool is_ours = intent.names_game || has_full_reply || !intent.requests.empty();
    return (intent.sends > 0 || intent.asks_for_init) && is_ours && intent.way != Way::file;
  }

  [[nodiscard]] bool has_a_refusal_for_each_request() const {
    return found.replies.size() == intent.requests.size() &&
           std::ranges::all_of(found.replies, &Reply::refused);
  }
};

/// What is known of a tool from all the calls to it.
struct Tool {
  bool takes_moves = false;  ///< Then every call to it is one, however malformed.
  bool gave_reply = false;
  bool was_read = false;
};

/// Whether a tool that is named for a move was given that move's keys and no others, unlike the
/// `submit(answer)` of a harness.
bool has_only_its_keys(const Intent& intent) try {
  const Move& move = intent.requests.front().move.value();
  if (!move.is_named) return !move.value->is_object();
  Notes unused;
  const Attempt attempt = move.read(*intent.game, unused);
  if (!attempt) return move.value && member(*move.value, "row");
  const json::Document keys = to_json(*attempt);
  bool has_other = false;
  if (move.value) {
    json::Node(*move.value, 0).for_each_member([&](std::string_view key, const json::Node&) {
      has_other = has_other || (key != "state" && !keys.contains(key));
    });
  }
  return !has_other;
} catch (const ReadError&) {
  return true;
}

class ChatReader {
 public:
  ChatReader(const Conversation& chat, const ReadOptions& options, json::Store& store)
      : chat_(chat), options_(options), store_(store), requests_(store) {}

  CallLog read() {
    log_.problem = chat_.problem();
    log_.notes = chat_.notes;
    for (const ToolUse& use : pair_tool_uses(chat_)) read_use(use);
    learn_games();
    learn_tools();
    by_tools_ = std::ranges::any_of(uses_, [&](const ParsedUse& one) { return touches_game(one); });
    auto next = uses_.begin();
    for (const Event& event : chat_.events()) {
      const bool starts_use = next != uses_.end() && next->event == &event;
      guarded(event, [&] { starts_use ? add_use(*next++) : add_other(event); });
    }
    note_what_was_skipped();
    return std::move(log_);
  }

 private:
  void mark_unreadable(std::size_t line, std::string_view cause) {
    if (log_.problem.empty()) log_.problem = fmt::format("line {}: {}", line, cause);
  }

  template <class Work>
  void guarded(const Event& event, Work work) {
    try {
      work();
    } catch (const ReadError& error) {
      mark_unreadable(event.line, error.what());
    }
  }

  FoundReplies replies_in(const json::Node& content, bool is_one_reply = false) {
    return find_replies(content, options_.dialect, store_, is_one_reply);
  }

  void read_use(const ToolUse& use) {
    ParsedUse& one = uses_.emplace_back();
    one.event = &use.first_event();
    const Event& event = *one.event;
    if (use.call) guarded(event, [&] { one.intent = requests_.read(event.name, event.content); });
    for (const Event* result : use.results) guarded(*result, [&] { read_result(*result, one); });
    one.has_full_reply = std::ranges::any_of(one.found.replies, &Reply::is_full);
    if (use.is_unpaired && !one.found.replies.empty()) {
      mark_unreadable(event.line, "one id has more calls than results, so they cannot be paired");
    }
    if (use.call) return;
    // It may be all that is left of a move.
    if (!one.found.replies.empty())
      return mark_unreadable(event.line, "a result answers no call in the chat");
    skipped_.add(
        "result",
        fmt::format("line {}: a result answers no call in the chat, and was skipped", event.line));
    uses_.pop_back();
  }

  void read_result(const Event& result, ParsedUse& one) {
    const Intent& intent = one.intent;
    const bool is_one = intent.way != Way::program && intent.requests.size() <= 1 &&
                        intent.sends + (intent.asks_for_init ? 1 : 0) <= 1;
    FoundReplies found = replies_in(result.content, is_one);
    if (result.echo) merge_echo(replies_in(result.echo, is_one).replies, found.replies);
    std::ranges::move(found.replies, std::back_inserter(one.found.replies));
    one.found.is_error = one.found.is_error || found.is_error || result.failed;
    one.found.is_damaged = one.found.is_damaged || found.is_damaged;
    if (one.found.problem.empty()) one.found.problem = found.problem;
    one.result_line = result.line;
  }

  /// The stored copy takes the place of a result that was cut. Whatever else differs is kept.
  static void merge_echo(std::vector<Reply> echo, std::vector<Reply>& replies) {
    if (echo.empty()) return;
    if (echo.size() >= replies.size() && std::ranges::any_of(replies, &Reply::is_cut)) {
      std::swap(echo, replies);
    }
    std::set<std::uint64_t> known;
    for (const Reply& reply : replies) known.insert(reply.digest());
    for (Reply& reply : echo) {
      if (!known.contains(reply.digest()) && (replies.empty() || reply.is_full())) {
        replies.push_back(std::move(reply));
      }
    }
  }

  /// The games that URLs and replies show; else the one that most moves are of.
  void learn_games() {
    for (const ParsedUse& one : uses_) {
      for (const Reply& reply : one.found.replies) {
        if (const auto game = reply.is_full() ? reply.game() : std::nullopt) games_.insert(*game);
      }
      if (one.intent.game && one.reaches_game()) games_.insert(*one.intent.game);
    }
    if ((named_game_ = game_spelt(chat_.record["game"].text()))) games_.insert(*named_game_);
    if (games_.empty()) games_.insert(game_of_most_moves());
  }

  /// A tool's name counts for less than a move that is spelt out.
  GameKind game_of_most_moves() {
    std::map<std::optional<GameKind>, int> votes;
    for (const ParsedUse& one : uses_) {
      const Way way = one.intent.way;
      if (way != Way::name && way != Way::arguments) continue;
      votes[one.intent.requests.front().move->game()] += way == Way::name ? 1 : 2;
    }
    for (const Event& event : chat_.events()) {
      if (event.kind != Event::Kind::assistant_text || uses_.empty()) continue;
      for (const Move& move : moves_said(whole_text(event.content), store_))
        votes[move.game()] += 2;
    }
    GameKind likeliest = options_.bound.likeliest_game();
    for (const GameKind game : all_games) {
      if (votes[game] > votes[likeliest]) likeliest = game;
    }
    return likeliest;
  }

  void learn_tools() {
    for (ParsedUse& one : uses_) {
      Intent& intent = one.intent;
      Tool& tool = tools_[one.event->name];
      // A tool that is only named like the other game's move, such as `submit`, is not the game's.
      if (intent.way == Way::name && !games_.contains(*intent.game))
        intent = {.arguments = intent.arguments};
      const bool is_named_move =
          intent.way == Way::name && (one.has_full_reply || has_only_its_keys(intent));
      tool.takes_moves = tool.takes_moves || intent.way == Way::arguments || is_named_move;
      tool.gave_reply = tool.gave_reply || one.has_full_reply;
      has_full_replies_ = has_full_replies_ || one.has_full_reply;
    }
  }

  [[nodiscard]] bool is_move_tool(const ParsedUse& one) const {
    const Way way = one.intent.way;
    return tools_.at(one.event->name).takes_moves &&
           (way == Way::other || way == Way::arguments || way == Way::name);
  }

  /// Whether its moves were sent, as far as its own text and result can tell.
  [[nodiscard]] bool sends_its_moves(const ParsedUse& one) const {
    const Intent& intent = one.intent;
    if (is_move_tool(one) || one.reaches_game()) return true;
    if (intent.requests.empty() || intent.way == Way::file || intent.way == Way::name) return false;
    const bool may_be_ours = !intent.runs_text() || one.has_a_refusal_for_each_request();
    return one.has_full_reply || (may_be_ours && tools_.at(one.event->name).gave_reply);
  }

  [[nodiscard]] bool touches_game(const ParsedUse& one) const {
    const Intent& intent = one.intent;
    return !intent.is_of_other_game &&
           (sends_its_moves(one) || one.has_full_reply || intent.names_game);
  }

  Call& add_call(Call::Kind kind, const Event& event) {
    Call& call = log_.calls.emplace_back();
    call.kind = kind;
    call.origin = Call::Origin::tool;
    call.line = event.line;
    call.event = &event;
    call.game = named_game_;
    if (!event.model.empty()) call.agent = event.model;
    return call;
  }

  Call& add_call(Call::Kind kind, const ParsedUse& one) {
    const Intent& intent = one.intent;
    Call& call = add_call(kind, *one.event);
    const bool counts_agree = intent.sends == std::max<std::size_t>(intent.requests.size(), 1);
    if (intent.way == Way::command && (counts_agree || kind == Call::Kind::init)) {
      call.origin = Call::Origin::command;
    } else if (intent.runs_text() || intent.way == Way::file) {
      call.origin = Call::Origin::program;
    }
    if (intent.game) call.game = intent.game;
    call.failed = one.found.is_error;
    call.altered = intent.altered;
    return call;
  }

  void add_use(ParsedUse& one) {
    if (!one.found.problem.empty() && touches_game(one)) throw ReadError(one.found.problem);
    if (one.intent.is_of_other_game) return;
    const bool sends = sends_its_moves(one);
    if (!sends) std::erase_if(one.found.replies, std::not_fn(&Reply::is_full));
    const std::size_t before = log_.calls.size();
    const std::vector<bool> starts = find_starts(one);
    if (sends) {
      add_requests(one, starts);
    } else {
      add_unsent(one, starts);
    }
    tools_[one.event->name].was_read |= log_.calls.size() > before || touches_game(one);
    if (sends && one.found.is_damaged) {
      skipped_.add("damage", fmt::format("line {}: a result is damaged JSON, and was not checked",
                                         one.result_line));
    }
  }

  /// Which replies answer a request for a new game.
  [[nodiscard]] std::vector<bool> find_starts(ParsedUse& one) const {
    std::vector<Reply>& replies = one.found.replies;
    const Intent& intent = one.intent;
    const auto& requests = intent.requests;
    if (replies.size() > std::max({requests.size(), intent.sends, std::size_t{1}})) {
      const auto same = [](const Reply& a, const Reply& b) { return a.digest() == b.digest(); };
      replies.erase(std::unique(replies.begin(), replies.end(), same), replies.end());
    }
    const bool has_move = std::ranges::any_of(requests, [&](const Request& request) {
      return !request.move || !request.move->game() || games_.contains(*request.move->game());
    });
    const bool is_tool = !intent.runs_text() && intent.way != Way::file;
    const bool may_ask = intent.asks_for_init || (is_tool && !has_move && is_move_tool(one));
    const bool only_asks =
        !has_move && intent.sends == 0 && !replies.empty() &&
        (intent.asks_for_init ||
         (is_tool && has_any_word(one.event->name, {"init", "new", "start", "reset", "restart"})));
    std::vector<bool> starts;
    for (const Reply& reply : replies) {
      const bool is_first = starts.empty();
      starts.push_back(!reply.refused &&
                       ((reply.has_spec && !reply.flag("ok")) || (only_asks && is_first) ||
                        (may_ask && is_fresh(reply) && (!has_move || !reply["ok"]))));
    }
    return starts;
  }

  /// Makes the requests one for each move that the call is known to have sent.
  void settle_requests(ParsedUse& one, std::size_t inits, std::size_t answers) const {
    Intent& intent = one.intent;
    if (!intent.runs_text() && inits > 0 && answers == 0) intent.requests.clear();
    if (intent.requests.empty() && inits == 0 && is_move_tool(one)) add_odd_request(one);
    if (intent.requests.empty() && intent.way != Way::program) intent.requests.resize(intent.sends);
  }

  void add_requests(ParsedUse& one, const std::vector<bool>& starts) {
    const Intent& intent = one.intent;
    const auto inits = static_cast<std::size_t>(std::ranges::count(starts, true));
    const std::size_t answers = starts.size() - inits;
    if (intent.asks_for_init && inits == 0 && !one.found.is_error) add_call(Call::Kind::init, one);
    settle_requests(one, inits, answers);

    const bool is_paired = intent.requests.size() == answers;
    auto request = intent.requests.begin();
    const auto add_unpaired = [&] {
      for (; !is_paired && request != intent.requests.end(); ++request)
        add_request(*request, one, false);
    };
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (!starts[i]) add_unpaired();
      Call& call =
          starts[i] ? add_call(Call::Kind::init, one)
          : is_paired
              ? add_request(*request++, one, true)
              : add_call(intent.way == Way::program ? Call::Kind::script : Call::Kind::look, one);
      call.reply = std::move(one.found.replies[i]);
      call.shares_result = !is_paired && !intent.requests.empty();
      call.more_replies = i + 1 < starts.size();
    }
    add_unpaired();
    if (intent.sends > 0 && intent.requests.empty() && starts.empty())
      add_call(Call::Kind::script, one);
  }

  Call& add_request(const Request& request, const ParsedUse& one, bool has_reply) {
    const bool may_repeat = one.intent.way == Way::program && one.intent.loops;
    Call& call = add_call(may_repeat && !has_reply ? Call::Kind::script : Call::Kind::move, one);
    call.may_repeat = may_repeat;
    call.move = request.move;
    call.state = request.state;
    call.is_broken = request.is_broken;
    call.notes = one.intent.notes;
    const bool is_plain_tool = one.intent.way == Way::arguments || one.intent.way == Way::other;
    call.is_unconfirmed = is_plain_tool && has_full_replies_ &&
                          !tools_.at(one.event->name).gave_reply && one.found.replies.empty();
    return call;
  }

  /// A call that gives the game's tool no action is a malformed move, unless it only had a look.
  static void add_odd_request(ParsedUse& one) {
    const std::vector<Reply>& replies = one.found.replies;
    if (!replies.empty() && !replies.front()["ok"]) return;
    const auto& arguments = one.intent.arguments;
    const json::Node given = arguments ? json::Node(*arguments, 0) : json::Node();
    const json::Node held = given["action"];
    one.intent.requests.push_back(
        {Move::of((held ? held : given).value()), json::digest(given["state"])});
  }

  /// Moves that were only written down may be sent by a later call, whose reply will tell.
  void add_unsent(ParsedUse& one, const std::vector<bool>& starts) {
    const Intent& intent = one.intent;
    if (intent.runs_text() || (intent.way == Way::file && intent.requests.size() == 1)) {
      for (const Request& request : intent.requests) {
        if (!request.move) continue;
        Call& call = add_request(request, one, true);
        call.origin = Call::Origin::program;
        call.is_unconfirmed = true;
      }
    }
    const bool may_move =
        intent.way == Way::other &&
        !has_any_word(one.event->name,
                      {"cat", "fetch", "get", "grep", "look", "observe", "open", "output", "read",
                       "search", "show", "state", "status", "view", "wait"});
    for (std::size_t i = 0; i < starts.size(); ++i) {
      Reply& reply = one.found.replies[i];
      const auto kind = may_move && reply["ok"] ? Call::Kind::move : Call::Kind::look;
      Call& call = add_call(starts[i] ? Call::Kind::init : kind, one);
      call.may_be_other = !starts[i] && !reply.has_observation && !reply.state && !reply["ok"];
      call.more_replies = i + 1 < starts.size();
      call.reply = std::move(reply);
    }
  }

  void add_other(const Event& event) {
    switch (event.kind) {
      case Event::Kind::assistant_text: return add_assistant_text(event);
      case Event::Kind::user_text: return add_user_text(event);
      case Event::Kind::stray_row: return add_stray_row(event);
      case Event::Kind::unread: return add_unread(event);
      case Event::Kind::call:
      case Event::Kind::result: return;
    }
  }

  void add_assistant_text(const Event& event) {
    const std::string text = whole_text(event.content);
    has_spoken_ = true;
    if (by_tools_) {
      has_skipped_prose_ = has_skipped_prose_ || !last_action_span(without_reasoning(text)).empty();
      return;
    }
    const std::vector<Move> moves = moves_said(text, store_);
    moves_just_said_ = moves.size();
    if (moves.empty()) ++messages_without_move_;
    for (const Move& move : moves) add_call(Call::Kind::move, event).move = move;
  }

  void add_user_text(const Event& event) {
    std::vector<Reply> replies = replies_in(event.content, moves_just_said_ == 1).replies;
    if (log_.calls.empty() && (by_tools_ || !has_spoken_))
      return keep_prompt(event, std::move(replies));
    const std::size_t moves = std::exchange(moves_just_said_, 0);
    if (moves == replies.size()) {
      auto call = log_.calls.end() - static_cast<std::ptrdiff_t>(moves);
      for (Reply& reply : replies) (call++)->reply = std::move(reply);
      return;
    }
    // A bare reply to several moves could be about any of them.
    std::erase_if(replies, std::not_fn(&Reply::is_full));
    add_looks(event, std::move(replies), moves > 0);
  }

  void add_looks(const Event& event, std::vector<Reply> replies, bool follow_moves) {
    for (std::size_t i = 0; i < replies.size(); ++i) {
      Call& call = add_call(Call::Kind::look, event);
      call.may_be_other = !follow_moves && !replies[i].has_observation && !replies[i].state;
      call.shares_result = follow_moves;
      call.more_replies = i + 1 < replies.size();
      call.reply = std::move(replies[i]);
    }
  }

  /// A prompt may show the game's start. It may show examples too, so only its last reply counts,
  /// and only if the agent starts no game of its own.
  void keep_prompt(const Event& event, std::vector<Reply> replies) {
    if (replies.empty() || !replies.back()["board"] || !is_fresh(replies.back())) return;
    prompt_ = {&event, std::move(replies.back())};
  }

  void add_stray_row(const Event& event) {
    if (event.content["action"] || game_with_action(event.content["type"].text())) {
      throw ReadError("expected a message, found a move outside any");
    }
    skipped_.add("row",
                 fmt::format("line {}: a record that is no message was skipped", event.line));
    event.content.for_each_member(
        [&](std::string_view key, const json::Node&) { note_if_claim(key, "a message"); });
    add_replies_within(event);
  }

  void add_unread(const Event& event) {
    const bool is_setup = event.content.is_array() || event.content.is_object();
    if (is_setup && event.beside == "the messages" && is_one_of(event.name, {"levels", "puzzle"}))
      return;
    if (!event.beside.empty()) note_if_claim(event.name, event.beside);
    add_replies_within(event);
  }

  void note_if_claim(std::string_view key, std::string_view beside) {
    if (!is_stray_claim(key)) return;
    log_.notes.add(fmt::format("{} beside {} was not checked", in_quotes(key), beside));
  }

  void add_replies_within(const Event& event) {
    std::vector<Reply> replies = replies_in(event.content).replies;
    std::erase_if(replies, [](const Reply& reply) {
      return !reply.is_full() || !(reply.has_observation || reply.state || reply.refused);
    });
    add_looks(event, std::move(replies), false);
  }

  void note_what_was_skipped() {
    start_from_prompt();
    skipped_.copy_to(log_.notes);
    for (const ParsedUse& one : uses_) {
      if (std::exchange(tools_[one.event->name].was_read, true)) continue;
      log_.notes.add(fmt::format("calls to the tool {} were skipped", in_quotes(one.event->name)));
    }
    if (has_skipped_prose_) {
      log_.notes.add("actions in the assistant's text were skipped: its moves are its tool calls");
    }
    if (messages_without_move_ > 0) {
      log_.notes.add(fmt::format("assistant messages with no move: {}", messages_without_move_));
    }
  }

  void start_from_prompt() {
    if (!prompt_ || log_.calls.empty() || log_.calls.front().kind == Call::Kind::init) return;
    add_call(Call::Kind::init, *prompt_->first).reply = std::move(prompt_->second);
    std::rotate(log_.calls.begin(), log_.calls.end() - 1, log_.calls.end());
  }

  const Conversation& chat_;
  const ReadOptions& options_;
  json::Store& store_;
  RequestFinder requests_;
  CallLog log_{.is_chat = true};
  CountedNotes skipped_;

  std::vector<ParsedUse> uses_;
  std::map<std::string_view, Tool> tools_;
  std::set<GameKind> games_;
  std::optional<GameKind> named_game_;
  bool has_full_replies_ = false;
  bool by_tools_ = false;  ///< If not, the moves are in prose.

  std::optional<std::pair<const Event*, Reply>> prompt_;
  bool has_spoken_ = false;
  bool has_skipped_prose_ = false;
  std::size_t moves_just_said_ = 0;
  std::size_t messages_without_move_ = 0;
};

}  // namespace

CallLog calls_in(const Conversation& conversation, const ReadOptions& options, json::Store& store) {
  return ChatReader(conversation, options, store).read();
}

}  // namespace beamcheck
