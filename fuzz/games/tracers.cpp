// The tracers of both games, against each other and the model.

#include "fuzz/games/hold.hpp"
#include "fuzz/invariants/laser.hpp"
#include "fuzz/invariants/optics.hpp"
#include "fuzz/invariants/reflection.hpp"
#include "fuzz/kit/draw.hpp"

namespace beamcheck::fuzz {
namespace {

void check_optics(const ReflectionCase& run) {
  check_termination(run.answer);
  check_reversibility(run.answer);
  check_symmetry(run.answer);
}

}  // namespace
}  // namespace beamcheck::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  Choices choices({data, size});
  beamcheck::Random lottery = lottery_of({data, size});
  if (choices.one_in(2)) {
    const LaserCase run = draw_laser_position(choices, lottery.one_in(128) ? 64 * 64 : 128);
    hold(run, check_tracers);
    if (lottery.one_in(8)) hold(run, check_packed_tracer);
    return 0;
  }
  const ReflectionCase run = draw_reflection_board(choices, beamcheck::reflection::max_side);
  hold(run, check_tracers);
  if (lottery.one_in(32)) hold(run, check_clues);
  if (lottery.one_in(512)) hold(run, check_optics);
  return 0;
}
