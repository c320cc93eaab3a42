#pragma once

#include <string>
#include <vector>

#include "replay/cli/command_line.hpp"
#include "replay/import/log_reader.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck::cli {

/// The arguments that say which files to read.
struct Inputs {
  io::Search search;
  ImportOptions import;
  int jobs = 0;

  void declare(Arguments& arguments);

  /// All but `--jobs`.
  void declare_reading(Arguments& arguments);

  /// `option_files` are left out of folders. Throws Failure if no path was given.
  [[nodiscard]] std::vector<io::FoundFile> files(std::vector<std::string> option_files) const;
};

/// The arguments that bind transcripts to levels or a puzzle.
struct ExamOptions {
  std::string levels;
  std::string puzzle;

  void declare(Arguments& arguments);

  /// Throws Failure.
  [[nodiscard]] Exam load() const;

  [[nodiscard]] std::vector<std::string> files() const {
    return {levels == "builtin" ? "" : levels, puzzle};
  }

  /// As they would be typed again, with a space in front.
  [[nodiscard]] std::string retyped() const;
};

/// The setup that an entry holds, or the place and the cause of its fault.
tl::expected<StatedSetup, std::string> setup_in(const Entry& entry, json::Parser& parser);

}  // namespace beamcheck::cli
