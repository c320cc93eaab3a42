#include "replay/games/reflection/puzzle.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "beamcheck/reflection/seed_code.hpp"
#include "replay/games/members.hpp"
#include "replay/games/reflection/edgework.hpp"

namespace beamcheck {
namespace {

reflection::Clue read_clue(Element value) {
  const auto clue = reflection::Clue::parse(read_text(value));
  if (!clue) wrong_type(R"(G, Y or A and a length, such as "G5")", value);
  return *clue;
}

reflection::Board read_board(Element value) {
  return or_throw(reflection::Board::parse(read_each(value, read_text)));
}

reflection::Board read_seed_code(Element value) {
  return or_throw(reflection::decode_seed_code(read_text(value)));
}

int side_of(const GivenPuzzle& given) {
  if (given.board) return given.board->side();
  if (given.seed_code_board) return given.seed_code_board->side();
  if (given.clues) return given.clues->side();
  throw ReadError(R"(a puzzle needs "clues", a "board" or a "seedCode")");
}

}  // namespace

reflection::Clues read_clues(Element value, Notes& notes) {
  using enum Key::Holds;
  static constexpr std::array<Key, 4> keys{
      {{"top", structure}, {"bottom", structure}, {"left", structure}, {"right", structure}}};
  const auto lists = read_members<keys>(value, notes);
  std::optional<reflection::Clues> clues;
  for (const reflection::Side side : reflection::all_sides) {
    const std::string key(name(side));
    const auto list = read_required(key, lists[static_cast<int>(side)],
                                    [](Element v) { return read_each(v, read_clue); });
    const int count = static_cast<int>(list.size());
    if (count < reflection::min_side || count > reflection::max_side) {
      throw ReadError(fmt::format("a side has {} to {} clues, not {}", reflection::min_side,
                                  reflection::max_side, count),
                      {key});
    }
    if (!clues) clues.emplace(count);
    if (count != clues->side()) {
      throw ReadError(fmt::format("it has {} clues, but the top has {}; the board is square", count,
                                  clues->side()),
                      {key});
    }
    for (int index = 0; index < count; ++index) (*clues)[{side, index}] = list[index];
  }
  return *clues;
}

reflection::Board read_warps(Element value, int side) {
  return or_throw(reflection::Board::blank(side, read_each(value, read_pair)));
}

reflection::IconList read_icons(Element value) {
  return or_throw(reflection::IconList::parse(read_text(value)));
}

bool looks_like_puzzle(Element value) {
  return member(value, "board") || member(value, "clues") || member(value, "seedCode");
}

GivenPuzzle read_puzzle(Element value, Notes& notes) {
  using enum Key::Holds;
  static constexpr std::array<Key, 6> keys{{{"edgework", text},
                                            {"icons", text},
                                            {"board", structure},
                                            {"clues", structure},
                                            {"warps", structure},
                                            {"seedCode", text}}};
  const auto [edgework, icons, board, clues, warps, seed_code] = read_members<keys>(value, notes);
  GivenPuzzle given;
  given.edgework = read_optional("edgework", edgework, read_edgework);
  given.icons = read_optional("icons", icons, read_icons);
  given.board = read_optional("board", board, read_board);
  given.clues = read_optional("clues", clues, [&](Element v) { return read_clues(v, notes); });
  given.seed_code_board = read_optional("seedCode", seed_code, read_seed_code);
  if (seed_code) given.seed_code = read_text(*seed_code);
  const int side = side_of(given);
  given.warps = read_optional("warps", warps, [&](Element v) { return read_warps(v, side); });
  return given;
}

std::string first_difference_in(const reflection::Puzzle& found, const reflection::Puzzle& right) {
  const int side = right.blank.side();
  if (found.blank.side() != side)
    return fmt::format("its side is {}, not {}", found.blank.side(), side);
  for (const reflection::Edge edge : reflection::edges_of(side)) {
    if (found.clues[edge] == right.clues[edge]) continue;
    return fmt::format("the clue at {} is {}, not {}", name(edge), name(found.clues[edge]),
                       name(right.clues[edge]));
  }
  return fmt::format("its warps are {}, not {}", json::write(warps_json(found.blank)),
                     json::write(warps_json(right.blank)));
}

json::Document to_json(const reflection::Clues& clues) {
  json::Document out;
  for (const reflection::Edge edge : reflection::edges_of(clues.side())) {
    out[name(edge.side)].push_back(name(clues[edge]));
  }
  return out;
}

json::Document warps_json(const reflection::Board& board) {
  const reflection::Warps warps = board.warps();
  if (!warps) return json::Document::array();
  return json::Document::array({to_json(warps->front()), to_json(warps->back())});
}

json::Document to_json(const PuzzleForms& forms) {
  json::Document out;
  if (forms.edgework) out["edgework"] = to_json(*forms.edgework);
  if (forms.puzzle.icons) out["icons"] = forms.puzzle.icons->glyphs();
  if (forms.answer) out["board"] = to_json(forms.answer->glyphs());
  out["clues"] = to_json(forms.puzzle.clues);
  out["warps"] = warps_json(forms.puzzle.blank);
  if (forms.seed_code) out["seedCode"] = *forms.seed_code;
  return out;
}

}  // namespace beamcheck
