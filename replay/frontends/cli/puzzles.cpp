#include "replay/frontends/cli/puzzles.hpp"

#include <fmt/format.h>

#include "beamcheck/reflection/seed_code.hpp"
#include "engine/reflection/site_limits.hpp"
#include "replay/games/reflection/edgework.hpp"

namespace beamcheck::cli {
namespace {

Result with_setup(const SetupWork& work, const Transcript& transcript) {
  if (const std::string why = why_no_setup(transcript); !why.empty())
    return trouble_with(transcript, why);
  const StatedSetup& stated = transcript.own_setup;
  const std::string place = fmt::format("{}: line {}", *transcript.source, transcript.line);
  if (stated.disagreements.empty()) return work(stated.setup, place);

  Result result{.status = Status::failed, .is_gap = true};
  for (const Finding& finding : stated.disagreements) {
    result.remarks.push_back(fmt::format("{}: {}: {}", place, finding.field, finding.message));
  }
  return result;
}

}  // namespace

void add_each_setup(Results& results, const Inputs& inputs, const SetupWork& work) {
  ReadOptions options = read_options_for(inputs.options);
  options.setups_only = true;
  results.add_each(inputs, {}, options, std::bind_front(with_setup, std::cref(work)));
}

Result gap(Status status, std::string_view place, std::string_view why) {
  return {.status = status, .remarks = {fmt::format("{}: {}", place, why)}, .is_gap = true};
}

reflection::Edgework parse_edgework_argument(const std::string& word) {
  json::Record record;
  record.text = word;
  const bool is_json = word.find('{') != std::string::npos;
  try {
    if (!is_json) return read_shorthand(word);
    json::Parser parser;
    const auto root = parser.parse(record);
    if (!root) throw Failure(root.error());
    return read_edgework(*root);
  } catch (const ReadError& error) {
    throw Failure(is_json ? error.describe(record) : error.what());
  }
}

std::vector<std::string> seed_code_warnings(const Setup& setup) {
  const auto* const forms = std::get_if<PuzzleForms>(&setup);
  const auto why = forms && forms->seed_code ? why_site_refuses(*forms->answer) : std::nullopt;
  if (!why) return {};
  return {fmt::format("warning: seed code {}: {}", *forms->seed_code, *why)};
}

}  // namespace beamcheck::cli
