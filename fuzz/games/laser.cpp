// Runs of Laser Reflect, against the model.

#include "fuzz/invariants/laser.hpp"
#include "fuzz/games/trial.hpp"
#include "fuzz/invariants/draw.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  Choices choices({data, size});
  Lottery lottery({data, size});
  const LaserCase run = draw_laser_run(choices);
  hold(run, check_play);
  if (lottery.one_in(32)) hold(run, check_undo);
  if (lottery.one_in(32)) hold(run, check_solver);
  if (lottery.one_in(128)) hold(run, check_legality);
  return 0;
}
