#include "replay/puzzles/generate.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "beamcheck/laser/generator.hpp"
#include "engine/laser/random_action.hpp"
#include "engine/reflection/random_action.hpp"

namespace beamcheck {
namespace {

template <class... Names>
[[noreturn]] void refuse_options(const GenerateOptions& options, std::string_view why,
                                 Names... names) {
  throw std::invalid_argument(fmt::format(fmt::runtime(why), options.name_option(names, "")...));
}

void check_laser_options(const GenerateOptions& options) {
  const reflection::Recipe& recipe = options.recipe;
  if (recipe.edgework || recipe.icon_count || recipe.unique)
    refuse_options(options, "{}, {} and {} are for reflection", "edgework", "icons", "unique");
}

void check_reflection_options(const GenerateOptions& options) {
  if (options.par || options.level_count)
    refuse_options(options, "{} and {} are for laser-reflect", "par", "level-count");
  if (options.size && options.size->rows != options.size->cols)
    refuse_options(options, "{}: a Reflection board is square", "size");
}

Setup generate_levels(Random& random, const GenerateOptions& options) {
  laser::Levels levels;
  for (int i = 0; i < options.level_count.value_or(1); ++i) {
    auto board = laser::generate(random, options.size.value_or(Size{8, 8}), options.par);
    if (!board) throw std::invalid_argument(board.error());
    levels.push_back({"", std::move(*board)});
  }
  return levels;
}

Setup generate_puzzle(Random& random, const GenerateOptions& options) {
  reflection::Recipe recipe = options.recipe;
  if (options.size) recipe.side = options.size->rows;
  const auto made = reflection::generate(random, recipe);
  if (!made) throw std::invalid_argument(made.error());
  return forms_of(*made);
}

}  // namespace

Generator::Generator(GenerateOptions options)
    : options_(std::move(options)), seeds_(options_.seed) {
  for_game(options_.game, check_laser_options, check_reflection_options)(options_);
}

TranscriptWriter Generator::next() {
  // Each transcript has its own stream, so playing changes no later setup.
  Random random(seeds_.next());
  const auto make_setup = for_game(options_.game, generate_levels, generate_puzzle);
  TranscriptWriter writer(share(make_setup(random, options_)));
  while (writer.session().step() < options_.play) {
    writer.play(std::visit([&](const auto& game) { return Action(random_action(random, game)); },
                           writer.session().game()));
  }
  return writer;
}

}  // namespace beamcheck
