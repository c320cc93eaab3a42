#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "replay/import/importer.hpp"

namespace beamcheck {

/// What `--from` takes.
inline constexpr std::array<std::pair<std::string_view, LogFormat>, 2> format_names{{
    {"native", LogFormat::native},
    {"actions", LogFormat::actions},
}};

/// The format of the file that holds this record, if the record tells.
std::optional<LogFormat> recognise(json::Element record);

/// Null for native transcripts, which need no translation.
std::unique_ptr<Importer> importer_for(LogFormat format);

}  // namespace beamcheck
