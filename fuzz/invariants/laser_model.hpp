#pragma once

// Laser Reflect once more, read off the rules. It shares only plain data types with the engine.

#include <string_view>
#include <vector>

#include "beamcheck/fuzz/cases.hpp"

namespace beamcheck::fuzz {

/// Where a level's beam ends, with any mirrors of the player's. Marks its way in `lit`, if given.
laser::Beam shine(const LaserLevel& level, Picture* lit = nullptr);

class LaserModel {
 public:
  using Action = laser::Action;

  explicit LaserModel(const LaserCase& run);

  /// The code with which an action is refused, or nothing if it is legal.
  [[nodiscard]] std::string_view refusal(const Action& action) const;

  /// Takes a legal action.
  void apply(const Action& action);

  /// In the order of the legal actions: all in the grid, just outside it and as far off as can be.
  [[nodiscard]] std::vector<Action> every_action() const;

  [[nodiscard]] const LaserLevel& position() const { return levels_[level()]; }
  [[nodiscard]] int level() const { return static_cast<int>(edits_.size()) - 1; }
  [[nodiscard]] int edits() const { return edits_.back(); }
  [[nodiscard]] laser::Beam beam() const { return beam_; }
  [[nodiscard]] std::string_view phase() const;
  [[nodiscard]] int score() const;
  [[nodiscard]] Picture drawing() const;

 private:
  [[nodiscard]] bool solved() const { return beam_.end == laser::BeamEnd::target; }

  std::vector<LaserLevel> levels_;
  std::vector<int> edits_{0};  // On each level so far.
  laser::Beam beam_;
  bool finished_ = false;
};

}  // namespace beamcheck::fuzz
