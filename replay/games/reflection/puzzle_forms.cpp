#include "replay/games/reflection/puzzle_forms.hpp"

#include <fmt/format.h>

#include "beamcheck/reflection/seed_code.hpp"

namespace beamcheck {
namespace {

using reflection::Board;
using reflection::Clues;
using reflection::IconList;

using Icons = std::optional<IconList>;
using Findings = std::vector<Finding>;

bool is_mirrored(const std::optional<reflection::Edgework>& edgework) {
  return edgework && mirrors_seed_code(*edgework);
}

void check_clues(const Clues& given, const Clues& truth, Findings& findings) {
  if (given.side() != truth.side()) {
    findings.push_back({0, "clues",
                        fmt::format("the clues are for a side of {}, but the board's is {}",
                                    given.side(), truth.side())});
    return;
  }
  for (const reflection::Edge edge : reflection::edges_of(truth.side())) {
    if (given[edge] == truth[edge]) continue;
    findings.push_back({0, "clues",
                        fmt::format("the clue at {} is {}, but the board gives {}", name(edge),
                                    name(given[edge]), name(truth[edge]))});
    return;
  }
}

std::string warps_text(const Board& board) {
  const reflection::Warps warps = board.warps();
  if (!warps) return "none";
  const auto [first, second] = *warps;
  return fmt::format("[{}, {}] and [{}, {}]", first.row, first.col, second.row, second.col);
}

void check_icons(const IconList& one, std::string_view its_form, const IconList& other,
                 std::string_view other_form, Findings& findings) {
  if (one == other) return;
  findings.push_back({0, "icons",
                      fmt::format("the {} gives the icons \"{}\", but the {} gives \"{}\"",
                                  its_form, one.glyphs(), other_form, other.glyphs())});
}

/// `called_for` is the icon list of the given edgework, if there is any.
void check_against(const Board& answer, const GivenPuzzle& given, const Icons& called_for,
                   Findings& findings) {
  if (given.warps && given.warps->warps() != answer.warps()) {
    findings.push_back({0, "warps",
                        fmt::format("the warps are {}, but the board's are {}",
                                    warps_text(*given.warps), warps_text(answer))});
  }
  const IconList used = IconList::on(answer);
  if (given.icons) check_icons(*given.icons, "icon list", used, "board", findings);
  if (called_for) check_icons(*called_for, "edgework", used, "board", findings);
  if (given.seed_code_board && given.seed_code_board != answer &&
      given.seed_code_board != answer.mirrored()) {
    findings.push_back(
        {0, "seedCode", "the seed code spells neither the board nor its mirror image"});
  }
}

SettledPuzzle settle_on(const Board& answer, const GivenPuzzle& given, const Icons& called_for) {
  SettledPuzzle settled{{reflection::Puzzle::of(answer), answer}, {}};
  if (given.clues) check_clues(*given.clues, settled.forms.puzzle.clues, settled.disagreements);
  check_against(answer, given, called_for, settled.disagreements);
  return settled;
}

// A code stands for its board or the mirror image: the one that the edgework calls for, unless
// the other agrees better.
SettledPuzzle settle_on_seed_code(const GivenPuzzle& given, const Icons& called_for) {
  const Board likely =
      is_mirrored(given.edgework) ? given.seed_code_board->mirrored() : *given.seed_code_board;
  SettledPuzzle first = settle_on(likely, given, called_for);
  if (first.disagreements.empty()) return first;
  SettledPuzzle second = settle_on(likely.mirrored(), given, called_for);
  return second.disagreements.size() < first.disagreements.size() ? second : first;
}

SettledPuzzle settle_on_clues(const GivenPuzzle& given, const Icons& called_for) {
  const Board blank = given.warps.value_or(Board::blank(given.clues->side()).value());
  SettledPuzzle settled{{{blank, *given.clues, {}}}, {}};
  if (given.icons && called_for) {
    check_icons(*given.icons, "icon list", *called_for, "edgework", settled.disagreements);
  }
  return settled;
}

}  // namespace

SettledPuzzle settle(const GivenPuzzle& given) {
  const Icons called_for = given.edgework ? Icons(icons_for(*given.edgework)) : std::nullopt;
  SettledPuzzle settled = given.board             ? settle_on(*given.board, given, called_for)
                          : given.seed_code_board ? settle_on_seed_code(given, called_for)
                                                  : settle_on_clues(given, called_for);
  settled.forms.puzzle.icons = called_for ? called_for : given.icons;
  settled.forms.edgework = given.edgework;
  settled.forms.seed_code = given.seed_code;
  return settled;
}

std::optional<std::string> seed_code_of(const Board& answer,
                                        const std::optional<reflection::Edgework>& edgework) {
  auto code = encode_seed_code(answer, is_mirrored(edgework));
  return code ? std::optional(std::move(*code)) : std::nullopt;
}

PuzzleForms forms_of(const reflection::Generated& generated) {
  const auto& [answer, edgework] = generated;
  PuzzleForms forms{reflection::Puzzle::of(answer), answer, edgework,
                    seed_code_of(answer, edgework)};
  forms.puzzle.icons = IconList::on(answer);
  return forms;
}

PuzzleForms puzzle_for_seed(std::uint64_t seed) {
  Random random(Random(seed).next());
  return forms_of(reflection::generate(random, {}).value());
}

}  // namespace beamcheck
