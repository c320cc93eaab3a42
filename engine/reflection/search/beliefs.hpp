// Estimates every cell's odds from all the clues at once, by belief propagation.
//
// Each cell tells each neighbour how well every label on the side between them would suit its own
// part of the board, judging by what its other three neighbours told it. Round after round, the
// clues spread inwards and come to agree. The grid has cycles, so the outcome is only a good guess.
#pragma once

#include <span>
#include <vector>

#include "beamcheck/random.hpp"
#include "engine/reflection/search/labels.hpp"
#include "engine/reflection/search/odds.hpp"
#include "engine/reflection/search/sketch.hpp"

namespace beamcheck::reflection::search {

class Beliefs {
 public:
  /// Keeps to the options that a settled sketch has left.
  Beliefs(const Layout& layout, const Sketch& sketch);

  /// Has every cell send its messages once, in a random order.
  void sweep(Effort& effort);

  /// For each cell.
  [[nodiscard]] std::span<const Odds> odds() const { return odds_; }

 private:
  using Weights = Labels::Weights;

  /// A side of a cell goes by the heading of a beam that comes in there. For two sides, a value
  /// for their being joined by the cell's piece; for one side twice, for its turning a beam back.
  struct Joins {
    PerHeading<PerHeading<float>> joined{};
    PerHeading<float> absorbing{};

    /// The entry for what a piece does at a side.
    float& at(Piece piece, Heading side);
  };

  void send_clues();
  Joins read_messages(int cell);
  Joins update_odds(int cell, Joins fit);
  void send_message(int cell, Heading side, const Joins& support);
  void deliver(int cell, Heading heading, float share);
  void match_stock();

  const Layout& layout_;
  const Sketch& sketch_;
  Labels labels_;
  Random random_{0};
  std::vector<int> order_;                     // The cells that are no warps.
  std::vector<PerHeading<Weights>> received_;  // By cell and side.
  Odds prior_;
  std::vector<Odds> odds_;

  // Scratch space.
  PerHeading<Weights> passed_;
  Weights message_;
  Weights spare_;
};

}  // namespace beamcheck::reflection::search
