#pragma once

#include <memory>

#include "replay/import/importer.hpp"
#include "replay/import/options.hpp"

namespace beamcheck {

/// Calls to the game's API, one a record.
std::unique_ptr<Importer> exchanges_importer(const ImportOptions& options);

}  // namespace beamcheck
