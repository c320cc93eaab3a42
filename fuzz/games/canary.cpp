// The laser target over a game with a planted bug. It proves that a bug is found and reported.

#include "fuzz/games/faulty_game.hpp"
#include "fuzz/games/hold.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  Choices choices({data, size});
  hold(ordinary_case<LaserCase>(choices), check_faulty_play);
  return 0;
}
