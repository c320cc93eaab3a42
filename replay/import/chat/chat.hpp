#pragma once

#include <memory>

#include "replay/import/importer.hpp"
#include "replay/import/options.hpp"

namespace beamcheck {

/// Chats with a model: each whole in a record, or one message a record.
std::unique_ptr<Importer> chat_importer(const ImportOptions& options);

}  // namespace beamcheck
