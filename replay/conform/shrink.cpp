#include "replay/conform/shrink.hpp"

#include <algorithm>

#include "beamcheck/fuzz/shrink.hpp"
#include "replay/conform/games.hpp"
#include "replay/games/game_spec.hpp"

namespace beamcheck::conform {
namespace {

struct OutOfWork {};

/// What playing a script costs, as Pace counts it.
int work_of(const Script& script) {
  const Session start(script.setup);
  const int levels = start.spec().level_count(*script.setup);
  const int states = static_cast<int>(script.moves.size()) + 1;
  return levels + states * (2 + pieces_of(start).size().cells() / 64);
}

class Shrinker {
 public:
  Shrinker(Counterexample& best, Implementation& theirs, const Scope& scope, int work)
      : best_(best), theirs_(theirs), scope_(scope), allowance_(work), left_(work) {}

  /// False if it never fails again.
  bool run(std::vector<Script> history) {
    if (fails_afresh({}, best_.script)) {
      // Starting a program for each try is slow, and matters only if it keeps state between games.
      const Counterexample whole = best_;
      within_allowance([&] { simplify([&](const Script& game) { return fails(game); }); });
      if (fails_afresh({}, best_.script)) return true;
      best_ = whole;
    } else if (!find_earlier(std::move(history))) {
      return false;
    }
    within_allowance([&] { simplify_afresh(); });
    return true;
  }

  [[nodiscard]] bool ran_out() const { return ran_out_; }

 private:
  using Fails = std::function<bool(const Script&)>;

  /// The game just before is the likeliest cause, and by far the cheapest to try.
  bool find_earlier(std::vector<Script> history) {
    if (history.empty() || !theirs_.takes_setups()) return false;
    return fails_afresh({history.back()}, best_.script) ||
           fails_afresh(std::move(history), best_.script);
  }

  void within_allowance(const std::function<void()>& shrink) {
    left_ = allowance_;
    is_counting_ = true;
    try {
      shrink();
    } catch (const OutOfWork&) {
      ran_out_ = true;
    }
    is_counting_ = false;
  }

  void simplify(const Fails& fails) { simplify(best_.script, fails); }

  /// `game` is kept up to date by `fails`.
  void simplify(const Script& game, const Fails& fails) const {
    if (!fails(plainly_spelt(game, 0))) fails(plainly_spelt(game, 1));
    theirs_.takes_setups() ? shrink_script(Script(game), scope_.support, fails)
                           : shrink_moves(Script(game), fails);
  }

  void simplify_afresh() {
    fuzz::shortened(best_.earlier, [&](const std::vector<Script>& earlier) {
      return fails_afresh(earlier, best_.script);
    });
    simplify([&](const Script& game) { return fails_afresh(best_.earlier, game); });
    if (best_.earlier.size() != 1) return;
    Script earlier = best_.earlier.front();
    simplify(earlier, [&](const Script& game) {
      if (!fails_afresh({game}, best_.script)) return false;
      earlier = game;
      return true;
    });
  }

  bool fails_afresh(std::vector<Script> earlier, const Script& game) {
    theirs_.restart();
    spend(allowance_ / 1000);
    const auto passes = [&](Script& script) {
      const auto admitted = scope_.admit(script);
      if (admitted) script = *admitted;
      return admitted && !play(script);
    };
    if (!std::ranges::all_of(earlier, passes) || !fails(game)) return false;
    best_.earlier = std::move(earlier);
    return true;
  }

  /// Keeps the game if it fails as the best one does.
  bool fails(const Script& game) {
    const auto admitted = scope_.admit(game);
    auto result = admitted ? play(*admitted) : std::nullopt;
    if (!result || result->fault != best_.fault) return false;
    best_ = std::move(*result);
    return true;
  }

  std::optional<Counterexample> play(const Script& game) {
    spend(0);
    Coverage unused(game_of(*game.setup), scope_);
    auto result = try_script(theirs_, scope_, game, unused);
    left_ -= work_of(result ? result->script : game);
    // A hang takes a whole timeout, and after the other faults a program must start again.
    if (result && result->fault != FailureKind::mismatch && result->fault != FailureKind::missing)
      left_ -= allowance_ / (result->fault == FailureKind::hang ? 6 : 100);
    return result;
  }

  void spend(int work) {
    left_ -= work;
    if (is_counting_ && left_ <= 0) throw OutOfWork{};
  }

  Counterexample& best_;
  Implementation& theirs_;
  const Scope& scope_;
  int allowance_;
  long long left_;
  bool is_counting_ = false;
  bool ran_out_ = false;
};

}  // namespace

Counterexample shrink(Counterexample example, std::vector<Script> history, Implementation& theirs,
                      const Scope& scope, int work, Notes& notes) {
  try {
    Shrinker shrinker(example, theirs, scope, work);
    if (!shrinker.run(std::move(history)))
      notes.add("the case did not fail again: it depends on chance, or on earlier games");
    if (shrinker.ran_out()) notes.add("shrinking ran out of tries, so a smaller case may fail too");
  } catch (const Untestable& trouble) {
    notes.add(std::string("shrinking stopped: ") + trouble.what());
  }
  return example;
}

}  // namespace beamcheck::conform
