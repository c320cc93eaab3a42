#include "replay/frontends/cli/scope_options.hpp"

#include <fmt/format.h>

#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/spelling.hpp"

namespace beamcheck::cli {
namespace {

std::pair<int, int> sides_in(std::string_view range, GameKind game) try {
  const int least = for_game(game, 1, reflection::min_side);
  const int most = for_game(game, laser::max_side, reflection::max_side);
  const std::size_t dash = range.find('-');
  const int first = parse_number(range.substr(0, dash), least, most);
  if (dash == std::string_view::npos) return {first, first};
  return {first, parse_number(range.substr(dash + 1), first, most)};
} catch (const Failure& failure) {
  throw Failure(fmt::format("--size: {}", failure.what()));
}

void check_pieces(const std::string& pieces, GameKind game) {
  const std::string_view known = for_game(game, "#{}/\\.ST", "/\\|-#OL7JF.@");
  if (pieces.find_first_not_of(known) == std::string::npos) return;
  throw Failure(fmt::format("--pieces: expected some of {}, found {}",
                            known.substr(0, known.find('.')), in_quotes(pieces)));
}

void check_required(const std::string& field, GameKind game, const conform::Scope& scope) {
  if (std::ranges::count(field_names(game), field) == 0) {
    throw Failure(fmt::format("--fields: {} is not a field of {}; did you mean \"{}\"?",
                              in_quotes(field), name(game), nearest(field, field_names(game))));
  }
  if (!scope.covers(field)) {
    throw Failure(
        fmt::format("--fields: --ignore, --profile or --tracer leaves out \"{}\"", field));
  }
}

}  // namespace

void ScopeOptions::declare(Arguments& arguments) {
  constexpr std::array<std::pair<std::string_view, Preset>, 4> presets{
      {{"full", Preset::full},
       {"published", Preset::published},
       {"module", Preset::module},
       {"bga", Preset::bga}}};
  constexpr std::array<std::pair<std::string_view, int>, 2> warps{{{"0", 0}, {"2", 2}}};
  arguments.option("--profile", "NAME",
                   "full; published, without the rules that are ours; module or bga",
                   choice(preset_, presets));
  arguments.option("--size", "N|A-B", "The sides of the boards that it supports", text(size_));
  arguments.option("--pieces", "GLYPHS", "The pieces that it supports", text(pieces_));
  arguments.option("--warps", "0|2", "If it needs warps, or lacks them", choice(warps_, warps));
  arguments.flag("--tracer", "It traces boards, and has no game", tracer_);
  arguments.option("--fields", "LIST", "Fields that every snapshot must have (default: board)",
                   comma_separated(texts(required_)));
}

fuzz::Support ScopeOptions::support_for(GameKind game) const {
  const bool is_real_program = preset_ == Preset::module || preset_ == Preset::bga;
  if (game != GameKind::reflection && (is_real_program || warps_))
    throw Failure(fmt::format("{} is for reflection", warps_ ? "--warps" : "that --profile"));
  fuzz::Support support{.inside_sources = preset_ == Preset::full, .only_traces = tracer_};
  if (preset_ == Preset::module) {
    support.least_side = support.most_side = 5;
    support.warps = 2;
    support.wild_moves = false;  // It is played by pressing its buttons.
  } else if (preset_ == Preset::bga) {
    support.pieces = "/\\|-#OL7";
    support.only_traces = true;
  }
  if (!size_.empty()) std::tie(support.least_side, support.most_side) = sides_in(size_, game);
  if (pieces_) check_pieces(support.pieces = *pieces_, game);
  if (warps_) support.warps = warps_;
  return support;
}

conform::Scope ScopeOptions::scope_for(GameKind game, const Dialect& dialect) const {
  using conform::Profile;
  conform::Scope scope{preset_ == Preset::full ? Profile::full : Profile::published,
                       {required_.begin(), required_.end()},
                       dialect.ignored,
                       dialect.running_score ? ScoreRule::running : ScoreRule::solved_levels,
                       support_for(game)};
  if (scope.ignored.contains("score")) scope.ignored.emplace(penalty_name(game));
  for (const std::string& field : required_) check_required(field, game, scope);
  if (required_.empty() && !scope.support.only_traces) scope.required.emplace("board");
  return scope;
}

}  // namespace beamcheck::cli
