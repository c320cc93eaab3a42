#include "replay/formats/native.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/formats/written_steps.hpp"
#include "replay/games/game_signs.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/games/members.hpp"
#include "replay/text/abridge.hpp"

namespace beamcheck {
namespace {

using Holds = Key::Holds;

struct TopLevel {
  std::optional<Element> game, levels, puzzle, start, steps, final, findings;

  [[nodiscard]] std::optional<Element> setup(GameKind kind) const {
    return for_game(kind, levels, puzzle);
  }
};

bool check_format(Element value) {
  if (as_text(value) != format_version) wrong_type(in_quotes(format_version), value);
  return true;
}

bool is_label(Element value) { return value.is_string() || value.is_number(); }

bool check_label(Element value) {
  if (!is_label(value)) wrong_type("a string or a number", value);
  return true;
}

TopLevel read_top_level(Element root, Notes& notes) {
  static constexpr std::array<Key, 10> keys{{{"format", Holds::format},
                                             {"game", Holds::game},
                                             {"id"},
                                             {"agent"},
                                             {"levels", Holds::structure},
                                             {"puzzle", Holds::structure},
                                             {"start", Holds::claims},
                                             {"steps", Holds::structure},
                                             {"final", Holds::claims},
                                             {"findings", Holds::structure}}};
  // The version comes first: another one may have other keys.
  read_optional("format", member(root, "format"), check_format);
  const auto [format, game, id, agent, levels, puzzle, start, steps, final, findings] =
      read_members<keys>(root, notes);
  read_optional("id", id, check_label);
  read_optional("agent", agent, check_label);
  return {game, levels, puzzle, start, steps, final, findings};
}

/// The game that a transcript names, or whose setup it holds.
std::optional<GameKind> stated_game(const TopLevel& top) {
  if (top.levels && top.puzzle)
    throw ReadError(R"(a transcript has "levels" or a "puzzle", not both)");
  const auto named = read_optional("game", top.game, read_game_name);
  for (const GameKind held : all_games) {
    if (!top.setup(held)) continue;
    if (!named || named == held) return held;
    throw ReadError(fmt::format("{} is not played on \"{}\"", name(*named), setup_key(held)),
                    {"game"});
  }
  return named;
}

StatedSetup embedded_setup(GameKind game, const TopLevel& top, Notes& notes) {
  const auto value = top.setup(game);
  if (!value) return {};
  return within(setup_key(game), [&] { return spec_of(game).read_setup(*value, notes); });
}

Finding read_finding(Element value, Notes& notes) {
  static constexpr std::array<Key, 3> keys{{{"step"}, {"field"}, {"message"}}};
  const auto [step, field, message] = read_members<keys>(value, notes);
  const int number = read_required("step", step, read_integer);
  if (number < 0) throw ReadError("a step is 0 or more", {"step"});
  return {static_cast<std::size_t>(number), std::string(read_required("field", field, read_text)),
          std::string(read_optional("message", message, read_text).value_or(""))};
}

std::vector<Finding> read_findings(Element list, Notes& notes) {
  auto findings = read_each(list, [&](Element item) { return read_finding(item, notes); });
  std::ranges::stable_sort(findings, {}, &Finding::step);
  return findings;
}

void check_steps(const TopLevel& top, const Dialect& dialect) {
  if (!top.steps) throw ReadError(not_a_log(dialect));
  within("steps", [&] {
    if (read_array(*top.steps).size() > max_steps) throw ReadError(too_many_steps());
  });
}

GameKind game_of_transcript(const TopLevel& top, const BoundSetups& bound) {
  if (const auto stated = stated_game(top)) return *stated;
  if (!bound.binds_several()) return bound.likeliest_game();
  return implied_game(read_each(*top.steps, [](Element step) { return step; }), bound);
}

/// Reads all but the steps, and gives those.
Element read_around_steps(Element root, const ReadOptions& options, Transcript& out) {
  if (is_report_row(root)) {
    throw ReadError(
        fmt::format("this is one of beamcheck's reports, not a log; {} leaves a file out",
                    options.dialect.option("exclude")));
  }
  const TopLevel top = read_top_level(root, out.notes);
  check_steps(top, options.dialect);
  const GameKind game = game_of_transcript(top, options.bound);
  out.own_setup = embedded_setup(game, top, out.notes);
  if (const SharedSuite& suite = options.bound.of(game); suite && !out.own_setup.setup)
    out.place.set = set_named_in(root, *suite);
  choose_setup(out, game, options);
  if (top.findings) {
    out.findings = within("findings", [&] { return read_findings(*top.findings, out.notes); });
  }
  out.start.snapshot = top.start;
  out.final.snapshot = top.final;
  return *top.steps;
}

void read_words(Element steps, Transcript& out) {
  std::size_t number = 0;
  for (const json::Node& step : json::Node(steps, 0).items()) {
    ++number;
    step.for_each_member([&](std::string_view key, const json::Node& value) {
      if (is_one_of(key, {"thought", "reasoning", "comment"}))
        keep_words(out, number, value.text());
    });
  }
}

void read_transcript(Element root, const ReadOptions& options, Transcript& out) {
  const Element steps = read_around_steps(root, options, out);
  const GameKind game = game_of(*out.setup);
  out.steps = within("steps", [&] {
    return read_each(steps, [&](Element step) { return read_step(step, game, out.notes); });
  });
  if (options.keeps_words) read_words(steps, out);
}

/// Of a transcript, or of a bare level or puzzle.
StatedSetup read_only_setup(Element root, Notes& notes) {
  const TopLevel top = read_top_level(root, notes);
  const auto stated = stated_game(top);
  if (stated && top.setup(*stated)) return embedded_setup(*stated, top, notes);
  for (const GameKind game : all_games) {
    auto bare = top.steps ? std::nullopt : spec_of(game).read_bare_setup(root, notes);
    if (bare) return std::move(*bare);
  }
  throw ReadError(not_a_setup);
}

json::Document native_label(const json::Node& root, std::string_view key) {
  const auto value = root ? member(*root.value(), key) : std::nullopt;
  return value && is_label(*value) ? root.label(key) : json::Document();
}

Transcript labelled_transcript(const json::Record& record, Element root) {
  Transcript transcript;
  transcript.format = native_format.name;
  transcript.line = record.start.line;
  const json::Node node(root, record);
  transcript.id = native_label(node, "id");
  transcript.agent = native_label(node, "agent");
  return transcript;
}

Transcript native_transcript(const json::Record& record, Element root, const ReadOptions& options) {
  Transcript transcript = labelled_transcript(record, root);
  transcript.record = &record;
  transcript.root = root;
  try {
    if (options.setups_only) {
      transcript.own_setup = read_only_setup(root, transcript.notes);
    } else {
      read_transcript(root, options, transcript);
    }
  } catch (const ReadError& error) {
    transcript.problem = error.describe(record);
  }
  return transcript;
}

Transcript parse_native(const json::Record& record, const ReadContext& context) {
  const auto root = context.parser.parse(record);
  if (root) return native_transcript(record, *root, context.options);
  Transcript transcript;
  transcript.format = context.part.format->name;
  transcript.line = record.start.line;
  transcript.problem = root.error();
  transcript.seen_game = game_seen_in({&record, 1});
  return transcript;
}

/// None unless the steps are spelt as beamcheck writes them, and nothing around them is wrong.
std::optional<Transcript> with_steps_unparsed(const json::Record& record,
                                              const ReadContext& context) try {
  if (!record.problem.empty() || record.text.size() > json::max_record_bytes) return std::nullopt;
  std::optional<WrittenSteps> written = find_written_steps(record.text);
  auto rest = written ? json::abridge(record.text, written->text) : std::nullopt;
  if (!rest) return std::nullopt;
  const json::Record abridged{std::move(*rest), record.start, {}, {}};
  const auto root = context.parser.parse(abridged);
  if (!root || !json::has_stand_in_at(*root, "/steps")) return std::nullopt;

  Transcript transcript = labelled_transcript(abridged, *root);
  transcript.record = &record;
  read_around_steps(*root, context.options, transcript);
  if (game_of(*transcript.setup) != GameKind::laser_reflect) return std::nullopt;
  transcript.steps = std::move(written->steps);
  transcript.parse_in_full = [&] { return parse_native(record, context); };
  return transcript;
} catch (const ReadError&) {
  return std::nullopt;
}

Likeness recognise_native(const json::Node& record) {
  const auto has = [&](std::string_view key) { return record && member(*record.value(), key); };
  if (has("steps") && member(*record.value(), "steps")->is_array()) return Likeness::sure;
  const bool is_setup = (has("levels") || has("puzzle")) && !has("response");
  return has("steps") || is_setup ? Likeness::strong : Likeness::none;
}

/// Suites join with `cat`, so an array of levels may follow transcripts.
bool is_listed_level(const json::Record& record) {
  return record.array != 0 && !is_transcript_text(record) &&
         !json::first_key_among(record.text, {"grid"}).key.empty();
}

Placement place_native(const json::Record& record, std::span<const json::Record> open) {
  return is_listed_level(record) ? levels_format.place(record, open) : Placement::alone;
}

void read_native(const ReadContext& context) {
  const json::Record& record = context.part.records.front();
  if (is_listed_level(record)) return levels_format.read(context);
  auto transcript =
      context.options.only_to_judge ? with_steps_unparsed(record, context) : std::nullopt;
  if (!transcript) transcript = parse_native(record, context);
  context.give(*transcript);
}

void read_unknown(const ReadContext& context) {
  const TranscriptSink sink = [&](Transcript& transcript) {
    const bool has_steps = transcript.root && member(*transcript.root, "steps");
    transcript.holds_no_game =
        !transcript.problem.empty() && !has_steps && !context.options.setups_only;
    if (transcript.holds_no_game) transcript.format = {};
    const bool is_other_text =
        transcript.holds_no_game && !transcript.root && transcript.problem.starts_with("line ");
    if (is_other_text) {
      transcript.problem += fmt::format("; if it is a log, {} names its format",
                                        context.options.dialect.option("from"));
    }
    context.sink(transcript);
  };
  Transcript transcript = parse_native(context.part.records.front(), context);
  ReadContext{context.part, context.options, context.parser, sink}.give(transcript);
}

}  // namespace

const LogFormat native_format{.name = "native",
                              .title = "transcript",
                              .recognise = recognise_native,
                              .place = place_native,
                              .read = read_native};

const LogFormat unknown_format{
    .name = {}, .title = "file", .place = place_alone, .read = read_unknown};

void give_native(const json::Record& record, Element root, const ReadContext& context) {
  Transcript transcript = native_transcript(record, root, context.options);
  context.give(transcript);
}

GameKind implied_game(std::span<const Element> steps, const BoundSetups& bound) {
  for (const Element step : bound.binds_several() ? steps : steps.first(0)) {
    if (const auto game = Move::of(member(step, "action").value_or(step)).game()) return *game;
  }
  return bound.likeliest_game();
}

Step read_step(Element step, GameKind game, Notes& notes) {
  static constexpr std::array<Key, 2> keys{
      {{"action", Holds::structure}, {"expect", Holds::claims}}};
  const auto members = read_members<keys>(step, notes);
  const std::optional<Element>& action = members[0];
  if (!action && member(step, "type")) {
    notes.add(R"(a step has a "type" but no "action", so it was played as a malformed move)");
  }
  return {
      within("action", [&] { return read_action(game, action, notes); }), action, {members[1], {}}};
}

bool is_transcript_text(const json::Record& record) {
  return !json::first_key_among(record.text, {"steps", "levels", "puzzle"}).key.empty();
}

bool is_report_row(Element record) {
  const auto steps = member(record, "steps");
  return steps && steps->is_number() && member(record, "checked");
}

std::string not_a_log(const Dialect& dialect) {
  return fmt::format(
      R"(this is neither a transcript, which has "steps", nor part of a log that beamcheck knows; )"
      "{} leaves a file out, and {} names its format",
      dialect.option("exclude"), dialect.option("from"));
}

}  // namespace beamcheck
