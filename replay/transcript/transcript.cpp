#include "replay/transcript/transcript.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "replay/transcript/levels.hpp"
#include "replay/transcript/members.hpp"

namespace beamcheck {
namespace {

using Holds = Key::Holds;

struct Parts {
  std::optional<Element> game, levels, start, steps, final, findings;
};

bool check_format(Element value) {
  if (as_text(value) != format_version) wrong_type(in_quotes(format_version), value);
  return true;
}

bool check_label(Element value) {
  if (!value.is_string() && !value.is_number()) wrong_type("a string or a number", value);
  return true;
}

Parts read_parts(Element root, Notes& notes) {
  static constexpr std::array<Key, 9> keys{{{"format", Holds::format},
                                            {"game", Holds::game},
                                            {"id"},
                                            {"agent"},
                                            {"levels", Holds::structure},
                                            {"start", Holds::claims},
                                            {"steps", Holds::structure},
                                            {"final", Holds::claims},
                                            {"findings", Holds::structure}}};
  // The version comes first: another one may have other keys.
  read_optional("format", member(root, "format"), check_format);
  const auto [format, game, id, agent, levels, start, steps, final, findings] =
      read_members<keys>(root, notes);
  read_optional("id", id, check_label);
  read_optional("agent", agent, check_label);
  return {game, levels, start, steps, final, findings};
}

GameKind read_game(Element value) {
  const auto game = game_named(read_text(value));
  if (!game) wrong_type(R"("laser-reflect")", value);
  return *game;
}

GameKind game_of(const Parts& parts) {
  return read_optional("game", parts.game, read_game).value_or(GameKind::laser_reflect);
}

SharedSetup embedded_setup(const Parts& parts, Notes& notes) {
  if (!parts.levels) return nullptr;
  return std::make_shared<const Setup>(
      within("levels", [&] { return read_levels(*parts.levels, notes); }));
}

void choose_setup(Transcript& transcript, const Parts& parts, const Exam& exam, Notes& notes) {
  const GameKind game = game_of(parts);
  const SharedSetup embedded = embedded_setup(parts, notes);
  if (const SharedSetup& bound = exam.of(game)) {
    transcript.setup = bound;
    transcript.origin = SetupOrigin::option;
    transcript.setup_overruled = embedded && identity(*embedded) != identity(*bound);
  } else if (embedded) {
    transcript.setup = embedded;
    transcript.origin = SetupOrigin::transcript;
  } else {
    transcript.setup = builtin_setup();
  }
  if (transcript.setup_overruled) {
    const std::string key(setup_key(game));
    transcript.findings.push_back(
        {0, key, fmt::format("the transcript's own {0} and --{0} differ", key)});
  }
}

Finding read_finding(Element value, Notes& notes) {
  static constexpr std::array<Key, 3> keys{{{"step"}, {"field"}, {"message"}}};
  const auto [step, field, message] = read_members<keys>(value, notes);
  const int number = read_required("step", step, read_integer);
  if (number < 0) throw ReadError("a step is 0 or more", {"step"});
  return {static_cast<std::size_t>(number), std::string(read_required("field", field, read_text)),
          std::string(read_optional("message", message, read_text).value_or(""))};
}

void add_findings(Transcript& transcript, Element list, Notes& notes) {
  const auto findings = read_each(list, [&](Element item) { return read_finding(item, notes); });
  transcript.findings.insert(transcript.findings.end(), findings.begin(), findings.end());
  std::ranges::stable_sort(transcript.findings, {}, &Finding::step);
}

simdjson::dom::array read_steps(Element value) {
  const simdjson::dom::array steps = read_array(value);
  if (steps.size() > max_steps) {
    throw ReadError(fmt::format("more than the limit of {} steps", max_steps));
  }
  return steps;
}

}  // namespace

std::string_view name(SetupOrigin origin) {
  constexpr std::array<std::string_view, 3> names{"option", "transcript", "builtin"};
  return names[static_cast<int>(origin)];
}

Transcript read_transcript(Element root, const Exam& exam, Notes& notes) {
  const Parts parts = read_parts(root, notes);
  Transcript transcript;
  transcript.start = parts.start;
  transcript.steps = read_required("steps", parts.steps, read_steps);
  transcript.final = parts.final;
  choose_setup(transcript, parts, exam, notes);
  if (parts.findings) within("findings", [&] { add_findings(transcript, *parts.findings, notes); });
  return transcript;
}

Step read_step(Element step, Notes& notes) {
  static constexpr std::array<Key, 2> keys{
      {{"action", Holds::structure}, {"expect", Holds::claims}}};
  const auto [action, expect] = read_members<keys>(step, notes);
  return {action, expect};
}

SharedSetup read_setup(Element root, Notes& notes) {
  const Parts parts = read_parts(root, notes);
  game_of(parts);
  if (SharedSetup embedded = embedded_setup(parts, notes)) return embedded;
  throw ReadError("expected a level, a list of levels, or an object with \"levels\"");
}

}  // namespace beamcheck
