#pragma once

#include <string>
#include <vector>

#include "replay/formats/log_reader.hpp"
#include "replay/frontends/cli/command_line.hpp"
#include "replay/verify/options.hpp"

namespace beamcheck::cli {

/// The arguments that say which files to read, and how.
struct Inputs {
  std::vector<std::string> paths;
  VerifyOptions options{.name_option = as_flag};

  void declare(Arguments& arguments);
  /// All but `--jobs`.
  void declare_reading(Arguments& arguments);

  /// The options that say how to read a log, as they would be typed again, with a space in front.
  [[nodiscard]] std::string retyped() const;

  /// The files to read. A search skips `option_files`, which are read for other ends, and
  /// `outputs`. Throws Failure if no path was given, or if an output would replace an input.
  [[nodiscard]] std::vector<Input> files(const std::vector<std::string>& option_files,
                                         const std::vector<std::string>& outputs) const;
};

}  // namespace beamcheck::cli
