#include "replay/reconstruct/closings.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "replay/reconstruct/prose.hpp"
#include "replay/text/text.hpp"

namespace beamcheck {
namespace {

/// Past so many different results in one chat, nearly anything said would be true of one of them.
constexpr std::size_t max_earlier_tallies = 64;

/// The event of the last call that told anything new.
const Event* last_event_of(const LoggedRun& run) {
  const auto last = std::find_if(run.calls.rbegin(), run.calls.rend(),
                                 [](const Call& call) { return !call.is_shown_again; });
  return last == run.calls.rend() ? nullptr : last->event;
}

/// How many moves follow the last full reply and have none. Nothing if more may have been played
/// there than the log shows.
std::optional<std::size_t> unanswered_at_end(const LoggedRun& run) {
  std::size_t count = 0;
  for (std::size_t i = run.calls.size(); i-- > 1;) {
    const Call& call = run.calls[i];
    if (call.may_be_other || call.run_is_guess) return std::nullopt;
    if (call.is_shown_again) continue;
    if (call.reply && call.reply->is_full()) break;
    if (call.kind == Call::Kind::look) continue;
    const bool is_plain = call.kind == Call::Kind::move && call.move && !call.is_unconfirmed &&
                          call.origin != Call::Origin::program;
    if (!is_plain) return std::nullopt;
    if (!call.reply) ++count;
  }
  return count;
}

std::string spoken_text(const Event& event) { return without_reasoning(whole_text(event.content)); }

bool is_blank_text(std::string_view text) { return std::ranges::all_of(text, absl::ascii_isspace); }

bool speaks_of_a_game(const json::Node& result) {
  if (!result) return false;
  const std::string text = lowercase(simdjson::minify(*result.value()));
  return std::ranges::any_of(std::array{"score", "level", "solved", "disarm", "gameover"},
                             [&](std::string_view word) { return contains(text, word); });
}

/// Reads on from a run's last move, for the last thing that the assistant says about it.
class ClosingReader {
 public:
  explicit ClosingReader(const LoggedRun& run) : run_(run) {}

  /// `events` are from that of the last move up to the next game, if one follows.
  Closing read(std::span<const Event> events, bool game_follows) {
    if (events.front().kind == Event::Kind::assistant_text) add_text_after_moves(events.front());
    for (const Event& event : events.subspan(1)) {
      if (event.kind == Event::Kind::assistant_text) add_text(event);
      if (event.kind == Event::Kind::user_text && has_closed_ && !answered_) answered_ = latest_;
      if (event.kind == Event::Kind::result && may_tell_of_more_play(event)) break;
      if (event.kind != Event::Kind::call || is_of_run(event)) continue;
      if (answered_) return *answered_;
      other_calls_.insert(event.id);
    }
    return game_follows && answered_ ? *answered_ : latest_;
  }

 private:
  /// What stands before a move in its message was said before that move.
  void add_text_after_moves(const Event& event) {
    const std::string text = spoken_text(event);
    const std::string_view moves = last_action_span(text);
    if (moves.empty()) return;
    std::string_view rest(moves.data() + moves.size(), text.data() + text.size());
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n`"), rest.size()));
    latest_ = {std::string(rest), {}};
  }

  void add_text(const Event& event) {
    std::string text = spoken_text(event);
    if (is_blank_text(text)) return;
    if (has_closed_ && event.turn == turn_) {
      latest_.text.append("\n").append(text);
    } else {
      latest_ = {std::move(text), {}};
    }
    turn_ = event.turn;
    has_closed_ = true;
  }

  [[nodiscard]] bool is_of_run(const Event& call) const {
    return std::ranges::binary_search(run_.calls, &call, {}, &Call::event);
  }

  /// A script or another agent may have played on, and only told how it went.
  [[nodiscard]] bool may_tell_of_more_play(const Event& result) const {
    return other_calls_.contains(result.id) && speaks_of_a_game(result.content);
  }

  const LoggedRun& run_;
  Closing latest_;
  std::size_t turn_ = 0;
  bool has_closed_ = false;
  /// The closing words when the user spoke again. If other work follows, later words are about
  /// that.
  std::optional<Closing> answered_;
  std::set<std::string_view> other_calls_;
};

Tally tally_after(const Transcript& transcript, std::size_t steps) {
  Session session(transcript.setup);
  for (const Step& step : std::span(transcript.steps).first(steps)) session.play(step.move);
  return Tally::of(session);
}

}  // namespace

Closings::Closings(const Conversation& conversation, const std::deque<LoggedRun>& runs)
    : endings_(runs.size()) {
  const Event* const end = conversation.events().data() + conversation.events().size();
  const Event* next_start = end;
  std::vector<const Event*> limits(runs.size());
  for (std::size_t i = runs.size(); i-- > 0;) {
    if (!runs[i].has_moves()) continue;
    endings_[i].first = runs[i].calls[runs[i].calls[0].event != nullptr ? 0 : 1].event;
    limits[i] = std::exchange(next_start, endings_[i].first);
  }
  const Event* busy_until = conversation.events().data();
  for (std::size_t i = 0; i < runs.size(); ++i) {
    RunEnding& ending = endings_[i];
    const Event* const last = last_event_of(runs[i]);
    if (ending.first == nullptr || last == nullptr) continue;
    const bool is_alone = busy_until <= ending.first && last < limits[i];
    busy_until = std::max(busy_until, last);
    ending.unanswered = unanswered_at_end(runs[i]);
    if (!is_alone || !ending.unanswered) continue;
    ending.closing = ClosingReader(runs[i]).read({last, limits[i]}, limits[i] != end);
  }
}

void Closings::add_to(Transcript& transcript) {
  RunEnding& ending = endings_[next_++];
  if (ending.first == nullptr) return;
  is_all_known_ = is_all_known_ && transcript.problem.empty() && ending.unanswered;
  if (!is_all_known_) return;
  if (!ending.closing.text.empty()) {
    transcript.closing = std::move(ending.closing);
    std::vector<Tally>& others = transcript.closing.other_tallies = earlier_;
    const std::size_t steps = transcript.steps.size();
    if (ending.unanswered > 0)
      others.push_back(tally_after(transcript, steps - std::min(steps, *ending.unanswered)));
  }
  if (next_ < endings_.size()) remember(transcript);
}

void Closings::remember(const Transcript& transcript) {
  const Tally tally = tally_after(transcript, transcript.steps.size());
  if (std::ranges::count(earlier_, tally) == 0) earlier_.push_back(tally);
  is_all_known_ = earlier_.size() <= max_earlier_tallies;
}

}  // namespace beamcheck
