// Levels and puzzles: reading, generating, solving and tracing them.

#include <fmt/format.h>

#include <filesystem>
#include <new>
#include <stdexcept>

#include "replay/formats/log_reader.hpp"
#include "replay/frontends/python/conversions.hpp"
#include "replay/frontends/python/interruptible.hpp"
#include "replay/games/laser/levels.hpp"
#include "replay/games/reflection/edgework.hpp"
#include "replay/puzzles/generate.hpp"
#include "replay/puzzles/solve.hpp"
#include "replay/puzzles/trace.hpp"
#include "replay/text/terminal.hpp"
#include "replay/verify/options.hpp"

namespace beamcheck::python {
namespace {

SharedSetup checked_setup(const Transcript& transcript) {
  std::string why = why_no_setup(transcript);
  if (const auto& faults = transcript.own_setup.disagreements; why.empty() && !faults.empty())
    why = fmt::format("line {}: {}: {}", transcript.line, faults[0].field, faults[0].message);
  if (why.empty()) return transcript.own_setup.setup;
  throw std::invalid_argument(io::printable(fmt::format("{}: {}", *transcript.source, why)));
}

std::vector<HeldSetup> read_setups(const std::vector<GivenInput>& given) {
  return run_interruptibly([inputs = inputs_of(given)](const Abandoned& abandoned) {
    std::vector<HeldSetup> setups;
    const ReadOptions options{.dialect = {.name_option = as_keyword}, .setups_only = true};
    for (const Input& input : inputs) {
      const bool is_folder = !input.content && std::filesystem::is_directory(input.name);
      PartStream(is_folder ? find_logs({{input.name}, {}, {}}) : std::vector{input})
          .read_each(options, [&](const Transcript& transcript) {
            if (abandoned) throw Stopped();
            setups.push_back({checked_setup(transcript)});
          });
    }
    return setups;
  });
}

std::vector<HeldSetup> episodes_in(const laser::Levels& levels) {
  std::vector<HeldSetup> episodes;
  for (const laser::Level& level : levels) episodes.push_back({share(laser::Levels{level})});
  return episodes;
}

std::vector<HeldSetup> episodes_in(const PuzzleForms& forms) {
  return {{share(PuzzleForms{forms.puzzle})}};
}

std::pair<int, int> size_of(const HeldSetup& held) {
  const Size size = pieces_of(Session(held.setup)).size();
  return {size.rows, size.cols};
}

template <class Value>
std::optional<Value> parsed(std::string_view name, std::optional<std::string_view> word,
                            Value (*parse)(std::string_view)) try {
  return word ? std::optional(parse(*word)) : std::nullopt;
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("{}: {}", name, error.what()));
}

std::vector<std::string> generate_lines(std::string_view game, std::uint64_t seed,
                                        std::size_t count, std::optional<std::string_view> size,
                                        std::optional<std::string_view> par,
                                        std::optional<int> level_count,
                                        std::optional<std::string_view> edgework,
                                        std::optional<int> icons, bool unique, std::size_t play,
                                        std::string tier) {
  GenerateOptions options{game_called(game),
                          seed,
                          parsed("size", size, parse_sizes),
                          parsed("par", par, parse_pars),
                          level_count,
                          {},
                          play,
                          as_keyword,
                          std::move(tier)};
  if (level_count) within("level_count", [&] { check_level_count(std::max(*level_count, 0)); });
  if (edgework)
    options.recipe.edgework =
        within("edgework", [&] { return read_json(*edgework, read_edgework); });
  options.recipe.icon_count = icons;
  options.recipe.unique = unique;
  return run_interruptibly([generator = Generator(options), count](const Abandoned& abandoned) {
    std::vector<std::string> lines;
    for (Generator own = generator; lines.size() < count && !abandoned;)
      lines.push_back(own.next().line());
    return lines;
  });
}

/// A transcript or a count, as JSON; or `null` if there is no solution.
std::string solve_held(const HeldSetup& held, bool count, std::uint64_t limit, double timeout) {
  const Solution solution = run_interruptibly([=](const Abandoned& abandoned) {
    return solve_setup(held.setup,
                       {count, limit, timeout, [&] { return abandoned.load(); }, as_keyword});
  });
  switch (solution.kind) {
    case Solution::Kind::found: return solution.text;
    case Solution::Kind::counted: return std::to_string(solution.count);
    case Solution::Kind::none: return "null";
    case Solution::Kind::wrong_game: throw std::invalid_argument(solution.text);
    case Solution::Kind::gave_up: break;
  }
  PyErr_SetString(PyExc_TimeoutError, solution.text.c_str());
  throw nb::python_error();
}

}  // namespace

void bind_setups(nb::module_& module) {
  nb::class_<HeldSetup>(module, "Setup")
      .def("__init__",
           [](HeldSetup* self, std::string_view text) { new (self) HeldSetup{setup_in(text)}; })
      .def("__reduce__",
           [](const HeldSetup& self) {
             return nb::make_tuple(nb::type<HeldSetup>(), nb::make_tuple(setup_text(*self.setup)));
           })
      .def_prop_ro("game", [](const HeldSetup& self) { return name(game_of(*self.setup)); })
      .def_prop_ro("size", size_of)
      .def("text", [](const HeldSetup& self) { return setup_text(*self.setup); })
      .def("episodes",
           [](const HeldSetup& self) {
             return std::visit([](const auto& typed) { return episodes_in(typed); }, *self.setup);
           })
      .def("solve", solve_held)
      .def("trace", [](const HeldSetup& self) { return or_throw(trace_setup(*self.setup)); });
  module.def("builtin_levels", [] { return HeldSetup{builtin_setup()}; });
  module.def("read_setups", read_setups);
  module.def("generate", generate_lines, nb::arg("game"), nb::arg("seed"), nb::arg("count"),
             nb::arg("size").none(), nb::arg("par").none(), nb::arg("level_count").none(),
             nb::arg("edgework").none(), nb::arg("icons").none(), nb::arg("unique"),
             nb::arg("play"), nb::arg("tier"));
}

}  // namespace beamcheck::python
