// Runs of Laser Reflect, against the model.

#include "fuzz/invariants/laser.hpp"
#include "fuzz/games/hold.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  beamcheck::Random lottery = lottery_of({data, size});
  const LaserCase run = own_case({data, size}, lottery, blind_laser_case);
  hold(run, check_play);
  if (run.actions.size() > 100) return 0;
  if (lottery.one_in(64)) hold(run, check_undo);
  if (lottery.one_in(64)) hold(run, check_solver);
  if (lottery.one_in(256)) hold(run, check_legality);
  return 0;
}
