#include "replay/frontends/cli/overwriting.hpp"

#include <filesystem>

#include "replay/formats/native.hpp"
#include "replay/frontends/cli/inputs.hpp"
#include "replay/text/error.hpp"
#include "replay/text/lexer.hpp"

namespace beamcheck::cli {
namespace {

bool is_existing_file(const std::string& output) {
  std::error_code absent;
  return output != "-" && std::filesystem::is_regular_file(output, absent);
}

/// Results are written whole, so JSON that does not parse is somebody's damaged log.
bool opens_as_json(const std::string& path) {
  try {
    io::TextInput input = io::TextInput::open(path);
    return json::Lexer(input.peek(1)).next().kind == json::Token::Kind::open;
  } catch (const io::Error&) {
    return true;  // What cannot be read may be anything.
  }
}

bool holds_setup(Part& part) {
  json::Parser parser;
  bool holds = false;
  read_part(part, {.setups_only = true}, parser,
            [&](const Transcript& one) { holds = why_no_setup(one).empty(); });
  return holds;
}

}  // namespace

void protect_inputs(const std::vector<std::string>& inputs, const std::string& output) {
  if (!is_existing_file(output)) return;
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, absent))
      throw Failure(output + " is an input, so it cannot be the output too");
  }
}

bool holds_report(const std::string& path) {
  if (!is_existing_file(path)) return false;
  const auto line = json::Splitter(io::TextInput::open(path)).next();
  json::Parser parser;
  // A leaderboard's rows count steps too, but have no verdict.
  const auto is_run = [](Element row) { return is_report_row(row) && member(row, "verdict"); };
  return line && parser.parse(*line).map(is_run).value_or(false);
}

bool holds_input(const std::string& path) {
  if (!is_existing_file(path)) return false;
  PartStream parts({Input::path(path)});
  const bool is_json = opens_as_json(path);
  json::Parser parser;
  while (auto part = parts.next()) {
    if (part->format != &native_format && part->format != &unknown_format) return true;
    const auto root = parser.parse(part->records.front());
    if (root && is_report_row(*root)) return false;
    if (root ? recognise(*root).likeness != Likeness::none || holds_setup(*part) : is_json)
      return true;
  }
  return false;
}

}  // namespace beamcheck::cli
