#include "replay/transcript/text.hpp"

#include "replay/io/terminal.hpp"

namespace beamcheck {

std::string in_quotes(std::string_view text) { return '"' + io::excerpt(text, 40) + '"'; }

}  // namespace beamcheck
