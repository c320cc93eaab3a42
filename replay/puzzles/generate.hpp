#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "beamcheck/reflection/generator.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck {

struct Range {
  int least = 0;
  int most = 0;

  friend bool operator==(Range, Range) = default;
};

struct SizeRange {
  Range rows;
  std::optional<Range> cols;  ///< None for a square.
};

// These read `4` or `1-5`, and a size may be two of those with an `x` between. They throw
// std::invalid_argument.
Range parse_pars(std::string_view word);
SizeRange parse_sizes(std::string_view word);

/// Each of these is the option of `beamcheck generate` that has its name.
struct GenerateOptions {
  GameKind game = GameKind::laser_reflect;
  std::uint64_t seed = 0;
  std::optional<SizeRange> size;
  std::optional<Range> par;
  std::optional<int> level_count;
  reflection::Recipe recipe;  ///< But for its side, which `size` gives.
  std::size_t play = 0;
  OptionNamer name_option = as_flag;
  std::string tier = {};
};

/// Makes solvable level lists or puzzles. It throws std::invalid_argument if the options do not go
/// together, or nothing that meets them is found.
class Generator {
 public:
  explicit Generator(GenerateOptions options);

  /// A transcript on a new setup.
  TranscriptWriter next();

 private:
  GenerateOptions options_;
  Random seeds_;
};

}  // namespace beamcheck
