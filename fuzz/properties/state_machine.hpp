#pragma once

#include <rapidcheck/state.h>

#include "fuzz/invariants/play.hpp"
#include "fuzz/properties/generators.hpp"

namespace beamcheck::fuzz {

/// Any action, as a command. It has no precondition: refusals are part of what is tested.
template <class Model, Playable Game>
class Move : public rc::state::Command<Model, Game> {
 public:
  explicit Move(const typename Game::Action& action) : action_(action) {}

  void apply(Model& model) const override {
    if (model.refusal(action_).empty()) model.apply(action_);
  }

  void run(const Model& before, Game& game) const override {
    Model model = before;
    check_step(game, model, action_);
  }

  void show(std::ostream& out) const override { out << json_of(action_); }

 private:
  typename Game::Action action_;
};

/// Plays a game beside its model, with moves that `draw_move` chooses for the model's state.
template <class Model, class Case, class DrawMove>
void check_state_machine(const Case& setup, DrawMove draw_move) {
  auto game = start_of(setup);
  using Game = decltype(game);
  using Command = std::shared_ptr<const rc::state::Command<Model, Game>>;
  rc::state::check(Model(setup), game, [draw_move](const Model& model) {
    return rc::gen::exec([=]() -> Command {
      return std::make_shared<Move<Model, Game>>(drawn_from(any_seed(), draw_move, model));
    });
  });
}

}  // namespace beamcheck::fuzz
