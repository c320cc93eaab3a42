#include "replay/puzzles/trace.hpp"

#include <nlohmann/json.hpp>

#include "replay/games/reflection/puzzle.hpp"

namespace beamcheck {
namespace {

tl::expected<std::string, std::string> traced(const laser::Levels& levels) {
  std::string lines;
  for (const laser::Level& level : levels) {
    const laser::Beam beam = level.board.trace();
    lines += json::write({{"board", to_json(level.board.draw())},
                          {"beamEnd", name(beam.end)},
                          {"beamLength", beam.length}});
    lines += '\n';
  }
  return lines;
}

tl::expected<std::string, std::string> traced(const PuzzleForms& forms) {
  if (!forms.answer) {
    return tl::unexpected<std::string>(
        "only a board or a seed code can be traced; `solve` works from clues");
  }
  const auto seed_code = seed_code_of(*forms.answer, forms.edgework);
  return json::write({{"board", to_json(forms.answer->glyphs())},
                      {"clues", to_json(forms.puzzle.clues)},
                      {"seedCode", seed_code ? json::Document(*seed_code) : nullptr}}) +
         '\n';
}

}  // namespace

tl::expected<std::string, std::string> trace_setup(const Setup& setup) {
  return std::visit([](const auto& typed) { return traced(typed); }, setup);
}

}  // namespace beamcheck
