#include "replay/games/laser/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/wording.hpp"
#include "replay/games/members.hpp"
#include "replay/games/rows.hpp"

namespace beamcheck {
namespace {

Heading read_heading(Element value) {
  const std::string text = lowercase(read_text(value));
  for (const Heading heading : all_headings) {
    if (name(heading) == text) return heading;
  }
  wrong_type("up, right, down or left", value);
}

Position read_row_and_col(const std::optional<Element>& row, const std::optional<Element>& col) {
  return {read_required("row", row, read_integer), read_required("col", col, read_integer)};
}

}  // namespace

Ray read_source(Element value, Notes& notes) {
  static constexpr std::array<Key, 3> keys{{{"row"}, {"col"}, {"dir"}}};
  const auto [row, col, dir] = read_members<keys>(value, notes);
  return {read_row_and_col(row, col), read_required("dir", dir, read_heading)};
}

Position read_target(Element value, Notes& notes) {
  static constexpr std::array<Key, 2> keys{{{"row"}, {"col"}}};
  const auto [row, col] = read_members<keys>(value, notes);
  return read_row_and_col(row, col);
}

bool looks_like_level(Element value) {
  return member(value, "grid") || value["source"]["dir"].error() == simdjson::SUCCESS;
}

laser::Level read_level(Element value, Notes& notes) {
  using enum Key::Holds;
  static constexpr std::array<Key, 4> keys{
      {{"name"}, {"grid", structure}, {"source", structure}, {"target", structure}}};
  const auto [name, grid, source, target] = read_members<keys>(value, notes);
  const auto rows = read_required("grid", grid, [](Element v) { return read_each(v, read_text); });
  const Ray ray = read_required("source", source, [&](Element v) { return read_source(v, notes); });
  const auto spot =
      read_optional("target", target, [&](Element v) { return read_target(v, notes); });
  return {std::string(read_optional("name", name, read_text).value_or("")),
          or_throw(laser::Board::parse(rows, ray, spot))};
}

void check_level_count(std::size_t count) {
  if (count >= 1 && count <= laser::max_levels) return;
  throw ReadError(fmt::format("a run has 1 to {} levels, not {}", laser::max_levels, count));
}

laser::Levels read_levels(Element value, Notes& notes) {
  check_level_count(read_array(value).size());
  return read_each(value, [&](Element level) { return read_level(level, notes); });
}

std::string first_difference_in(const laser::Levels& found, const laser::Levels& right) {
  const auto [level, right_level] =
      std::ranges::mismatch(found, right, {}, &laser::Level::board, &laser::Level::board);
  if (level == found.end() || right_level == right.end())
    return fmt::format("it has {}, not {}", counted(std::ssize(found), "level"), right.size());
  const json::Document one = to_json(*level);
  const json::Document other = to_json(*right_level);
  std::string words = first_difference(rows_in(one["grid"]), rows_in(other["grid"]));
  for (const char* const key : {"source", "target"}) {
    if (!words.empty() || one[key] == other[key]) continue;
    words =
        fmt::format("the {} is {}, not {}", key, json::write(one[key]), json::write(other[key]));
  }
  return fmt::format("in level {}, {}", level - found.begin(), words);
}

json::Document to_json(const laser::Level& level) {
  const auto [from, heading] = level.board.source();
  const Position target = level.board.target();
  json::Document out;
  if (!level.name.empty()) out["name"] = level.name;
  out["grid"] = to_json(level.board.glyphs());
  out["source"] = {{"row", from.row}, {"col", from.col}, {"dir", name(heading)}};
  out["target"] = {{"row", target.row}, {"col", target.col}};
  return out;
}

json::Document to_json(const laser::Levels& levels) {
  json::Document out = json::Document::array();
  for (const laser::Level& level : levels) out.push_back(to_json(level));
  return out;
}

}  // namespace beamcheck
