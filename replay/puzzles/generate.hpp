#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "beamcheck/reflection/generator.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck {

/// Each of these is the option of `beamcheck generate` that has its name.
struct GenerateOptions {
  GameKind game = GameKind::laser_reflect;
  std::uint64_t seed = 0;
  std::optional<Size> size;
  std::optional<int> par;
  std::optional<int> level_count;
  reflection::Recipe recipe;  ///< But for its side, which `size` gives.
  std::size_t play = 0;
  OptionNamer name_option = as_flag;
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
