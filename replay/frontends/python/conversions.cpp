#include "replay/frontends/python/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "replay/games/game_spec.hpp"

namespace beamcheck::python {

Input input_of(const GivenInput& given) {
  const auto text = [](const nb::bytes& bytes) { return std::string(bytes.c_str(), bytes.size()); };
  const auto& [name, content] = given;
  return content ? Input::bytes(text(*content), text(name)) : Input::path(text(name));
}

std::vector<Input> inputs_of(const std::vector<GivenInput>& given) {
  std::vector<Input> inputs(given.size());
  std::ranges::transform(given, inputs.begin(), input_of);
  return inputs;
}

std::string as_keyword(std::string_view name, std::string_view value) {
  std::string keyword(name == "from" ? "format" : name);
  std::ranges::replace(keyword, '-', '_');
  return value.empty() ? fmt::format("`{}`", keyword)
                       : fmt::format("{}='{}'", keyword, io::printable(value));
}

GameKind game_called(std::string_view name) {
  if (const auto game = game_named(name)) return *game;
  throw std::invalid_argument("game: expected laser-reflect or reflection, found " +
                              in_quotes(name));
}

std::string setup_text(const Setup& setup) {
  return json::write({{setup_key(game_of(setup)), to_json(setup)}});
}

SharedSetup setup_in(std::string_view text) {
  return read_json(text, [](Element root) {
    Notes unused;
    for (const GameKind game : all_games) {
      if (const auto value = member(root, setup_key(game)))
        return spec_of(game).read_setup(*value, unused).setup;
    }
    wrong_type("levels or a puzzle", root);
  });
}

}  // namespace beamcheck::python
