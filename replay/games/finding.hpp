#pragma once

#include <cstddef>
#include <string>

namespace beamcheck {

/// A fault other than a false claim: one in the log itself, or one in the setup.
struct Finding {
  std::size_t step = 0;
  std::string field;
  std::string message;
};

}  // namespace beamcheck
