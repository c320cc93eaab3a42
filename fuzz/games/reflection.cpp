// Games of Reflection against the model, with their seed codes and solutions.

#include "fuzz/invariants/reflection.hpp"
#include "fuzz/games/hold.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  beamcheck::Random lottery = lottery_of({data, size});
  const ReflectionCase run = own_case({data, size}, lottery, blind_reflection_case);
  const int side = run.answer.size().rows;
  hold(run, check_play);
  if (lottery.one_in(32)) hold(run, check_seed_code);
  if (lottery.one_in(256)) hold(run, check_undo);
  if (lottery.one_in(1024)) hold(run, check_legality);
  if (side <= 5 && lottery.one_in(1024)) hold(run, check_solver);
  if (side == 4 && lottery.one_in(8192)) hold(run, check_count);
  return 0;
}
