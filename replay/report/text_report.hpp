#pragma once

#include <string>

#include "replay/text/terminal.hpp"
#include "replay/verify/judgement.hpp"

namespace beamcheck {

struct TextStyle {
  io::Palette palette;
  std::string setup_options;  ///< What a suggested command must repeat, such as ` --levels x.json`.
  bool suggests_commands = true;
};

/// A verdict for people: one line for a pass, and an explanation for anything else.
std::string to_text(const Judgement& verdict, const TextStyle& style);

}  // namespace beamcheck
