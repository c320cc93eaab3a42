#include "replay/reconstruct/run_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "replay/games/game_spec.hpp"
#include "replay/games/reply_rules.hpp"

namespace beamcheck {
namespace {

/// With as many moves of one game as of another, it is `likeliest`.
std::optional<GameKind> game_played(const LoggedRun& run, std::optional<GameKind> likeliest) {
  std::optional<GameKind> shown;
  std::array<std::size_t, all_games.size()> moves{};
  const auto moves_of = [&](GameKind game) -> auto& { return moves[static_cast<int>(game)]; };
  for (const Call& call : run.calls) {
    if (call.game) return call.game;
    if (!shown && call.reply) shown = call.reply->game();
    if (const auto game = !shown && call.move ? call.move->game() : std::nullopt) ++moves_of(*game);
  }
  for (const GameKind game : all_games) {
    if (moves_of(game) > (likeliest ? moves_of(*likeliest) : 0)) likeliest = game;
  }
  return shown ? shown : likeliest;
}

std::vector<CallSummary> summaries_of(const LoggedRun& run) {
  std::vector<CallSummary> summaries;
  summaries.reserve(run.calls.size());
  for (const Call& call : run.calls) {
    const bool is_init = summaries.empty();
    const bool is_sure = call.move && (call.origin == Call::Origin::wire || call.move->game());
    std::string_view type = is_sure ? call.move->type : "";
    if (is_init || (type.empty() && call.origin == Call::Origin::wire)) type = "none";
    const bool is_heeded = call.reply || (!call.is_unconfirmed && call.rejected.empty());
    summaries.push_back({call.line, is_heeded ? type : "none",
                         !is_init && (call.kind == Call::Kind::script || !call.move),
                         call.reply && !call.may_be_other ? &*call.reply : nullptr});
    if (call.may_be_other) summaries.back().move_type = "none";
  }
  return summaries;
}

/// The levels or the puzzle that a chat gives beside its messages.
StatedSetup setup_beside(const json::Node& record, GameKind game, Notes& notes) {
  const json::Node given = record[setup_key(game)];
  if (!given.is_array() && !given.is_object()) return {};
  return within(setup_key(game), [&] { return spec_of(game).read_setup(*given.value(), notes); });
}

const Suite::Set* set_in_state(const CallSummary& call, const Suite& suite) {
  const bool has_state = call.reply != nullptr && call.reply->state;
  return has_state ? set_named_in(*call.reply->state, suite) : nullptr;
}

/// The set that the states name, and the calls before any names another. An edited state may lead
/// into another set, but the run stays on the one that it began.
std::pair<const Suite::Set*, std::span<const CallSummary>> set_begun(
    std::span<const CallSummary> calls, const Suite& suite) {
  const Suite::Set* first = nullptr;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const Suite::Set* const set = set_in_state(calls[i], suite);
    if (first == nullptr) first = set;
    if (set != nullptr && set != first) return {first, calls.first(i)};
  }
  return {first, calls};
}

bool shows_the_end(std::span<const CallSummary> calls) {
  return std::ranges::any_of(calls, [](const CallSummary& call) {
    return call.reply != nullptr && call.reply->says_game_over();
  });
}

/// The set that the replies show. They show only the levels that were reached, so a set's number
/// settles the rest. Null if they fit none.
const Suite::Set* set_shown(std::span<const CallSummary> calls, const json::Node& record,
                            const Suite& suite, GameKind game, Notes& notes) {
  const auto [begun, calls_on_it] = set_begun(calls, suite);
  const Suite::Set* const of_chat = record ? set_named_in(*record.value(), suite) : nullptr;
  const Suite::Set* const named = of_chat != nullptr ? of_chat : begun;
  const SetupPrefix setup_prefix = reply_rules(game).setup_prefix(calls_on_it);
  if (!setup_prefix.setup) return named;
  const std::string shown = ids_of(*setup_prefix.setup).levels;
  if (named != nullptr && ids_of(*named->setup).levels.starts_with(shown)) return named;
  const auto [exact, longer, are_several] = suite.matching(shown);
  if (!are_several) return exact != nullptr ? exact : longer;
  if (!setup_prefix.is_all) {
    throw ReadError(R"(several sets begin with the levels that it shows; give it a "set")");
  }
  // Only a reply can say that there were no more levels.
  if (exact != nullptr && shows_the_end(calls)) return exact;
  notes.add(fmt::format("several sets begin with the levels that it reached; it counts for set {}",
                        longer->number));
  return longer;
}

/// The setup that an option holds the run to. Null if none does, or no set of a suite fits.
SharedSetup bound_setup(std::span<const CallSummary> calls, const json::Node& record, GameKind game,
                        const ReadOptions& options, Transcript& transcript) {
  const SharedSuite& suite = options.bound.of(game);
  if (!suite) return nullptr;
  if (suite->outline() == nullptr) return suite->set_for(0).setup;
  const SharedSetup& given = transcript.own_setup.setup;
  const Suite::Set* const set = given ? suite->matching(ids_of(*given).levels).exact
                                      : set_shown(calls, record, *suite, game, transcript.notes);
  transcript.place = {suite, set};
  if (set != nullptr) return set->setup;
  if (given || reply_rules(game).setup_prefix(calls).setup) return nullptr;
  const std::string_view key = setup_key(game);
  throw ReadError(fmt::format(
      R"(no reply shows which of the {} sets of {} it is on; a chat may give its "{}" or its "set")",
      suite->size(), options.dialect.option(key), key));
}

}  // namespace

std::optional<GameKind> game_shown(const LoggedRun& run) { return game_played(run, std::nullopt); }

std::vector<Finding> find_setup(const LoggedRun& run, const json::Node& record,
                                const ReadOptions& options, Transcript& transcript) {
  const GameKind game =
      game_played(
          run, options.bound.binds_several() ? all_games.front() : options.bound.likeliest_game())
          .value();
  const std::vector<CallSummary> calls = summaries_of(run);
  transcript.own_setup = setup_beside(record, game, transcript.notes);
  const SharedSetup given = transcript.own_setup.setup;
  const SharedSetup bound = bound_setup(calls, record, game, options, transcript);
  ShownSetup shown = reply_rules(game).learn_setup(calls, bound ? bound : given, options.dialect,
                                                   transcript.notes);
  const bool replies_differ = shown.setup && (!given || !same_setup(*shown.setup, *given));
  if (replies_differ && given && !bound) {
    const std::string key(setup_key(game));
    transcript.findings.push_back(
        {0, key,
         fmt::format("the replies and the chat's own {} differ: {}", key,
                     spec_of(game).first_difference(*given, *shown.setup))});
  } else if (replies_differ && (!given || same_setup(*given, *bound))) {
    transcript.own_setup = {shown.setup, {}};
  }
  choose_setup(transcript, game, options);
  if (transcript.origin == SetupOrigin::transcript && !given)
    transcript.origin = SetupOrigin::replies;
  return std::move(shown.findings);
}

}  // namespace beamcheck
