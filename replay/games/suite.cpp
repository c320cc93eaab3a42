#include "replay/games/suite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/games/game_spec.hpp"

namespace beamcheck {

int Suite::Set::par() const {
  const GameSpec& spec = spec_of(*setup);
  if (known_par < 0) known_par = spec.par(*setup, spec.level_count(*setup));
  return known_par;
}

void Suite::add(const SharedSetup& setup, std::string tier) {
  SetupIds ids = ids_of(*setup);
  const Set*& known = by_level_ids_[std::move(ids.levels)];
  outline_.id = hash_.add(ids.whole).add(tier).add("\n").text();
  if (known == nullptr) {
    ++outline_.sets;
    if (!tier.empty() && outline_.tiers[tier]++ == 0) tier_bytes_ += tier.size();
    Set& set = sets_.emplace_back();
    set.number = size();
    set.setup = setup;
    set.tier = std::move(tier);
    set.id = std::move(ids.whole);
    known = &set;
  }
  by_number_.push_back(known);
  if (size() == 1 || tier_bytes_ <= most_tier_bytes) return;
  throw ReadError(fmt::format("the tiers' names take more than {} bytes in all", most_tier_bytes));
}

Suite::Matches Suite::matching(const std::string& level_ids) const {
  Matches matches;
  auto found = by_level_ids_.lower_bound(level_ids);
  for (int count = 0; count < 2 && found != by_level_ids_.end(); ++count, ++found) {
    if (!found->first.starts_with(level_ids)) break;
    const Set*& match = found->first == level_ids ? matches.exact : matches.longer;
    if (match == nullptr) match = found->second;
    matches.are_several = count > 0;
  }
  return matches;
}

void BoundSetups::bind(const SharedSetup& setup) {
  const auto suite = std::make_shared<Suite>();
  suite->add(setup);
  bind(suite);
}

SharedSetup BoundSetups::setup_for_seed(GameKind game, std::uint64_t seed) const {
  return of(game) ? of(game)->set_for(seed).setup : spec_of(game).setup_for_seed(seed);
}

GameKind BoundSetups::likeliest_game() const {
  GameKind likeliest = all_games.front();
  for (const GameKind game : all_games) {
    if (of(game)) likeliest = game;
  }
  return likeliest;
}

bool BoundSetups::binds_several() const {
  return std::ranges::count(suites_, nullptr) + 1 < std::ssize(suites_);
}

}  // namespace beamcheck
