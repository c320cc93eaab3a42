// Batches of either game, against as many single games.

#include "fuzz/games/trial.hpp"
#include "fuzz/invariants/batch.hpp"
#include "fuzz/invariants/draw.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  Choices choices({data, size});
  Lottery lottery({data, size});
  const auto hold_batches = [&](const auto& run) {
    hold(run, check_batch);
    if (lottery.one_in(128)) hold(run, check_wide_batch);
  };
  switch (choices.below(3)) {
    case 0: hold_batches(draw_laser_run(choices)); break;
    case 1: hold_batches(draw_laser_position(choices, 160)); break;
    default: hold_batches(draw_reflection_run(choices, lottery.one_in(32) ? 12 : 5)); break;
  }
  return 0;
}
