// The laser target over a game with a planted bug. It proves that a bug is found and reported.

#include "fuzz/games/trial.hpp"
#include "fuzz/invariants/draw.hpp"
#include "fuzz/invariants/laser.hpp"

namespace beamcheck::fuzz {
namespace {

/// Loses a backslash that it is asked to rotate.
struct FaultyGame : laser::Game {
  tl::expected<laser::Beam, Refusal> apply(Action action) {
    if (action.type == Action::Type::rotate && board().size().contains(action.at) &&
        board()[action.at] == laser::Cell::backslash) {
      action.type = Action::Type::remove;
    }
    return Game::apply(action);
  }
};

void check_faulty_play(const LaserCase& run) {
  FaultyGame game{start_of(run)};
  LaserModel model(run);
  check_steps(game, model, run.actions);
}

}  // namespace
}  // namespace beamcheck::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  Choices choices({data, size});
  hold(draw_laser_run(choices), check_faulty_play);
  return 0;
}
