#include "fuzz/invariants/batch.hpp"

#include <algorithm>

#include "beamcheck/laser/game_batch.hpp"
#include "beamcheck/reflection/game_batch.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "engine/test_batches.hpp"
#include "fuzz/invariants/violation.hpp"

namespace beamcheck::fuzz {
namespace {

using Observation = std::vector<std::uint8_t>;

constexpr std::size_t few_games = 3;
constexpr std::size_t many_games = 67;

/// One game of a batch of Laser Reflect, played by a `Game` and observed as the header says.
class SingleLaser {
 public:
  using Batch = laser::GameBatch;

  explicit SingleLaser(const laser::Board& board) : game({{"", board}}) {}

  std::optional<Refusal> apply(const laser::Action& action) {
    const auto outcome = game.apply(action);
    return outcome ? std::nullopt : std::optional(outcome.error());
  }

  [[nodiscard]] bool is_solved() const { return game.phase() == laser::Phase::solved; }
  [[nodiscard]] static bool has_struck() { return false; }

  [[nodiscard]] Observation observation(Size frame) const {
    constexpr std::string_view tiles = ".*/\\{}#T^>v< ";
    const laser::Board& board = game.board();
    const Picture drawing = board.draw();
    Observation bytes;
    for_each_position({frame.rows + 2, frame.cols + 2}, [&](Position bordered) {
      const Position at{bordered.row - 1, bordered.col - 1};
      char glyph = board.size().contains(at) ? drawing[at] : ' ';
      if (at == board.target()) glyph = 'T';
      if (at == board.source().from) glyph = "^>v<"[static_cast<int>(board.source().heading)];
      bytes.push_back(static_cast<std::uint8_t>(tiles.find(glyph)));
    });
    return bytes;
  }

  laser::Game game;
};

/// The same for Reflection.
class SingleReflection {
 public:
  using Batch = reflection::GameBatch;

  explicit SingleReflection(const reflection::Puzzle& puzzle)
      : game(puzzle), icons_(puzzle.icons) {}

  std::optional<Refusal> apply(const reflection::Action& action) {
    const auto outcome = game.apply(action);
    outcome_ = outcome.value_or(reflection::Outcome{});
    probed_ = action.edge;
    return outcome ? std::nullopt : std::optional(outcome.error());
  }

  [[nodiscard]] bool is_solved() const { return game.over(); }
  [[nodiscard]] bool has_struck() const { return outcome_.wrong_edges && !game.over(); }

  [[nodiscard]] Observation observation(Size frame) const {
    const std::vector<reflection::Edge> edges = reflection::edges_of(frame.rows);
    Observation bytes;
    const auto add = [&](auto number) { bytes.push_back(static_cast<std::uint8_t>(number)); };
    const auto add_clue = [&](std::optional<reflection::Clue> clue) {
      add(clue ? static_cast<int>(clue->colour()) + 1 : 0);
      add(clue ? clue->length() % 256 : 0);
      add(clue ? clue->length() / 256 : 0);
    };
    for_each_position(frame, [&](Position at) { add(cell(at)); });
    const Grid<char> lit = beam(frame);
    for (const char is_lit : lit.cells()) add(is_lit);
    add(outcome_.probe ? std::ranges::find(edges, probed_) - edges.begin() + 1 : 0);
    add_clue(outcome_.probe);
    for (const auto edge : edges) add(outcome_.wrong_edges && outcome_.wrong_edges->contains(edge));
    for (const auto edge : edges) {
      add_clue(edge.fits(game.board().side()) ? std::optional(game.clues()[edge]) : std::nullopt);
    }
    for (const int count : icons_.value_or(reflection::IconList{}).by_digit) add(count);
    return bytes;
  }

  reflection::Game game;

 private:
  [[nodiscard]] int cell(Position at) const {
    if (!game.board().size().contains(at)) return Batch::no_cell;
    return static_cast<int>(game.board()[at]) + (game.is_locked(at) ? Batch::locked_cell : 0);
  }

  [[nodiscard]] Grid<char> beam(Size frame) const {
    Grid<char> lit(frame, 0);
    if (outcome_.probe) reference_clue(game.board(), probed_, [&](Position at) { lit[at] = 1; });
    return lit;
  }

  std::optional<reflection::IconList> icons_;
  reflection::Outcome outcome_;
  reflection::Edge probed_;
};

/// A batch beside its single games.
template <class Single, class Item>
class Comparison {
 public:
  Comparison(const std::vector<Item>& pool, std::size_t games, int step_limit)
      : pool_(pool),
        step_limit_(step_limit),
        batch_(pool, {.games = games, .step_limit = step_limit}) {
    batch_.deal(0, 0);
    for (std::size_t game = 0; game < games; ++game) episodes_.push_back(dealt_to(game));
    for (int number = 0; number < batch_.spaces().actions; ++number) {
      space_.push_back(batch_.action(number));
    }
    StepResults results(batch_);
    batch_.observe(results.buffers());
    check(results);
  }

  /// An action that is not in the space stands for one that is.
  [[nodiscard]] std::int32_t number_of(const auto& action) const {
    const auto found = std::ranges::find(space_, action);
    return static_cast<std::int32_t>(found == space_.end() ? space_.size() - 3
                                                           : found - space_.begin());
  }

  void step(const std::vector<std::int32_t>& numbers) {
    StepResults results(batch_);
    batch_.step(numbers, results.buffers());
    for (std::size_t game = 0; game < episodes_.size(); ++game) {
      if (has_ended(episodes_[game])) {
        episodes_[game] = dealt_to(game);
      } else {
        episodes_[game].refusal = episodes_[game].single.apply(space_[numbers[game]]);
        ++episodes_[game].steps;
      }
    }
    check(results);
  }

 private:
  struct Episode {
    Single single;
    int steps = 0;
    std::optional<Refusal> refusal = {};
  };

  [[nodiscard]] Episode dealt_to(std::size_t game) const {
    return {Single(pool_.at(batch_.pick(game)))};
  }

  [[nodiscard]] bool has_ended(const Episode& episode) const {
    return episode.single.is_solved() || episode.steps == step_limit_;
  }

  static float reward_of(const Episode& episode) {
    constexpr Rewards rewards;
    if (episode.steps == 0) return 0;
    if (episode.refusal) return rewards.refused;
    if (episode.single.has_struck()) return rewards.strike;
    return episode.single.is_solved() ? rewards.solved : rewards.accepted;
  }

  /// The legal actions are in the order of the space.
  [[nodiscard]] Observation mask_of(const Episode& episode) const {
    Observation mask(space_.size(), has_ended(episode));
    if (has_ended(episode)) return mask;
    auto at = space_.begin();
    for (const auto& action : episode.single.game.legal_actions()) {
      at = std::find(at, space_.end(), action);
      require(at != space_.end(), "a batch's actions hold the legal ones, in their order");
      mask[at - space_.begin()] = 1;
    }
    return mask;
  }

  void check(const StepResults& all) const {
    for (std::size_t game = 0; game < episodes_.size(); ++game) {
      const Episode& episode = episodes_[game];
      const bool solved = episode.single.is_solved();
      const StepResults results = all.of(game);
      require(batch_.board(game) == episode.single.game.board(), "a batch has the game's board");
      require_equal(batch_.steps(game), episode.steps, "an episode's steps");
      require_equal(int{results.refusals[0]},
                    episode.refusal ? static_cast<int>(*episode.refusal) : -1, "a batch's refusal");
      require_equal(int{results.terminated[0]}, int{solved}, "terminated");
      require_equal(int{results.truncated[0]}, int{has_ended(episode) && !solved}, "truncated");
      require_equal(results.rewards[0], reward_of(episode), "the reward");
      require(results.masks == mask_of(episode), "a batch's mask is the legal actions");
      require(results.observations == episode.single.observation(batch_.frame()),
              "a batch's observation shows the game");
      check_spaces(results.observations);
    }
  }

  void check_spaces(std::span<const std::uint8_t> observation) const {
    int offset = 0;
    for (const ObservationPart& part : batch_.spaces().parts) {
      require_equal(part.offset, offset, "the offset of an observation's part");
      const auto bytes = observation.subspan(offset, part.size.cells());
      require(std::ranges::max(bytes) <= part.highest, "an observation is within its space");
      offset += part.size.cells();
    }
    require_equal(offset, std::ssize(observation), "the size of an observation's parts");
  }

  const std::vector<Item>& pool_;
  int step_limit_;
  typename Single::Batch batch_;
  std::vector<decltype(batch_.action(0))> space_;
  std::vector<Episode> episodes_;
};

/// The first game plays the actions once in order, and goes on into its next episode.
template <class Single, class Item>
void compare(const std::vector<Item>& pool, const auto& actions, std::size_t games) {
  if (pool.empty() || actions.empty()) return;
  Comparison<Single, Item> comparison(pool, games, static_cast<int>(actions.size()));
  std::vector<std::int32_t> script;
  for (const auto& action : actions) script.push_back(comparison.number_of(action));
  std::vector<std::int32_t> numbers(games);
  for (std::size_t step = 0; step < script.size() + 3; ++step) {
    for (std::size_t game = 0; game < games; ++game) {
      numbers[game] = script[(step + game) % script.size()];
    }
    comparison.step(numbers);
  }
}

void compare(const LaserCase& run, std::size_t games) {
  std::vector<laser::Board> pool;
  for (const LaserLevel& level : run.levels) {
    const laser::Board board = parse_level(level).value();
    if (board.trace().end != laser::BeamEnd::target) pool.push_back(board);
  }
  compare<SingleLaser>(pool, run.actions, games);
}

void compare(const ReflectionCase& run, std::size_t games) {
  using reflection::Puzzle;
  const reflection::Board answer = parse_answer(run.answer).value();
  std::vector pool{Puzzle::of(answer), Puzzle::of(answer.mirrored()), Puzzle::of({})};
  pool[0].icons = reflection::IconList::on(answer);
  compare<SingleReflection>(pool, run.actions, games);
}

}  // namespace

void check_batch(const LaserCase& run) { compare(run, few_games); }
void check_batch(const ReflectionCase& run) { compare(run, few_games); }
void check_wide_batch(const LaserCase& run) { compare(run, many_games); }
void check_wide_batch(const ReflectionCase& run) { compare(run, many_games); }

}  // namespace beamcheck::fuzz
