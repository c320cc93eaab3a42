#pragma once

#include <span>
#include <vector>

#include "beamcheck/grid.hpp"
#include "beamcheck/laser/beam.hpp"
#include "beamcheck/laser/cell.hpp"
#include "beamcheck/laser/detail/obstacles.hpp"

namespace beamcheck::laser::detail {

/// The tuned tracer for any grid, with a word for each row and each column.
class LineMasks {
 public:
  struct Job {
    const LineMasks* board;
    Beam* beam;
  };

  static constexpr std::size_t most_jobs = 128;

  LineMasks(const Grid<Cell>& cells, Ray source, Position target);

  void set(Position at, Cell cell);

  [[nodiscard]] Beam trace() const;

  /// Traces up to `most_jobs` boards, which waits for memory less than one at a time does.
  static void trace(std::span<const Job> jobs);

  /// Marks the cells between obstacles that the beam crosses.
  void mark(Picture& picture) const;

  friend bool operator==(const LineMasks&, const LineMasks&) = default;

 private:
  class Flight;

  Size size_;
  Ray source_;
  Position target_;
  std::vector<Obstacles> lines_;  // The rows, then the columns.
};

}  // namespace beamcheck::laser::detail
