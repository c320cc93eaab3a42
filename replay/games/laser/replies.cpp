#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "replay/games/laser/levels.hpp"
#include "replay/games/reply_rules.hpp"

namespace beamcheck {
namespace {

/// Follows which level a run's replies are about.
class LevelCounter {
 public:
  /// The level that the next call's reply shows, if that is certain.
  std::optional<int> see(const CallSummary& call) {
    const Reply* const reply = call.reply;
    const bool is_hidden = call.move_type.empty();
    if (is_hidden && reply != nullptr && reply->number("level").value_or(level_) < level_)
      return {};
    const bool may_advance = may_be_next_level(call) && !(reply != nullptr && reply->refused);
    ahead_ += may_advance ? 1 : 0;
    if (reply == nullptr) {
      unanswered_ |= may_advance;
      return std::nullopt;
    }
    if (ahead_ > 0 && !reply->refused) catch_up(*reply);
    if (!reply->refused) was_solved_ = reply->text("phase") == "solved";
    return ahead_ == 0 ? std::optional(level_) : std::nullopt;
  }

  /// The last level that the run is known to have reached.
  [[nodiscard]] int reached() const { return level_; }

  /// Whether a `next_level` had no reply, and none since has said what came of it.
  [[nodiscard]] bool is_lost() const { return unanswered_; }

 private:
  /// A hidden move is judged by two signs, so that one false field cannot invent a level.
  [[nodiscard]] bool may_be_next_level(const CallSummary& call) const {
    if (!call.move_type.empty()) return call.move_type == "next_level";
    if (call.reply == nullptr) return call.may_hide_moves;
    const auto level = call.reply->number("level");
    const bool is_unedited = call.reply->number("edits").value_or(0) == 0;
    if (ahead_ > 0 || level == level_) return false;
    return level ? is_unedited || was_solved_
                 : was_solved_ && call.reply->text("phase") == "playing";
  }

  void catch_up(const Reply& reply) {
    const auto claimed = reply.number("level");
    if (claimed > level_ && *claimed - level_ <= ahead_) return advance(*claimed - level_);
    const bool is_over = reply.says_game_over() || reply.text("phase") == "finished";
    if (claimed == level_) {
      if (unanswered_ || is_over) advance(0);
    } else if (!unanswered_) {
      advance(is_over ? ahead_ - 1 : ahead_);
    }
  }

  void advance(int levels) {
    level_ += levels;
    ahead_ = 0;
    unanswered_ = false;
  }

  int level_ = 0;
  int ahead_ = 0;  ///< The `next_level` moves that `level_` does not count yet.
  bool unanswered_ = false;
  bool was_solved_ = false;
};

/// The level under a drawn board: without the beam and the player's mirrors.
laser::Board level_shown_in(const Reply& reply) {
  std::vector<std::string> rows;
  for (const Element drawn : read_array(reply["board"].value())) {
    std::ranges::replace_if(
        rows.emplace_back(read_text(drawn)),
        [](char c) { return c == '*' || c == '/' || c == '\\'; }, '.');
  }
  Notes unused;
  const Ray source = read_source(reply["source"].value(), unused);
  const auto target = reply["target"];
  return or_throw(
      laser::Board::parse(std::vector<std::string_view>(rows.begin(), rows.end()), source,
                          target ? std::optional(read_target(*target, unused)) : std::nullopt));
}

/// Which level each of a run's replies is about.
struct LevelsSeen {
  std::vector<std::optional<int>> level_at;       ///< By call, where that is certain.
  std::map<int, const CallSummary*> first_shown;  ///< By level.
  int last = 0;  ///< The last level that the run may have moved on.
};

LevelsSeen follow_levels(std::span<const CallSummary> calls) {
  LevelsSeen seen;
  LevelCounter counter;
  bool moved_while_lost = false;
  for (const CallSummary& call : calls) {
    const bool was_lost = counter.is_lost();
    const auto level = seen.level_at.emplace_back(counter.see(call));
    const Reply* const reply = call.reply;
    if (level && (*reply)["board"] && (*reply)["source"]) seen.first_shown.emplace(*level, &call);
    moved_while_lost = was_lost && counter.is_lost();
    const bool has_ended = reply != nullptr && reply->says_game_over();
    if (has_ended && reply->text("phase") != "playing" && reply->text("phase") != "solved") break;
  }
  seen.last = counter.reached() + (moved_while_lost ? 1 : 0);
  // A finished run stays put.
  seen.level_at.resize(calls.size(), std::optional(seen.level_at.back()));
  return seen;
}

SetupPrefix levels_from_the_first(const LevelsSeen& seen) {
  laser::Levels levels;
  for (const auto& [index, call] : seen.first_shown) {
    if (index != std::ssize(levels) || index == laser::max_levels) break;
    try {
      levels.push_back({"", level_shown_in(*call->reply)});
    } catch (const ReadError&) {
      break;  // LevelLearner says what is wrong with it.
    }
  }
  const bool is_all = std::ssize(levels) > seen.last;
  return {levels.empty() ? nullptr : share(std::move(levels)), is_all};
}

class LevelLearner {
 public:
  LevelLearner(std::span<const CallSummary> calls, const SharedSetup& bound, const Dialect& dialect,
               Notes& notes)
      : calls_(calls),
        seen_(follow_levels(calls)),
        bound_(std::get_if<laser::Levels>(bound.get())),
        dialect_(dialect),
        notes_(notes) {}

  ShownSetup learn() {
    if (bound_ == nullptr) require_levels();
    ShownSetup shown{learn_levels(), {}};
    for (std::size_t i = 0; i < calls_.size(); ++i) {
      check_for(seen_.level_at[i]).check_reply(calls_[i], i, shown, notes_);
    }
    return shown;
  }

 private:
  [[nodiscard]] std::string advice() const {
    return fmt::format("give {}, or {}", dialect_.option("levels", "FILE"),
                       dialect_.option("levels", "builtin"));
  }

  void require_levels() const {
    for (int level = 0; level <= seen_.last; ++level) {
      if (seen_.first_shown.contains(level)) continue;
      throw ReadError(fmt::format(
          R"(no reply shows the "board", "source" and "target" of level {}; {})", level, advice()));
    }
  }

  SharedSetup learn_levels() {
    bool differs = false;
    for (const auto& [index, call] : seen_.first_shown) {
      const auto level = read_shown_level(*call);
      if (!level) continue;
      const laser::Board* const bound = bound_level(index);
      differs = differs || bound == nullptr || *bound != *level;
      learned_.emplace(index, *level);
    }
    if (!differs) return nullptr;
    if (std::ssize(learned_) > laser::max_levels) {
      throw ReadError(fmt::format("a run has at most {} levels", laser::max_levels));
    }
    laser::Levels levels;
    for (const auto& [index, board] : learned_) {
      // A level that no reply showed keeps its place, so that the later ones keep their numbers.
      while (std::ssize(levels) < index && bound_level(static_cast<int>(levels.size())) != nullptr)
        levels.push_back((*bound_)[levels.size()]);
      levels.push_back({"", board});
    }
    return share(std::move(levels));
  }

  std::optional<laser::Board> read_shown_level(const CallSummary& call) {
    try {
      return level_shown_in(*call.reply);
    } catch (const ReadError& error) {
      const std::string fault =
          fmt::format("the reply on line {} shows no valid level: {}", call.line, error.what());
      if (bound_ == nullptr) throw ReadError(fmt::format("{}; {}", fault, advice()));
      notes_.add(fault);
      return std::nullopt;
    }
  }

  [[nodiscard]] const laser::Board* bound_level(int index) const {
    return bound_ != nullptr && index < std::ssize(*bound_) ? &(*bound_)[index].board : nullptr;
  }

  [[nodiscard]] SetupCheck check_for(std::optional<int> index) const {
    SetupCheck check{GameKind::laser_reflect, "level", {}};
    if (!index) return check;
    const auto learned = learned_.find(*index);
    const bool was_shown = learned != learned_.end();
    const laser::Board* const level = was_shown ? &learned->second : bound_level(*index);
    if (level == nullptr) return check;
    if (was_shown) check.first_shown = seen_.first_shown.at(*index)->reply;
    check.is_true = [level](std::string_view field, Element value) {
      Notes unused;
      return field == "source" ? read_source(value, unused) == level->source()
                               : read_target(value, unused) == level->target();
    };
    return check;
  }

  std::span<const CallSummary> calls_;
  LevelsSeen seen_;
  const laser::Levels* bound_;
  const Dialect& dialect_;
  Notes& notes_;
  std::map<int, laser::Board> learned_;
};

class LaserReplyRules final : public ReplyRules {
 public:
  [[nodiscard]] std::span<const std::string_view> setup_fields() const override {
    static constexpr std::array<std::string_view, 2> fields{"source", "target"};
    return fields;
  }

  ShownSetup learn_setup(std::span<const CallSummary> calls, const SharedSetup& bound,
                         const Dialect& dialect, Notes& notes) const override {
    return LevelLearner(calls, bound, dialect, notes).learn();
  }

  [[nodiscard]] SetupPrefix setup_prefix(std::span<const CallSummary> calls) const override {
    return levels_from_the_first(follow_levels(calls));
  }

  [[nodiscard]] bool shows_play(const Reply& reply) const override {
    return reply.number("level").value_or(0) != 0 || reply.number("edits").value_or(0) != 0;
  }

  [[nodiscard]] Follows follows(const Reply* before, const Reply& after,
                                bool after_a_move) const override {
    const auto was = [&](std::string_view field) { return before ? before->number(field) : 0; };
    const auto level = after.number("level");
    const auto edits = after.number("edits");
    if (!level || !edits || !was("level") || !was("edits")) return Follows::perhaps;
    if (level != was("level")) {
      const bool may_leave = before == nullptr || before->text("phase") != "playing";
      return may_leave && *level - 1LL == was("level") && edits == 0 ? Follows::yes : Follows::no;
    }
    const long long made = static_cast<long long>(*edits) - *was("edits");
    const bool may_stay = !after_a_move || after.says_game_over();
    if (made != 1 && (made != 0 || !may_stay)) return Follows::no;
    if (before == nullptr || !(*before)["board"] || !after["board"]) return Follows::yes;
    return count_differing_cells(*(*before)["board"], *after["board"]) == made ? Follows::yes
                                                                               : Follows::no;
  }

  [[nodiscard]] bool may_be_ahead(const Reply& reply, const Session& session) const override {
    const laser::Game& game = session.laser();
    if (game.over()) return false;
    const int level = reply.number("level").value_or(game.level());
    if (level != game.level()) return level > game.level();
    if (reply.says_game_over() && reply.text("phase") == "finished") return true;
    if (const auto edits = reply.number("edits")) return *edits > game.edits();
    return reply.number("score").value_or(game.score()) >= game.score();
  }

  [[nodiscard]] bool states_recur() const override { return false; }

  [[nodiscard]] std::vector<Action> refusable_moves(const Session& session) const override {
    using laser::Action;
    std::vector<beamcheck::Action> moves{Action::next_level(), Action::rotate({-1, -1})};
    const Picture glyphs = session.laser().board().glyphs();
    std::set<char> seen;
    for_each_position(glyphs.size(), [&](Position at) {
      if (!seen.insert(glyphs[at]).second) return;
      moves.insert(moves.end(), {Action::place(at, laser::Mirror::slash), Action::rotate(at)});
    });
    return moves;
  }
};

constexpr LaserReplyRules the_laser_reply_rules;

}  // namespace

const ReplyRules& laser_reply_rules = the_laser_reply_rules;

}  // namespace beamcheck
