#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "replay/conform/scope.hpp"
#include "replay/games/snapshot.hpp"

namespace beamcheck::conform {

/// One kind of thing that can be covered.
struct Aspect {
  std::string key;
  std::string title;
  std::vector<std::string> covered = {};
  std::vector<std::string> missed = {};
};

using Extremes = std::map<std::string_view, int>;

/// What has been seen to agree. A thing counts only where a compared field shows it.
class Coverage {
 public:
  Coverage(GameKind game, Scope scope) : game_(game), scope_(std::move(scope)) {}

  void add(const Session& truth, FieldSet compared);
  /// Records that a beam entered a piece with this heading.
  void add_entry(char piece, Heading heading) { entries_.emplace(piece, heading); }
  /// `end` is one of the game's `Coverable::beam_ends`.
  void add_beam_end(std::string_view end) { ++beam_ends_[end]; }
  /// Records a size, a count, a length or an index, of which the highest is kept.
  void note_extreme(std::string_view what, int value);
  void note(std::string unchecked) { notes_.add(std::move(unchecked)); }

  [[nodiscard]] std::size_t states() const { return states_; }
  [[nodiscard]] std::size_t loops() const;
  [[nodiscard]] bool can_loop() const;
  [[nodiscard]] const Notes& notes() const { return notes_; }
  [[nodiscard]] const Extremes& extremes() const { return extremes_; }
  [[nodiscard]] std::vector<Aspect> aspects() const;

 private:
  GameKind game_;
  Scope scope_;
  std::size_t states_ = 0;
  FieldSet fields_ = 0;
  std::set<std::pair<char, Heading>> entries_;
  std::set<Refusal> refusals_;
  std::map<std::string_view, std::size_t> beam_ends_;
  std::set<std::string> phases_;
  Extremes extremes_;
  Notes notes_;
};

}  // namespace beamcheck::conform
