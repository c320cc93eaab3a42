#pragma once

#include <string>
#include <vector>

#include "beamcheck/reflection/edgework.hpp"

namespace beamcheck::reflection {

/// One numbered rule of the module's manual, as it applies to one bomb.
struct IconStep {
  std::string reason;  ///< Such as "The serial number has a vowel".
  std::string change;  ///< Such as "add L", "remove / \", "no change".
  IconList after;  ///< A count stops at `max_cells`, which only extreme edgework passes, mid-way.
  std::string listing;  ///< The same list, exact and short: such as "/ (500 times) \ \ O".
};

/// The nine steps to the icon list, for `checked` edgework.
std::vector<IconStep> explain_icons(const Edgework& edgework);

}  // namespace beamcheck::reflection
