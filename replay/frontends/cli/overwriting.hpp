#pragma once

#include <string>
#include <vector>

// No output may take the place of a file that a command was asked to read.

namespace beamcheck::cli {

/// Throws Failure if writing `output` would overwrite one of `inputs`, where `-` is standard input.
void protect_inputs(const std::vector<std::string>& inputs, const std::string& output);

/// Whether a file holds a log, levels or a puzzle, whole or damaged. A report holds none.
bool holds_input(const std::string& path);

/// Whether a file exists, and starts as a JSON report does.
bool holds_report(const std::string& path);

}  // namespace beamcheck::cli
