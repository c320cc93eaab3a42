#include "replay/formats/written_steps.hpp"

#include "replay/games/laser/written_action.hpp"
#include "replay/text/abridge.hpp"

namespace beamcheck {
namespace {

[[gnu::flatten]] bool take_step(json::Matcher& text, Step& step) {
  laser::Action action;
  if (!text.take_spaced(R"({"action":)") || !take_action(text, action)) return false;
  if (!text.take_spaced(",") || !text.take_spaced(R"("expect":)")) return false;
  const json::Matcher claims = text;
  if (!text.take_through(']') || !text.take("}")) return false;
  step.move = action;
  step.claims.unparsed = text.taken_since(claims);
  return text.take("}");
}

}  // namespace

std::optional<WrittenSteps> find_written_steps(std::string_view transcript) {
  constexpr std::size_t usual_count = 100;
  const auto start = json::find_member(transcript, "steps");
  if (!start) return std::nullopt;
  json::Matcher text = *start;
  if (!text.take("[")) return std::nullopt;
  std::vector<Step> steps;
  steps.reserve(usual_count);
  do {
    if (steps.size() == max_steps || !take_step(text, steps.emplace_back())) return std::nullopt;
  } while (text.take_spaced(","));
  if (!text.take("]")) return std::nullopt;
  return WrittenSteps{text.taken_since(*start), std::move(steps)};
}

}  // namespace beamcheck
