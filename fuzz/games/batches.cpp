// Batches of either game, against as many single games.

#include "fuzz/games/hold.hpp"
#include "fuzz/invariants/batch.hpp"
#include "fuzz/kit/draw.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  Choices choices({data, size});
  beamcheck::Random lottery = lottery_of({data, size});
  const auto hold_batches = [&](const auto& run) {
    hold(run, check_batch);
    if (lottery.one_in(512)) hold(run, check_wide_batch);
  };
  switch (choices.below(3)) {
    case 0:
      hold_batches(lottery.one_in(16) ? ordinary_case<LaserCase>(choices)
                                      : blind_laser_case(choices));
      break;
    case 1: hold_batches(draw_laser_position(choices, 160)); break;
    default:
      hold_batches(lottery.one_in(16) ? ordinary_case<ReflectionCase>(choices)
                                      : blind_reflection_case(choices));
      break;
  }
  return 0;
}
