#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "replay/json/record.hpp"

namespace beamcheck {

/// The shapes of file that beamcheck reads. `levels` is a file of bare levels.
enum class LogFormat : std::uint8_t { native, actions, levels };

/// One native transcript, not yet parsed: as it stood in a file, or as an importer wrote it.
struct Entry {
  std::shared_ptr<const std::string> source;  ///< The file's path.
  LogFormat format = LogFormat::native;       ///< What it was before any translation.
  json::Record record;
};

}  // namespace beamcheck
