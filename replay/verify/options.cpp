#include "replay/verify/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/formats/log_reader.hpp"
#include "replay/formats/native.hpp"
#include "replay/text/spelling.hpp"
#include "replay/verify/judgement.hpp"

namespace beamcheck {
namespace {

std::string as_member(std::string_view name, std::string_view value) {
  return fmt::format("options.{}{}", name, value.empty() ? "" : fmt::format(" ({})", value));
}

OptionNamer namer_of(const VerifyOptions& options) {
  return options.name_option ? options.name_option : as_member;
}

Dialect dialect_for(const VerifyOptions& options) {
  Dialect dialect{{options.field.begin(), options.field.end()},
                  {options.ignore.begin(), options.ignore.end()},
                  options.running_score,
                  namer_of(options)};
  const auto check = [&](std::string_view option, const std::string& why) {
    if (!why.empty()) throw OptionError(fmt::format("{}: {}", dialect.option(option), why));
  };
  for (const auto& [field, pointer] : options.field) {
    check("field", why_no_reply_field(field));
    if (!pointer.starts_with('/')) {
      check("field", "expected a JSON Pointer, such as /observation/grid, for " + in_quotes(field));
    }
    check("field", why_no_pointer(pointer));
  }
  for (const std::string& field : options.ignore) {
    check("ignore", why_no_reply_field(field));
    if (!options.field.contains(field)) continue;
    throw OptionError(fmt::format("{} is given to both {} and {}", in_quotes(field),
                                  dialect.option("field"), dialect.option("ignore")));
  }
  return dialect;
}

std::string tier_of(const Transcript& transcript) {
  if (!transcript.root) return {};
  return label_text(json::Node(*transcript.root, *transcript.record).label("tier"));
}

void add_set(const Transcript& transcript, GameKind game, Suite& suite) {
  const auto& [setup, disagreements] = transcript.own_setup;
  if (game_of(*setup) != game) {
    throw ReadError(fmt::format("{} holds no {}", suite.size() == 0 ? "the file" : "this set",
                                setup_key(game)));
  }
  if (!disagreements.empty()) throw ReadError(disagreements.front().message);
  suite.add(setup, tier_of(transcript));
}

SharedSuite load_suite(GameKind game, const Input& input, const OptionNamer& name_option) {
  if (has_null_in_path(input))
    throw OptionError(fmt::format("{}: {}", name_option(setup_key(game), ""), null_in_path));
  const auto refusal = [&](std::string_view cause) {
    return OptionError(fmt::format("{}: {}", name_option(setup_key(game), input.name), cause));
  };
  const auto suite = std::make_shared<Suite>();
  const auto take = [&](const Transcript& transcript) {
    if (const std::string why = why_no_setup(transcript); !why.empty()) throw refusal(why);
    try {
      add_set(transcript, game, *suite);
    } catch (const ReadError& error) {
      throw refusal(error.describe(transcript.line));
    }
  };
  PartStream({input}).read_each({.dialect = {.name_option = name_option}, .setups_only = true},
                                take);
  if (suite->size() == 0) throw refusal(not_a_setup);
  return suite;
}

}  // namespace

ReadOptions read_options_for(const VerifyOptions& options) {
  ReadOptions read{.dialect = dialect_for(options)};
  const OptionNamer& namer = read.dialect.name_option;
  if (const auto& levels = options.levels) {
    const bool is_builtin = !levels->content && levels->name == Input::builtin_levels().name;
    is_builtin ? read.bound.bind(builtin_setup())
               : read.bound.bind(load_suite(GameKind::laser_reflect, *levels, namer));
  }
  if (options.puzzle) read.bound.bind(load_suite(GameKind::reflection, *options.puzzle, namer));
  return read;
}

const LogFormat* format_for(const VerifyOptions& options) {
  const LogFormat* const format = format_named(options.from);
  if (format != nullptr || options.from.empty()) return format;
  throw OptionError(fmt::format("{}: expected one of {}, found {}", namer_of(options)("from", ""),
                                fmt::join(format_names(), ", "), in_quotes(options.from)));
}

std::string why_no_reply_field(const std::string& name) {
  if (std::ranges::count(reply_fields(), name) > 0) return {};
  return fmt::format("{} is not a field of a reply; did you mean \"{}\"?", in_quotes(name),
                     nearest(name, reply_fields()));
}

std::string why_no_pointer(std::string_view pointer) {
  if (!pointer.starts_with('/')) return "expected NAME=POINTER, such as board=/observation/grid";
  for (std::size_t at = 0; (at = pointer.find('~', at)) != std::string_view::npos;) {
    if (!is_one_of(pointer.substr(++at, 1), {"0", "1"}))
      return "in a JSON Pointer, ~ is followed by 0 or 1";
  }
  return {};
}

std::vector<Input> find_logs(io::Search search) {
  search.extensions = log_extensions();
  std::vector<Input> logs;
  for (io::FoundFile& file : io::find_files(search)) {
    logs.push_back({std::move(file.path), std::nullopt, std::move(file.problem)});
  }
  return logs;
}

std::string why_no_setup(const Transcript& transcript) {
  if (!transcript.problem.empty() || transcript.own_setup.setup) return transcript.problem;
  return fmt::format("line {}: {}", transcript.line, not_a_setup);
}

}  // namespace beamcheck
