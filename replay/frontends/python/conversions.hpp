#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "beamcheck/input.hpp"
#include "replay/frontends/python/bindings.hpp"
#include "replay/games/setup.hpp"

namespace beamcheck::python {

/// A path and `None`, or a name and the content.
using GivenInput = std::pair<nb::bytes, std::optional<nb::bytes>>;

Input input_of(const GivenInput& given);
std::vector<Input> inputs_of(const std::vector<GivenInput>& given);

/// Names an option in a message, as in `levels='exam.json'`.
std::string as_keyword(std::string_view name, std::string_view value);

/// Throws std::invalid_argument.
GameKind game_called(std::string_view name);

/// Gives JSON text to `read`, which must keep no part of it. Throws ReadError.
template <class Read>
auto read_json(std::string_view text, Read read) {
  json::Record record;
  record.text = text;
  json::Parser parser;
  return read(or_throw(parser.parse(record)));
}

/// A list of levels or a puzzle, as Python holds it.
struct HeldSetup {
  SharedSetup setup;
};

/// As JSON, in the form of a transcript: `{"levels": …}` or `{"puzzle": …}`.
std::string setup_text(const Setup& setup);
/// The reverse. Throws ReadError.
SharedSetup setup_in(std::string_view text);

}  // namespace beamcheck::python
