#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "replay/games/reflection/puzzle.hpp"
#include "replay/games/reply_rules.hpp"
#include "replay/text/node.hpp"

namespace beamcheck {
namespace {

bool shows_puzzle(const CallSummary& call) {
  return call.reply != nullptr && (*call.reply)["clues"] && (*call.reply)["warps"];
}

PuzzleForms puzzle_shown_in(const CallSummary& call) {
  const Reply& reply = *call.reply;
  try {
    Notes unused;
    GivenPuzzle given;
    if (!reply.text("icons").empty())
      given.icons = read_optional("icons", reply["icons"], read_icons);
    given.clues = read_required("clues", reply["clues"],
                                [&](Element value) { return read_clues(value, unused); });
    given.warps = read_required("warps", reply["warps"], [&](Element value) {
      return read_warps(value, given.clues->side());
    });
    return settle(given).forms;
  } catch (const ReadError& error) {
    throw ReadError(
        fmt::format("the reply on line {} shows no valid puzzle: {}", call.line, error.describe()));
  }
}

bool is_true_of(const reflection::Puzzle& puzzle, std::string_view field, Element value) {
  Notes unused;
  if (field == "clues") return read_clues(value, unused) == puzzle.clues;
  if (field == "warps") return read_warps(value, puzzle.blank.side()) == puzzle.blank;
  if (!puzzle.icons) throw ReadError("the puzzle has no icon list");
  return read_icons(value) == puzzle.icons;
}

bool has_no_icons(Element board) {
  return std::ranges::all_of(json::Node(board, 0).items(), [](const json::Node& row) {
    return row.text().find_first_not_of(".@") == std::string_view::npos;
  });
}

class ReflectionReplyRules final : public ReplyRules {
 public:
  [[nodiscard]] std::span<const std::string_view> setup_fields() const override {
    static constexpr std::array<std::string_view, 3> fields{"clues", "warps", "icons"};
    return fields;
  }

  ShownSetup learn_setup(std::span<const CallSummary> calls, const SharedSetup& bound,
                         const Dialect& dialect, Notes& notes) const override {
    const auto first = std::ranges::find_if(calls, shows_puzzle);
    const auto* const given = std::get_if<PuzzleForms>(bound.get());
    if (first == calls.end() && given == nullptr) {
      throw ReadError(R"(no reply shows the puzzle's "clues" and "warps"; give )" +
                      dialect.option("puzzle"));
    }
    ShownSetup shown;
    if (first != calls.end()) shown.setup = share(puzzle_shown_in(*first));
    reflection::Puzzle puzzle = std::get<PuzzleForms>(shown.setup ? *shown.setup : *bound).puzzle;
    if (given != nullptr && given->puzzle.icons) puzzle.icons = given->puzzle.icons;
    const SetupCheck check{GameKind::reflection, "puzzle", std::bind_front(is_true_of, puzzle),
                           shown.setup ? first->reply : nullptr};
    for (std::size_t i = 0; i < calls.size(); ++i) check.check_reply(calls[i], i, shown, notes);
    return shown;
  }

  [[nodiscard]] SetupPrefix setup_prefix(std::span<const CallSummary> calls) const override {
    const auto first = std::ranges::find_if(calls, shows_puzzle);
    return first == calls.end() ? SetupPrefix{} : SetupPrefix{share(puzzle_shown_in(*first)), true};
  }

  [[nodiscard]] bool shows_play(const Reply& reply) const override {
    const auto board = reply["clues"] || reply["strikes"] ? reply["board"] : std::nullopt;
    const auto locked = reply["locked"];
    return reply.number("strikes").value_or(0) != 0 || reply["probe"] ||
           (board && !has_no_icons(*board)) || (locked && !json::Node(*locked, 0).items().empty());
  }

  [[nodiscard]] Follows follows(const Reply* before, const Reply& after,
                                bool /*after_a_move*/) const override {
    if (before == nullptr) return Follows::perhaps;
    const auto both_show = [&](std::string_view field) { return (*before)[field] && after[field]; };
    if (both_show("clues") && json::digest(*(*before)["clues"]) != json::digest(*after["clues"])) {
      return Follows::no;
    }
    if (both_show("strikes") && after.number("strikes") < before->number("strikes")) {
      return Follows::no;
    }
    if (!both_show("board")) return Follows::perhaps;
    const auto apart = count_differing_cells(*(*before)["board"], *after["board"]);
    // Strikes come one at a time, and leave the pieces as they were.
    const long long was = before->number("strikes").value_or(0);
    const long long struck = both_show("strikes") ? after.number("strikes").value_or(0) - was : 0;
    if (struck > 1 || (struck == 1 && apart != 0)) return Follows::no;
    return apart && (*apart <= 1 || has_no_icons(*after["board"])) ? Follows::yes : Follows::no;
  }

  [[nodiscard]] bool may_be_ahead(const Reply& reply, const Session& session) const override {
    const reflection::Game& game = session.reflection();
    if (game.over()) return false;
    const auto strikes = reply.number(reply["strikes"] ? "strikes" : "score");
    if (strikes && strikes != game.strikes()) return strikes > game.strikes();
    const auto board = reply["board"];
    const auto locked = reply["locked"];
    return !board || differing_cells(*board, pieces_of(session)) != std::vector<Position>() ||
           (locked && locked->is_array() && read_array(*locked).size() != game.locked().size()) ||
           (reply.says_game_over() && reply.text("phase") == "disarmed");
  }

  [[nodiscard]] bool states_recur() const override { return true; }

  [[nodiscard]] std::vector<Action> refusable_moves(const Session& session) const override {
    using reflection::Action;
    const reflection::Game& game = session.reflection();
    std::vector<beamcheck::Action> moves{Action::hold({-1, -1})};
    if (const auto warps = game.board().warps()) moves.emplace_back(Action::hold(warps->front()));
    for (const Position at : game.locked()) moves.emplace_back(Action::tap(at, 0));
    return moves;
  }
};

constexpr ReflectionReplyRules the_reflection_reply_rules;

}  // namespace

const ReplyRules& reflection_reply_rules = the_reflection_reply_rules;

}  // namespace beamcheck
