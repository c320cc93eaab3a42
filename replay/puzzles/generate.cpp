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

Range parse_range(std::string_view word, Range allowed) {
  const std::size_t dash = word.find('-', 1);
  const auto least = whole_number<int>(word.substr(0, dash));
  const auto most = dash == word.npos ? least : whole_number<int>(word.substr(dash + 1));
  if (least >= allowed.least && most >= least && most <= allowed.most) return {*least, *most};
  throw std::invalid_argument(
      fmt::format("expected a number from {} to {}, or a range such as 4-6, found {}",
                  allowed.least, allowed.most, in_quotes(word)));
}

/// A single number takes nothing from `random`, so a seed gives what it did before there were
/// ranges.
int draw(Random& random, Range range) {
  return range.least + (range.least == range.most ? 0 : random.below(range.most - range.least + 1));
}

Size draw(Random& random, const SizeRange& sizes) {
  const int rows = draw(random, sizes.rows);
  return {rows, sizes.cols ? draw(random, *sizes.cols) : rows};
}

bool has_choice(const GenerateOptions& options) {
  const auto is_wide = [](std::optional<Range> range) {
    return range && range->least < range->most;
  };
  const auto& size = options.size;
  return is_wide(options.par) || (size && (is_wide(size->rows) || is_wide(size->cols)));
}

/// Some draws from ranges do not go together, such as the smallest size and the highest par.
template <class Make>
auto first_that_works(const GenerateOptions& options, Make make) {
  constexpr int most_draws = 30;
  auto made = make();
  for (int draws = 1; !made && has_choice(options) && draws < most_draws; ++draws) made = make();
  if (!made) throw std::invalid_argument(made.error());
  return std::move(*made);
}

void check_laser_options(const GenerateOptions& options) {
  const reflection::Recipe& recipe = options.recipe;
  if (recipe.edgework || recipe.icon_count || recipe.unique)
    refuse_options(options, "{}, {} and {} are for reflection", "edgework", "icons", "unique");
}

void check_reflection_options(const GenerateOptions& options) {
  if (options.par || options.level_count)
    refuse_options(options, "{} and {} are for laser-reflect", "par", "level-count");
  if (options.size && options.size->cols.value_or(options.size->rows) != options.size->rows)
    refuse_options(options, "{}: a Reflection board is square", "size");
}

Setup generate_levels(Random& random, const GenerateOptions& options) {
  const auto make = [&] {
    const Size size = options.size ? draw(random, *options.size) : Size{8, 8};
    const auto par = options.par ? std::optional(draw(random, *options.par)) : std::nullopt;
    return laser::generate(random, size, par);
  };
  laser::Levels levels;
  for (int i = 0; i < options.level_count.value_or(1); ++i) {
    levels.push_back({"", first_that_works(options, make)});
  }
  return levels;
}

Setup generate_puzzle(Random& random, const GenerateOptions& options) {
  return forms_of(first_that_works(options, [&] {
    reflection::Recipe recipe = options.recipe;
    if (options.size) recipe.side = draw(random, options.size->rows);
    return reflection::generate(random, recipe);
  }));
}

}  // namespace

Range parse_pars(std::string_view word) {
  return parse_range(word, {0, laser::max_side * laser::max_side});
}

SizeRange parse_sizes(std::string_view word) {
  constexpr Range sides{1, laser::max_side};
  const std::size_t by = word.find_first_of("xX");
  if (by == std::string_view::npos) return {parse_range(word, sides), std::nullopt};
  return {parse_range(word.substr(0, by), sides), parse_range(word.substr(by + 1), sides)};
}

Generator::Generator(GenerateOptions options)
    : options_(std::move(options)), seeds_(options_.seed) {
  for_game(options_.game, check_laser_options, check_reflection_options)(options_);
}

TranscriptWriter Generator::next() {
  // Each transcript has its own stream, so playing changes no later setup.
  Random random(seeds_.next());
  const auto make_setup = for_game(options_.game, generate_levels, generate_puzzle);
  TranscriptWriter writer(share(make_setup(random, options_)), options_.tier);
  while (writer.session().step() < options_.play) {
    writer.play(std::visit([&](const auto& game) { return Action(random_action(random, game)); },
                           writer.session().game()));
  }
  return writer;
}

}  // namespace beamcheck
