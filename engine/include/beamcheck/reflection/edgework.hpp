#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "beamcheck/random.hpp"
#include "beamcheck/reflection/icons.hpp"

namespace beamcheck::reflection {

/// What a bomb has around its edge.
struct Edgework {
  std::string serial;
  int d_holders = 0;
  int aa_holders = 0;
  std::vector<std::string> lit;
  std::vector<std::string> unlit;
  std::vector<std::vector<std::string>> port_plates;

  friend bool operator==(const Edgework&, const Edgework&) = default;
};

/// The same edgework in the usual spelling (capitals; `DVI` for `DVI-D`), or why it cannot be.
/// What only mods bring, such as other ports, is kept.
tl::expected<Edgework, std::string> checked(Edgework edgework);

/// Reads players' shorthand: `5B 3H // *BOB CAR // [Parallel, Serial] [Empty] // AB3DE7`.
tl::expected<Edgework, std::string> parse_edgework(std::string_view shorthand);

/// The edgework of an unmodded bomb.
Edgework random_edgework(Random& random);

/// Whether the module uses `J` and `F`, and so mirrors its seed code.
bool mirrors_seed_code(const Edgework& edgework);

/// The icons that the module's manual gives for `checked` edgework.
IconList icons_for(const Edgework& edgework);

}  // namespace beamcheck::reflection
