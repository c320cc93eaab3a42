#pragma once

#include <string>

#include "replay/check/verdict.hpp"
#include "replay/io/terminal.hpp"

namespace beamcheck {

struct TextStyle {
  io::Palette palette;
  std::string exam_options;  ///< What a suggested command must repeat, such as ` --levels x.json`.
};

/// A verdict for people: one line for a pass, and an explanation for anything else.
std::string to_text(const Verdict& verdict, const TextStyle& style);

}  // namespace beamcheck
