#pragma once

#include <stdexcept>

namespace beamcheck::io {

/// A file could not be read or written. The message gives the cause.
class Error : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace beamcheck::io
