#include "replay/transcript/text.hpp"

#include "replay/io/terminal.hpp"

namespace beamcheck {

std::string in_quotes(std::string_view text) { return '"' + io::excerpt(text, 40) + '"'; }

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

}  // namespace beamcheck
