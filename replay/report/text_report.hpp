#pragma once

#include <array>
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

/// The totals with which a text report ends.
class Tally {
 public:
  void add(const Verdict& verdict);

  [[nodiscard]] std::string to_text() const;

 private:
  std::array<std::size_t, all_results.size()> results_{};
  std::size_t steps_ = 0;
  std::size_t checked_states_ = 0;
  std::size_t without_claims_ = 0;
};

}  // namespace beamcheck
