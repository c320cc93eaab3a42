#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "replay/games/finding.hpp"
#include "replay/games/reply.hpp"
#include "replay/games/session.hpp"
#include "replay/games/suite.hpp"
#include "replay/text/notes.hpp"
#include "replay/text/values.hpp"
#include "replay/transcript/closing.hpp"

namespace beamcheck {

inline constexpr std::string_view format_version = "beamcheck/1";
inline constexpr std::size_t max_steps = 100'000;

/// How logs are read.
struct ReadOptions {
  BoundSetups bound = {};
  Dialect dialect = {};
  bool setups_only = false;    ///< Only `own_setup` is wanted, so a bare level or puzzle will do.
  bool only_to_judge = false;  ///< Then a transcript's steps may be left unparsed.
  bool keeps_words = false;    ///< What the player said before each move is wanted.
};

enum class SetupOrigin : std::uint8_t { option, transcript, replies, builtin };

std::string_view name(SetupOrigin origin);

/// Where a run stands in the suite that binds it.
struct SuitePlace {
  SharedSuite suite;                ///< Null if none does.
  const Suite::Set* set = nullptr;  ///< Null if the run is on none of them, or does not tell.
};

/// One claimed field. Its value is the log's own JSON, unless the log is not JSON.
struct Claim {
  std::size_t field = 0;  ///< The index in `field_names`.
  std::variant<ReplyValue, json::Document> value;

  /// Throws ReadError for a value of the wrong type.
  [[nodiscard]] bool holds(const Session& session) const;
  [[nodiscard]] json::Document to_json() const;
};

/// What is claimed of one state: a transcript's object, or the fields that replies gave.
struct Claims {
  std::optional<Element> snapshot;
  std::vector<Claim> fields;
  std::string_view unparsed = {};  ///< The text that seems to be the object. It may not be JSON.
};

struct Step {
  Attempt move;
  std::optional<Element> action;  ///< As the log spells it, if it does.
  Claims claims;
  std::size_t line = 0;                  ///< 0 if it is to be looked up in a record.
  const json::Record* record = nullptr;  ///< In an action list, each step is a record.

  /// Null if there is none.
  [[nodiscard]] json::Document action_json() const;
};

/// One run, from whichever kind of log. Its claims stay in the parser's memory, since copying them
/// would cost more than the replay; so it is good only until the reader goes on.
struct Transcript {
  std::shared_ptr<const std::string> source;
  std::string_view format;
  std::size_t line = 1;
  std::size_t bytes = 0;  ///< How much of the input it accounts for.
  json::Document id;
  std::optional<int> epoch;  ///< Which of the tries of that id it is.
  json::Document agent;
  bool is_ranked = true;  ///< False if nobody is known to have begun it.

  std::string problem;                ///< Why it cannot be replayed: the place and the cause.
  bool holds_no_game = false;         ///< The problem is only that nothing was played.
  std::optional<GameKind> seen_game;  ///< By the signs in the log, in case it cannot be replayed.
  Notes notes;

  StatedSetup own_setup;         ///< As the log gives it, if it does.
  json::Document setup_as_told;  ///< For `record`, if the forms of `own_setup` may disagree.
  SharedSetup setup;             ///< The one that it is played on.
  SetupOrigin origin = SetupOrigin::builtin;
  SuitePlace place;
  bool setup_overruled = false;  ///< Its own setup is not the one that binds it.
  std::vector<Finding> setup_findings;

  Claims start;
  std::vector<Step> steps;
  Claims final;
  std::vector<Finding> findings;  ///< Faults in the log itself, in order of step.
  std::size_t inferred = 0;       ///< How many moves were worked out from the boards.
  ScoreRule score_rule = ScoreRule::solved_levels;
  bool said_game_over = false;
  Closing closing;
  std::map<std::size_t, std::string> words;  ///< What the player said before a step, by its number.

  const json::Record* record = nullptr;  ///< Only a native transcript has these two.
  std::optional<Element> root;
  /// If it has unparsed claims, parses it again in full, which invalidates this one's JSON values.
  std::function<Transcript()> parse_in_full;

  /// The game before the first step, on its setup and under its score rule.
  [[nodiscard]] Session new_session() const;

  /// Where the value is that a path would lead to in a native transcript. The text is empty if the
  /// log has no such spelling of it.
  [[nodiscard]] std::optional<json::Located> locate(const json::Path& path) const;

  /// The place and the cause of an error with such a path.
  [[nodiscard]] std::string describe(const ReadError& error) const;
};

/// The set whose number is an object's `set`. Null if it has none, or the suite has no such set.
const Suite::Set* set_named_in(Element object, const Suite& suite);

/// Chooses the setup: the one that is bound, else the transcript's own, else the game's default. In
/// a suite it is `place.set` if that is given, and else the set that is the transcript's own setup.
/// Throws ReadError if there is none.
void choose_setup(Transcript& transcript, GameKind game, const ReadOptions& options);

/// Keeps the start of what the player said before a step.
void keep_words(Transcript& transcript, std::size_t step, std::string_view words);

/// Why a run past `max_steps` is refused.
std::string too_many_steps();

/// The transcript as it would be written in the native format, with its claims as they are.
json::Document to_native(const Transcript& transcript);

}  // namespace beamcheck
