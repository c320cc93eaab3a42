#include "engine/reflection/clues.hpp"
#include "engine/reflection/reference_tracer.hpp"

namespace beamcheck::reflection {

Clues trace(const Board& board) { return reference_trace(board); }

}  // namespace beamcheck::reflection
