#pragma once

#include <memory>

#include "replay/import/importer.hpp"
#include "replay/import/options.hpp"

namespace beamcheck {

/// A HAR 1.2 file: its entries one a record, or whole documents.
std::unique_ptr<Importer> har_importer(const ImportOptions& options);

}  // namespace beamcheck
