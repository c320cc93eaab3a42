#include "replay/conform/campaign.hpp"

#include <fmt/format.h>

#include "replay/conform/game_tester.hpp"
#include "replay/conform/games.hpp"
#include "replay/conform/shrink.hpp"
#include "replay/report/words.hpp"
#include "replay/verify/judge.hpp"

namespace beamcheck::conform {
namespace {

/// How many games back the cause of a failure is looked for.
constexpr std::size_t most_remembered = 300;

/// The setup and moves of a transcript that has been judged readable.
Script script_in(const Transcript& saved, const Judgement& verdict) {
  const json::Document transcript = to_native(saved);
  Script script{tester_of(game_of(*verdict.run.setup)).with_answer(verdict.run.setup)};
  for (const json::Document& step : transcript.at("steps")) {
    script.moves.push_back(step.contains("action") ? step["action"] : json::Document());
  }
  if (const auto seed = transcript.find("seed");
      seed != transcript.end() && seed->is_number_integer()) {
    script.seed = seed->get<std::uint64_t>();
  }
  return script;
}

}  // namespace

const Counterexample* Findings::first_counterexample() const {
  for (const Result& result : results) {
    if (result.counterexample) return &*result.counterexample;
  }
  return nullptr;
}

bool Findings::has_trouble() const {
  return std::ranges::any_of(results, [](const Result& result) { return !result.trouble.empty(); });
}

template <class Play>
void Campaign::record(std::string title, Play play) {
  Result result{std::move(title)};
  const std::size_t states_before = findings_.coverage.states();
  try {
    result.counterexample = play();
    if (!result.counterexample && findings_.coverage.states() == states_before) {
      result.trouble = "nothing was compared: no reply had a field that is in scope";
    }
  } catch (const Untestable& trouble) {
    result.trouble = trouble.what();
  } catch (const Misbehaviour& misbehaviour) {
    result.trouble = fmt::format("cannot learn the {} from the reply to init: {}",
                                 setup_key(findings_.game), misbehaviour.what());
  }
  findings_.results.push_back(std::move(result));
}

void Campaign::play_generated(std::uint64_t seed, const BoundSetups& bound) {
  const GameTester& tester = tester_of(findings_.game);
  const SharedSuite& suite = bound.of(findings_.game);
  std::map<std::size_t, SharedSetup> with_answers;  // Finding one may take long.
  const auto set_for = [&](std::uint64_t number) {
    const Suite::Set& set = suite->set_for(number);
    SharedSetup& known = with_answers[set.number];
    return known ? known : (known = tester.with_answer(set.setup));
  };
  if (suite) set_for(0);  // A puzzle with no answer is the user's fault, not a result.
  Games games(findings_.game, seed, findings_.scope);
  const auto next_game = [&](int run) {
    if (theirs_.takes_setups() && !suite) return games.next();
    const std::uint64_t deal = theirs_.takes_setups() ? 0 : games.next_seed();
    const SharedSetup setup = suite ? set_for(deal == 0 ? run : deal) : theirs_.deal(deal);
    const bool is_long = pace_.plays_long_games && run % 20 == 19;
    return Script{
        setup, games.moves_on(setup, is_long ? fuzz::Play::extreme : fuzz::Play::ordinary), deal};
  };
  const auto start = std::chrono::steady_clock::now();
  record(fmt::format("generated games, seed {}", seed), [&]() -> std::optional<Counterexample> {
    for (int run = 0; run < pace_.runs; ++run) {
      if (auto counterexample = try_and_shrink(next_game(run))) return counterexample;
      if (pace_.duration && std::chrono::steady_clock::now() - start >= *pace_.duration) break;
    }
    return std::nullopt;
  });
}

void Campaign::play_saved(PartStream& saved, const ReadOptions& options) {
  std::size_t others = 0;
  saved.read_each(options, [&](const Transcript& transcript) {
    const Judgement verdict = judge(transcript);
    if (verdict.run.setup && game_of(*verdict.run.setup) != findings_.game) {
      ++others;
      return;
    }
    record(title_of(verdict), [&] {
      if (verdict.result == Judgement::Result::unreadable) throw Untestable(verdict.message);
      Script script = script_in(transcript, verdict);
      if (const Suite::Set* const set = verdict.place.set; set && verdict.place.suite->outline())
        script.seed = set->number;
      if (!theirs_.takes_setups() && !options.bound.of(findings_.game))
        script.setup = dealt_for(script);
      return try_and_shrink(script);
    });
  });
  if (others > 0) {
    findings_.notes.add(fmt::format("skipped {} of the other game", counted(others, "transcript")));
  }
  if (findings_.results.empty()) {
    findings_.results.push_back(
        {"--replay", {}, fmt::format("there is no transcript of {}", name(findings_.game))});
  }
}

SharedSetup Campaign::dealt_for(const Script& saved) {
  SharedSetup dealt = theirs_.deal(saved.seed);
  if (tester_of(findings_.game).begins_with(*dealt, *saved.setup)) return dealt;
  throw Untestable(
      fmt::format("the server does not play this transcript's {}", setup_key(findings_.game)));
}

std::optional<Counterexample> Campaign::try_and_shrink(const Script& script) {
  auto admitted = findings_.scope.admit(script);
  if (!admitted) throw Untestable(admitted.error());
  ++findings_.runs;
  auto counterexample = try_script(theirs_, findings_.scope, *admitted, findings_.coverage);
  if (!counterexample) {
    if (history_.size() == most_remembered) history_.erase(history_.begin());
    history_.push_back(std::move(*admitted));
    return std::nullopt;
  }
  if (findings_.first_counterexample() != nullptr) return counterexample;
  return shrink(std::move(*counterexample), std::exchange(history_, {}), theirs_, findings_.scope,
                pace_.shrink_work, findings_.notes);
}

}  // namespace beamcheck::conform
