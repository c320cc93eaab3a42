#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "replay/games/action.hpp"
#include "replay/games/reply.hpp"
#include "replay/text/node.hpp"

namespace beamcheck {

struct Event;

using FieldNames = std::set<std::string_view>;

/// A move as a log spells it, before the game is known.
struct Move {
  std::string_view type;
  std::optional<Element> value;  ///< The action; or, if it `is_named`, its other keys.
  bool is_named = false;         ///< The type came from elsewhere, such as a tool's name.
  bool is_mended = false;        ///< It was no JSON, so the game may have found it malformed.

  /// Any value, as an action.
  static Move of(std::optional<Element> value);

  [[nodiscard]] std::optional<GameKind> game() const { return game_with_action(type); }
  [[nodiscard]] std::uint64_t digest() const;

  /// Throws ReadError for a key given twice.
  [[nodiscard]] Attempt read(GameKind game, Notes& notes) const;
};

/// One call to a game, with its reply, in whichever kind of log it was found.
struct Call {
  enum class Kind : std::uint8_t {
    init,
    move,    ///< One request, whether or not the log shows its move.
    script,  ///< It may have made any number of moves that the log does not show.
    look,    ///< Nothing shows that it sent anything, yet a reply was seen.
  };

  /// How surely `move` is what the game was sent, the surest first.
  enum class Origin : std::uint8_t {
    wire,     ///< It is the request itself.
    tool,     ///< A tool was given it, or it was said. A harness may have tidied it.
    command,  ///< It is in a shell command.
    program,  ///< It is in a program's text, which need not have sent it.
  };

  Kind kind = Kind::move;
  Origin origin = Origin::wire;
  std::size_t line = 1;
  std::size_t record = 0;        ///< Its record's index, if the log is read in stretches.
  const Event* event = nullptr;  ///< Where it stands, if the log is a conversation.
  std::optional<Move> move;
  std::uint64_t state = 0;  ///< The digest of the state that was sent; 0 if none is shown.
  std::optional<Reply> reply;

  bool failed = false;          ///< The log shows an error, in place of a reply or beside it.
  bool is_broken = false;       ///< Its quoting went wrong, so what it sent was no JSON.
  bool is_unconfirmed = false;  ///< Only a later reply could show that it reached the game.
  bool shares_result = false;   ///< Its reply is one of several, or follows moves of its own call.
  bool more_replies = false;    ///< The same result has another reply after this one.
  bool may_be_other = false;    ///< Its reply may be a program's own work, and not the game's.
  bool may_repeat = false;      ///< It is in a loop, so it may have been sent many times.
  bool is_shown_again = false;  ///< It is a look, and an earlier call had the same reply.
  bool run_is_guess = false;    ///< Another run could have made it.

  json::Document run;  ///< The labels.
  json::Document agent;
  std::optional<GameKind> game;

  FieldNames altered;    ///< The fields of its reply that a filter may have changed.
  std::string rejected;  ///< The note for a call that was answered with an error status.
  std::string skipped;   ///< Why it is no call to a game.
  std::string problem;   ///< Why it cannot be read: the place and the cause.
  std::vector<std::string> notes;
  std::string_view words;  ///< What the player said since its last call, if that is wanted.

  [[nodiscard]] bool has_same_move(const Call& other) const {
    return move && other.move && move->digest() == other.move->digest();
  }

  [[nodiscard]] bool was_accepted() const { return reply && !reply->refused; }

  /// The game that it names, that its reply shows, or that its move is of.
  [[nodiscard]] std::optional<GameKind> likely_game() const;
};

/// The calls of a log, before its games are told apart.
struct CallLog {
  std::vector<Call> calls = {};  ///< In order of time.
  Notes notes = {};              ///< For every run.
  std::string problem = {};      ///< Makes every run unreadable.
  bool is_chat = false;          ///< Then one player made every call.
  bool is_server_log = false;    ///< `beamcheck serve` wrote it, so it has every run's init.
  bool is_extract = false;       ///< The file has other runs, and some of them have moves.
  bool must_stay_whole = false;  ///< No call can be read without the records of the others.
};

/// Other people's logs write a game's name in any case, and with `_` for `-`.
std::optional<GameKind> game_spelt(std::string_view text);

/// A note for each key of a call or its request that is a claim, or holds one.
void note_claims_beside(const json::Node& object, std::vector<std::string>& notes);

}  // namespace beamcheck
