#include "fuzz/kit/transcript.hpp"

#include <fmt/format.h>

#include "fuzz/kit/draw.hpp"

namespace beamcheck::fuzz {
namespace {

template <class Items, class Spell>
std::string joined(const Items& items, std::string_view separator, Spell spell) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(spell(item));
  return text;
}

std::string members_of(Position at) {
  return fmt::format(R"("row": {}, "col": {})", at.row, at.col);
}

std::string json_of_level(const LaserLevel& level) {
  return fmt::format(R"({{"grid": {}, "source": {{{}, "dir": "{}"}}, "target": {{{}}}}})",
                     json_of(level.grid), members_of(level.source.from), name(level.source.heading),
                     members_of(level.target));
}

template <class Action>
std::string json_of_run(std::string_view game, std::string_view setup,
                        const std::vector<Action>& actions, std::string_view violation,
                        const std::optional<Claim>& claim) {
  const std::string about =
      violation.empty() ? "" : fmt::format("\n  \"violation\": {},", json_string(violation));
  const std::string claims = claim ? fmt::format(R"({{"{}": {}}})", claim->field, claim->json) : "";
  // A claim at the start makes it readable even when it has no steps.
  const std::string start = claim && claim->step == 0 ? claims : R"({"gameOver": false})";
  std::size_t step = 0;
  const std::string steps = joined(actions, ",", [&](const Action& action) {
    const bool has_claim = claim && claim->step == ++step;
    return fmt::format("\n    {{\"action\": {}{}}}", json_of(action),
                       has_claim ? ", \"expect\": " + claims : "");
  });
  return fmt::format(R"({{
  "format": "beamcheck/1",
  "game": "{}",{}
  {},
  "start": {},
  "steps": [{}
  ]
}}
)",
                     game, about, setup, start, steps);
}

}  // namespace

FalseClaim::FalseClaim(Claim made, std::string_view truth)
    : Violation(fmt::format("{}: {} is {}, but should be {}",
                            made.step == 0 ? "at the start" : fmt::format("step {}", made.step),
                            made.field, made.json, truth)),
      claim(std::move(made)) {}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') json += '\\';
    json += letter >= ' ' && letter <= '~' ? letter : '?';
  }
  return json + '"';
}

std::string json_of(bool flag) { return fmt::to_string(flag); }
std::string json_of(int number) { return fmt::to_string(number); }
std::string json_of(Position at) { return fmt::format("[{}, {}]", at.row, at.col); }

std::string json_of(const Picture& picture) {
  return fmt::format("[{}]", joined(row_views(picture), ", ", json_string));
}

std::string json_of(const laser::Action& action) {
  using enum laser::Action::Type;
  const std::string at = members_of(action.at);
  switch (action.type) {
    case place:
      return fmt::format(R"({{"type": "place", {}, "orientation": {}}})", at,
                         json_string(std::string(1, static_cast<char>(action.mirror))));
    case rotate: return fmt::format(R"({{"type": "rotate", {}}})", at);
    case remove: return fmt::format(R"({{"type": "remove", {}}})", at);
    case next_level: break;
  }
  return R"({"type": "next_level"})";
}

std::string json_of(const reflection::Action& action) {
  using enum reflection::Action::Type;
  const std::string at = members_of(action.at);
  switch (action.type) {
    case tap: return fmt::format(R"({{"type": "tap", {}, "digit": {}}})", at, action.digit);
    case hold: return fmt::format(R"({{"type": "hold", {}}})", at);
    case probe: return fmt::format(R"({{"type": "probe", "edge": "{}"}})", name(action.edge));
    case submit: return R"({"type": "submit"})";
    case reset: break;
  }
  return R"({"type": "reset"})";
}

std::string json_of(const LaserCase& run, std::string_view violation,
                    const std::optional<Claim>& claim) {
  const std::string levels = joined(run.levels, ",\n    ", json_of_level);
  return json_of_run("laser-reflect", fmt::format("\"levels\": [\n    {}\n  ]", levels),
                     run.actions, violation, claim);
}

std::string json_of(const ReflectionCase& run, std::string_view violation,
                    const std::optional<Claim>& claim) {
  return json_of_run("reflection", fmt::format(R"("puzzle": {{"board": {}}})", json_of(run.answer)),
                     run.actions, violation, claim);
}

}  // namespace beamcheck::fuzz
