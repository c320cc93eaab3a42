#pragma once

#include <string>
#include <vector>

#include "beamcheck/verify.hpp"
#include "replay/formats/log_format.hpp"
#include "replay/text/search.hpp"

// From the options that a caller gives to those that the readers take.

namespace beamcheck {

inline constexpr std::string_view null_in_path = "cannot open: the path has a null byte";

/// The system would take such a path to end there, and open some other file.
inline bool has_null_in_path(const Input& input) {
  return !input.content && input.name.find('\0') != std::string::npos;
}

/// Checks the options, and reads the setups that they name. Throws OptionError.
ReadOptions read_options_for(const VerifyOptions& options);

/// Null if the content is to decide. Throws OptionError.
const LogFormat* format_for(const VerifyOptions& options);

/// These give the cause, or nothing if the text will do.
std::string why_no_reply_field(const std::string& name);
std::string why_no_pointer(std::string_view pointer);

/// The logs that a search finds. It takes the extensions of all formats.
std::vector<Input> find_logs(io::Search search);

/// Why a transcript that was read for its setup alone has none; empty if it has one.
std::string why_no_setup(const Transcript& transcript);

}  // namespace beamcheck
