#include "replay/leaderboard/played_setups.hpp"

namespace beamcheck {

PlayedSetups::Use PlayedSetups::add(const Entry& run, std::size_t& bytes) {
  constexpr std::size_t most_bytes = std::size_t{2} << 20;
  constexpr std::size_t bytes_of_the_nodes = 128;
  auto known = runs_.find(run.level_ids);
  if (known == runs_.end()) {
    if (bytes >= most_bytes) return {};
    bytes += run.level_ids.size() + bytes_of_the_nodes;
    known = runs_.emplace(run.level_ids, 0).first;
  }
  ++known->second;
  return {&known->first, run.is_partial};
}

// Finds the most played setup that begins with these levels and is not itself the start of another.
std::string_view PlayedSetups::whole_of(const std::string& first_levels) const {
  std::string_view whole = first_levels;
  std::size_t most_runs = 0;
  for (auto setup = runs_.find(first_levels);
       setup != runs_.end() && setup->first.starts_with(first_levels); ++setup) {
    const auto next = std::next(setup);
    const bool is_continued = next != runs_.end() && next->first.starts_with(setup->first);
    if (is_continued || setup->second <= most_runs) continue;
    whole = setup->first;
    most_runs = setup->second;
  }
  return whole;
}

std::optional<std::set<std::string_view>> PlayedSetups::whole_setups_of(
    const std::set<Use>& setups_used) const {
  std::set<std::string_view> setups;
  for (const auto [level_ids, is_partial] : setups_used) {
    if (level_ids == nullptr) return std::nullopt;
    if (!is_partial) setups.insert(*level_ids);
  }
  for (const auto [level_ids, is_partial] : setups_used) {
    const auto longer = setups.lower_bound(*level_ids);
    if (longer == setups.end() || !longer->starts_with(*level_ids))
      setups.insert(whole_of(*level_ids));
  }
  return setups;
}

}  // namespace beamcheck
