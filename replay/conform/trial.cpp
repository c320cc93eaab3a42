#include "replay/conform/trial.hpp"

#include <fmt/format.h>

#include "replay/games/snapshot.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck::conform {
namespace {

class Trial {
 public:
  Trial(const Scope& scope, const Script& script, Coverage& coverage)
      : scope_(scope),
        coverage_(coverage),
        truth_(script.setup),
        record_{{script.setup, {}, script.seed}} {
    truth_.set_score_rule(scope.score_rule);
  }

  std::optional<Counterexample> run(Implementation& theirs, const Script& script) {
    try {
      if (!agrees(theirs.start(script))) return record_;
      for (const json::Document& move : script.moves) {
        truth_.play(read_move(truth_.kind(), move));
        record_.script.moves.push_back(move);
        if (!agrees(theirs.step(move))) return record_;
      }
      return std::nullopt;
    } catch (const Misbehaviour& misbehaviour) {
      theirs.restart();
      record_.fault = misbehaviour.fault();
      record_.message = misbehaviour.what();
      return record_;
    }
  }

 private:
  bool agrees(const Response& reply) {
    for (const std::string& note : reply.notes) coverage_.note(note);
    json::Document claims = in_scope(reply.claims);
    Comparison comparison = compare_with_truth(claims);
    if (comparison.wrong == 0 && !reply.repeated.empty()) {
      claims.update(in_scope(reply.repeated));
      comparison = compare_with_truth(claims);
    }
    record_.snapshots.push_back(claims);
    if (comparison.wrong != 0 || lacks_a_field(claims, reply)) return false;
    coverage_.add(truth_, comparison.claimed);
    return true;
  }

  json::Document in_scope(const json::Document& given) {
    json::Document claims = json::Document::object();
    for (const auto& item : given.items()) {
      const std::string& key = item.key();
      if (std::ranges::count(field_names(truth_.kind()), key) == 0) {
        coverage_.note(in_quotes(key) + " was not checked: it is no field of a snapshot");
      } else if (claims.contains(key)) {
        throw Misbehaviour(FailureKind::junk, fmt::format("the reply gives \"{}\" twice", key));
      } else if (!item.value().is_null() && scope_.covers(key, truth_)) {
        claims[key] = item.value();
      }
    }
    if (claims.contains("board")) scope_.normalise_board(claims["board"], truth_);
    return claims;
  }

  Comparison compare_with_truth(const json::Document& claims) {
    json::Record text;
    text.text = json::write(claims);
    try {
      return compare(or_throw(parser_.parse(text)), truth_);
    } catch (const ReadError& error) {
      throw Misbehaviour(FailureKind::junk, "the reply is no snapshot: " + error.describe(text));
    }
  }

  bool lacks_a_field(const json::Document& claims, const Response& reply) {
    const bool owes_state = !reply.is_bare_refusal || !truth_.refusal();
    const auto missing = std::ranges::find_if(scope_.required, [&](const std::string& field) {
      const bool owed = owes_state || field == "error" || field == "legalActions";
      return owed && !claims.contains(field) && scope_.covers(field, truth_) &&
             !field_value(truth_, field).is_null();
    });
    if (missing == scope_.required.end()) return false;
    record_.fault = FailureKind::missing;
    record_.field = *missing;
    record_.message = fmt::format("the reply has no \"{}\", which --fields requires", *missing);
    return true;
  }

  const Scope& scope_;
  Coverage& coverage_;
  Session truth_;
  Counterexample record_;
  json::Parser parser_;
};

}  // namespace

std::optional<Counterexample> try_script(Implementation& theirs, const Scope& scope,
                                         const Script& script, Coverage& coverage) {
  return Trial(scope, script, coverage).run(theirs, script);
}

json::Document transcript_of(const Counterexample& example) {
  const auto& [setup, moves, seed] = example.script;
  json::Document transcript = transcript_heading(game_of(*setup));
  if (seed != 0) transcript["seed"] = seed;
  transcript[setup_key(game_of(*setup))] = to_json(*setup);
  if (!example.snapshots.empty()) transcript["start"] = example.snapshots.front();
  json::Document steps = json::Document::array();
  for (const json::Document& move : moves) {
    json::Document step = json::Document::object();
    step["action"] = move;
    const std::size_t number = steps.size() + 1;
    if (number < example.snapshots.size()) step["expect"] = example.snapshots[number];
    steps.push_back(std::move(step));
  }
  transcript["steps"] = std::move(steps);
  if (example.fault != FailureKind::mismatch) {
    transcript["findings"].push_back(
        {{"step", moves.size()}, {"field", example.field}, {"message", example.message}});
  }
  return transcript;
}

json::Document transcript_of(const Script& script) {
  return transcript_of(Counterexample{script, FailureKind::mismatch, {{{"gameOver", false}}}});
}

}  // namespace beamcheck::conform
