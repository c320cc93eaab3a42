#include "engine/laser/wording.hpp"

namespace beamcheck::laser {

std::string_view describe(Cell cell) {
  switch (cell) {
    case Cell::empty: return "nothing";
    case Cell::wall: return "a wall";
    case Cell::fixed_slash: return "a fixed / mirror";
    case Cell::fixed_backslash: return "a fixed \\ mirror";
    case Cell::slash: return "your / mirror";
    case Cell::backslash: return "your \\ mirror";
    case Cell::target: return "the target";
    case Cell::source: return "the source";
  }
  return {};
}

}  // namespace beamcheck::laser
