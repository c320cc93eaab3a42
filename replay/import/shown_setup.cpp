#include "replay/import/shown_setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "replay/transcript/levels.hpp"

namespace beamcheck {
namespace {

/// Follows which level the replies are about.
class LevelCounter {
 public:
  /// The level that this call's reply shows, if that is certain.
  std::optional<std::size_t> see(const Call& call) {
    const bool may_advance = call.type == "next_level" && !(call.reply && call.reply->refused);
    ahead_ += may_advance ? 1 : 0;
    if (!call.reply) {
      unanswered_ |= may_advance;
      return std::nullopt;
    }
    if (ahead_ > 0 && !call.reply->refused) catch_up(*call.reply);
    return ahead_ == 0 ? std::optional(level_) : std::nullopt;
  }

  /// The last level that the run is known to have reached.
  [[nodiscard]] std::size_t reached() const { return level_; }
  [[nodiscard]] bool is_lost() const { return unanswered_; }

 private:
  void catch_up(const Reply& reply) {
    const std::string claimed = reply["level"].canonical();
    for (std::size_t by = 1; by <= std::min<std::size_t>(ahead_, laser::max_levels); ++by) {
      if (claimed == std::to_string(level_ + by)) return advance(by);
    }
    if (claimed == std::to_string(level_)) {
      if (unanswered_) advance(0);
    } else if (!unanswered_) {
      const bool is_over = reply.says_game_over() || reply["phase"].string() == "finished";
      advance(is_over ? ahead_ - 1 : ahead_);
    }
  }

  void advance(std::size_t levels) {
    level_ += levels;
    ahead_ = 0;
    unanswered_ = false;
  }

  std::size_t level_ = 0;
  std::size_t ahead_ = 0;  ///< The `next_level` moves that `level_` does not count yet.
  bool unanswered_ = false;
};

/// The level under a drawn board: without the beam and the player's mirrors.
std::string level_text(const Reply& reply) {
  std::vector<std::string> rows;
  for (const Fragment drawn : reply["board"].items()) {
    std::string row = drawn.string();
    std::ranges::replace_if(
        row, [](char c) { return c == '*' || c == '/' || c == '\\'; }, '.');
    rows.push_back(json_string(row));
  }
  return fmt::format(R"({{"grid":[{}],"source":{},"target":{}}})", fmt::join(rows, ","),
                     reply["source"].text(), reply["target"] ? reply["target"].text() : "null");
}

class SetupLearner {
 public:
  SetupLearner(std::span<const Call> calls, const SharedSetup& bound, json::Parser& parser,
               Notes& notes)
      : calls_(calls), bound_(bound), parser_(parser), notes_(notes) {}

  ShownSetup levels() {
    LevelCounter counter;
    bool moved_while_lost = false;
    for (std::size_t step = 0; step < calls_.size(); ++step) {
      const bool was_lost = counter.is_lost();
      if (const auto level = counter.see(calls_[step])) see(step, *level, "board", "source");
      moved_while_lost = was_lost && counter.is_lost();
      if (calls_[step].reply && calls_[step].reply->says_game_over()) break;
    }
    if (!bound_) require_levels(counter.reached() + (moved_while_lost ? 1 : 0));
    std::vector<std::string> texts;
    bool differs = false;
    for (const auto& [index, call] : first_shown_) {
      const auto level = read_shown_level(*call);
      if (!level) continue;
      differs = differs || !is_bound(index, *level);
      texts.push_back(level_text(*call->reply));
    }
    if (differs) shown_.text = fmt::format("[{}]", fmt::join(texts, ","));
    return std::move(shown_);
  }

  ShownSetup puzzle() {
    for (std::size_t step = 0; step < calls_.size(); ++step) {
      if (calls_[step].reply) see(step, 0, "clues", "warps");
    }
    if (!first_shown_.empty()) {
      const Reply& reply = *first_shown_[0]->reply;
      shown_.text = fmt::format(R"({{"clues":{},"warps":{},"icons":{}}})", reply["clues"].text(),
                                reply["warps"].text(),
                                reply["icons"].is_string() ? reply["icons"].text() : "null");
    } else if (!bound_) {
      throw ReadError(R"(no reply shows the puzzle's "clues" and "warps"; give --puzzle)");
    }
    return std::move(shown_);
  }

 private:
  /// A reply shows a level or a puzzle if it has both fields. Later ones must show the same.
  void see(std::size_t step, std::size_t index, std::string_view one, std::string_view other) {
    const Reply& reply = *calls_[step].reply;
    if (!reply[one] || !reply[other]) return note_partial(reply, one, other);
    const Call& first = *first_shown_.try_emplace(index, &calls_[step]).first->second;
    for (const auto& [field, value] : reply.fields) {
      const Fragment before = (*first.reply)[field];
      if (!shows_setup(field) || !before || before.text() == value ||
          before.canonical() == Fragment(value).canonical()) {
        continue;
      }
      shown_.findings.push_back({step, std::string(field),
                                 fmt::format("the reply on line {} contradicts that on line {}",
                                             calls_[step].line, first.line)});
    }
  }

  void note_partial(const Reply& reply, std::string_view one, std::string_view other) {
    for (const Reply::Field& field : reply.fields) {
      if (!shows_setup(field.name)) continue;
      notes_.add(fmt::format(R"("{}" was not checked where a reply lacks "{}")", field.name,
                             reply[one] ? other : one));
    }
  }

  void require_levels(std::size_t last) const {
    for (std::size_t level = 0; level <= last; ++level) {
      if (first_shown_.contains(level)) continue;
      throw ReadError(fmt::format(
          R"(no reply shows the "board", "source" and "target" of level {}; give --levels)",
          level));
    }
  }

  std::optional<laser::Level> read_shown_level(const Call& call) {
    json::Record record;
    record.text = level_text(*call.reply);
    try {
      Notes unused;
      return read_level(or_throw(parser_.parse(record)), unused);
    } catch (const ReadError& error) {
      const std::string fault =
          fmt::format("the reply on line {} shows no valid level: {}", call.line, error.what());
      if (!bound_) throw ReadError(fault + "; give --levels");
      notes_.add(fault);
      return std::nullopt;
    }
  }

  [[nodiscard]] bool is_bound(std::size_t index, const laser::Level& level) const {
    if (!bound_) return false;
    const auto& levels = std::get<laser::Levels>(*bound_);
    return index < levels.size() &&
           identity(laser::Levels{level}) == identity(laser::Levels{levels[index]});
  }

  std::span<const Call> calls_;
  const SharedSetup& bound_;
  json::Parser& parser_;
  Notes& notes_;
  std::map<std::size_t, const Call*> first_shown_;  ///< By level.
  ShownSetup shown_;
};

}  // namespace

ShownSetup shown_setup(GameKind game, std::span<const Call> calls, const Exam& exam,
                       json::Parser& parser, Notes& notes) {
  SetupLearner learner(calls, exam.of(game), parser, notes);
  return game == GameKind::reflection ? learner.puzzle() : learner.levels();
}

}  // namespace beamcheck
