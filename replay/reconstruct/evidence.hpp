#pragma once

#include <string>
#include <vector>

#include "replay/games/snapshot.hpp"
#include "replay/reconstruct/call.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {

/// How a reply compares with one state of the engine.
struct Fit {
  FieldSet wrong = 0;
  FieldSet excused = 0;  ///< False only in a way that a filter or a cut explains.
};

/// What one reply claims, in the fields of one game.
class Evidence {
 public:
  /// With `answers_move`, a reply that has no `ok` says that the move was accepted.
  Evidence(const Call& call, GameKind game, const Dialect& dialect, bool answers_move);

  /// Whether no claim of it could be excused, so that it can be used without being compared first.
  [[nodiscard]] bool is_exact() const;

  [[nodiscard]] Fit fit(const Session& session) const;

  /// Whether its pieces are those of `session`. None if it shows no board.
  [[nodiscard]] std::optional<bool> has_pieces_of(const Session& session) const;

  /// Whether the reply's own `state` has the true value of a field that it claims falsely.
  [[nodiscard]] bool is_contradicted_by_state(const Session& session, FieldSet wrong) const;

  [[nodiscard]] FieldSet claimed() const { return claimed_; }

  /// Adds its claims, its notes and any contradiction in it to the transcript's last state.
  void add_to(Transcript& transcript, FieldSet excused) const;

 private:
  void add(std::string_view field, const ReplyValue& value, const Dialect& dialect);
  [[nodiscard]] bool may_excuse(const Claim& claim, const Session& session) const;

  const Call& call_;
  const Reply& reply_;
  GameKind game_;
  std::vector<Claim> claims_;
  FieldSet claimed_ = 0;
  bool implies_ok_ = false;
  std::vector<Finding> contradictions_;
  std::vector<std::string> notes_;
};

/// The bit of one of a game's fields.
FieldSet field_bit(GameKind game, std::string_view field);

}  // namespace beamcheck
