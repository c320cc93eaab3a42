#pragma once

#include <vector>

#include "replay/import/call.hpp"
#include "replay/import/importer.hpp"

namespace beamcheck {

/// What a log of calls to the API holds, before its games are told apart.
struct CallLog {
  LogFormat format;
  std::vector<Call> calls = {};  ///< In order of time.
  Notes notes = {};              ///< For every run.
  std::string problem = {};      ///< Makes every run unreadable.
};

/// Sorts the calls into runs, and appends a transcript for each, in the order in which they start.
void untangle(CallLog log, const ImportOptions& options, Importer::Entries& out);

}  // namespace beamcheck
