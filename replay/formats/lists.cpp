// Files whose records are the items of one list: actions, or levels.

#include <fmt/format.h>

#include "replay/formats/native.hpp"
#include "replay/games/laser/levels.hpp"
#include "replay/text/spelling.hpp"

namespace beamcheck {
namespace {

using Records = std::span<const json::Record>;

/// Each top-level array is a list, and so is a run of loose items.
Placement place_item(const json::Record& record, Records open) {
  if (is_transcript_text(record)) return Placement::alone;
  if (!open.empty() && open.back().array != record.array) return Placement::restart;
  return open.size() > max_steps ? Placement::drop : Placement::join;
}

Placement place_level(const json::Record& record, Records open) {
  return record.array == 0 ? Placement::alone : place_item(record, open);
}

/// What one kind of list makes of its items. It throws ReadError, with the item's index first in
/// the path, or sets the transcript's problem.
using ListReader = void (*)(std::span<const Element>, const ReadContext&, Transcript&);

void read_list(const ReadContext& context, std::string_view key, ListReader read) {
  const Records records = context.part.records;
  Transcript list;
  list.line = records[0].array != 0 ? records[0].array_line : records[0].start.line;
  json::Store store(context.parser);
  std::vector<Element> items;
  for (const json::Record& record : records) {
    const auto item = store.parse(record);
    // A list with a hole in it would replay as a different game.
    if (!item) return context.give_problem(list.line, item.error());
    items.push_back(*item);
  }
  try {
    read(items, context, list);
  } catch (ReadError& error) {
    const json::Path path = error.path();
    const std::size_t* const index = path.empty() ? nullptr : std::get_if<std::size_t>(path.data());
    if (index == nullptr) {
      list.problem = error.describe(list.line);
    } else {
      const auto found = json::locate(records[*index], {path.begin() + 1, path.end()});
      error.happened_within(key);
      list.problem = error.describe((found ? found->place : records[*index].start).line);
    }
  }
  context.give(list);
}

/// Whether an item that is no step has more in it than a malformed action would.
bool hides_something(Element item) {
  if (!item.is_object()) return item.is_array();
  const bool is_action = member(item, "type").has_value();
  for (const auto [key, value] : read_object(item)) {
    const bool is_structure = value.is_object() || value.is_array();
    if (is_structure && (!is_action || extends(key, "expect"))) return true;
  }
  return false;
}

bool is_step(Element item) {
  const auto has = [&](std::string_view key) { return item[key].error() == simdjson::SUCCESS; };
  return has("action") || (has("expect") && !has("type"));
}

std::string why_no_action(Element item, const Dialect& dialect) {
  if (member(item, "response") || member(item, "request")) {
    return "expected an action or a step, found a call to the API; try " +
           dialect.option("from", "exchanges");
  }
  if (is_step(item) || !hides_something(item)) return {};
  return R"(expected a bare action, or a step such as {"action": …, "expect": …})";
}

Step read_bare_action(Element item, GameKind game, Notes& notes) {
  const auto action = item.is_null() ? std::nullopt : std::optional(item);
  return {within("action", [&] { return read_action(game, action, notes); }), item, {}};
}

void read_action_items(std::span<const Element> items, const ReadContext& context,
                       Transcript& out) {
  const Records records = context.part.records;
  const ReadOptions& options = context.options;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string why = why_no_action(items[i], options.dialect);
    if (why.empty()) continue;
    out.problem = fmt::format("line {}: {}", records[i].start.line, why);
    return;
  }
  if (items.size() > max_steps) throw ReadError(too_many_steps(), {"steps"});
  const GameKind game = implied_game(items, options.bound);
  choose_setup(out, game, options);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto read = is_step(items[i]) ? read_step : read_bare_action;
    out.steps.push_back(within(i, [&] { return read(items[i], game, out.notes); }));
    out.steps.back().record = &records[i];
  }
}

void read_level_items(std::span<const Element> items, const ReadContext& context, Transcript& out) {
  if (!context.options.setups_only) throw ReadError(not_a_log(context.options.dialect));
  within("levels", [&] { check_level_count(items.size()); });
  laser::Levels levels;
  for (const Element item : items) {
    levels.push_back(within(levels.size(), [&] { return read_level(item, out.notes); }));
  }
  out.own_setup.setup = share(std::move(levels));
}

void read_actions(const ReadContext& context) {
  if (is_transcript_text(context.part.records[0])) return native_format.read(context);
  read_list(context, "steps", read_action_items);
}

void read_level_list(const ReadContext& context) {
  const json::Record& first = context.part.records[0];
  if (first.array == 0 || is_transcript_text(first)) return native_format.read(context);
  read_list(context, "levels", read_level_items);
}

Likeness recognise_action(const json::Node& record) {
  const auto get = [&](std::string_view key) {
    return record ? member(*record.value(), key) : std::nullopt;
  };
  if (get("expect")) return Likeness::weak;
  if (get("action")) return Likeness::faint;
  const auto type = get("type");
  const bool is_action =
      type && (get("row") || game_with_action(lowercase(as_text(*type).value_or(""))));
  return is_action ? Likeness::weak : Likeness::none;
}

Likeness recognise_level(const json::Node& record) {
  return record && looks_like_level(*record.value()) ? Likeness::strong : Likeness::none;
}

}  // namespace

const LogFormat actions_format{.name = "actions",
                               .title = "list of actions",
                               .recognise = recognise_action,
                               .place = place_item,
                               .read = read_actions};

// It is no log, so it has no name to ask for.
const LogFormat levels_format{.name = {},
                              .title = "list of levels",
                              .recognise = recognise_level,
                              .place = place_level,
                              .read = read_level_list};

}  // namespace beamcheck
