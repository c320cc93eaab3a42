#include "engine/reflection/site_limits.hpp"

#include <fmt/format.h>

#include "beamcheck/reflection/icons.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {

std::optional<std::string> why_site_refuses(const Board& board) {
  constexpr int least = 3;
  const int side = board.side();
  const int most = side == 4 ? 14 : side == 5 ? 20 : 30;
  const int icons = IconList::on(board).total();
  if (icons >= least && icons <= most) return std::nullopt;
  return fmt::format("the board has {0}, and Board Game Arena takes {1} to {2} on {3}x{3}",
                     counted(icons, "icon"), least, most, side);
}

}  // namespace beamcheck::reflection
