#include "engine/reflection/icon_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <set>
#include <utility>

#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/edgework_words.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {
namespace {

/// How many there are of each icon, by digit. Part-way through the rules, an `int` is too small.
using IconCounts = std::array<std::int64_t, icon_kinds>;

/// Such as "/ / \", or "/ (100 times) \".
std::string spell_counts(const IconCounts& counts) {
  constexpr int most_spelt_out = 12;
  std::string text;
  for (int digit = 0; digit < icon_kinds; ++digit) {
    const char icon = glyph(icon_for_digit(digit));
    if (counts[digit] > most_spelt_out) {
      text += fmt::format(" {} ({} times)", icon, counts[digit]);
    } else {
      for (int copy = 0; copy < counts[digit]; ++copy) text += {' ', icon};
    }
  }
  return text.empty() ? "nothing" : text.substr(1);
}

IconCounts counts_of(std::initializer_list<Piece> icons) {
  IconCounts counts{};
  for (const Piece icon : icons) ++counts[digit_for_icon(icon)];
  return counts;
}

std::int64_t total_of(const IconCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

/// An icon list in the making, which keeps a record of each change.
class IconLedger {
 public:
  void add(std::string reason, const IconCounts& added);

  /// Takes one of each icon in turn, from where the last removal stopped.
  void remove(std::string reason, std::int64_t count);

  [[nodiscard]] std::int64_t size() const { return total_of(counts_); }
  [[nodiscard]] std::vector<IconStep> steps() && { return std::move(steps_); }

 private:
  std::int64_t take_whole_rounds(std::int64_t most);
  int take_next();
  void record(std::string reason, std::string_view verb, const IconCounts& change);

  IconCounts counts_{};
  int next_digit_ = 0;
  std::vector<IconStep> steps_;
};

void IconLedger::add(std::string reason, const IconCounts& added) {
  for (int digit = 0; digit < icon_kinds; ++digit) counts_[digit] += added[digit];
  record(std::move(reason), "add", added);
}

void IconLedger::remove(std::string reason, std::int64_t count) {
  IconCounts removed = counts_;
  count = std::min(count, size());
  while (count > 0) {
    count -= take_whole_rounds(count - 1);
    count -= take_next();
  }
  for (int digit = 0; digit < icon_kinds; ++digit) removed[digit] -= counts_[digit];
  record(std::move(reason), "remove", removed);
}

/// A whole round ends where it began, so many can go at once. Returns how many icons went.
std::int64_t IconLedger::take_whole_rounds(std::int64_t most) {
  const auto kinds = icon_kinds - std::ranges::count(counts_, 0);
  std::int64_t rounds = most / kinds;
  for (const std::int64_t count : counts_) {
    if (count > 0) rounds = std::min(rounds, count);
  }
  for (std::int64_t& count : counts_) {
    if (count > 0) count -= rounds;
  }
  return rounds * kinds;
}

int IconLedger::take_next() {
  std::int64_t& count = counts_[next_digit_];
  next_digit_ = (next_digit_ + 1) % icon_kinds;
  if (count == 0) return 0;
  --count;
  return 1;
}

void IconLedger::record(std::string reason, std::string_view verb, const IconCounts& change) {
  IconList after;
  std::ranges::transform(counts_, after.by_digit.begin(), [](std::int64_t count) {
    return static_cast<int>(std::min<std::int64_t>(count, max_cells));
  });
  steps_.push_back(
      {std::move(reason),
       total_of(change) == 0 ? "no change" : fmt::format("{} {}", verb, spell_counts(change)),
       after, spell_counts(counts_)});
}

/// The manual's rules, for one bomb.
class IconRules {
 public:
  explicit IconRules(const Edgework& bomb)
      : bomb_(bomb),
        upper_(mirrors_seed_code(bomb) ? upper_left : upper_right),
        lower_(mirrors_seed_code(bomb) ? lower_right : lower_left) {
    for (const std::vector<std::string>& plate : bomb.port_plates) {
      for (const std::string& port : plate) port_types_.insert(port_key(port));
    }
  }

  std::vector<IconStep> apply() && {
    start();
    add_for_vowel();
    add_for_holders();
    add_for_batteries();
    add_for_indicators();
    add_for_ports();
    add_for_bob();
    remove_for_widgets();
    remove_excess();
    return std::move(ledger_).steps();
  }

 private:
  using enum Piece;

  void start() {
    ledger_.add("Every bomb starts with the same icons",
                counts_of({slash, slash, slash, backslash, backslash, backslash, vertical_mirror,
                           horizontal_mirror, black_hole}));
  }

  void add_for_vowel() {
    const bool vowel = bomb_.serial.find_first_of("AEIOU") != std::string::npos;
    ledger_.add(fmt::format("The serial number has {} vowel, and {} two digits", vowel ? "a" : "no",
                            mirrors_seed_code(bomb_) ? "more than" : "at most"),
                counts_of({vowel ? lower_ : upper_}));
  }

  void add_for_holders() {
    IconCounts added{};
    added[digit_for_icon(slash)] = bomb_.d_holders;
    added[digit_for_icon(backslash)] = bomb_.aa_holders;
    ledger_.add(fmt::format("The bomb has {} and {}", counted(bomb_.d_holders, "D holder"),
                            counted(bomb_.aa_holders, "AA holder")),
                added);
  }

  void add_for_batteries() {
    constexpr std::array by_remainder{square, vertical_mirror, horizontal_mirror};
    const std::int64_t batteries = bomb_.d_holders + std::int64_t{2} * bomb_.aa_holders;
    ledger_.add(fmt::format("The bomb has {}, which is {} modulo 3", counted(batteries, "battery"),
                            batteries % 3),
                counts_of({by_remainder[batteries % 3]}));
  }

  void add_for_indicators() {
    const std::size_t lit = bomb_.lit.size();
    const std::size_t unlit = bomb_.unlit.size();
    const Piece unequal = lit > unlit ? lower_ : upper_;
    ledger_.add(fmt::format("The indicators are {} lit and {} unlit", lit, unlit),
                counts_of({lit == unlit ? square : unequal}));
  }

  void add_for_ports() {
    const std::array<std::pair<std::string_view, Piece>, 6> icon_by_port{{
        {"DVI", vertical_mirror},
        {"Parallel", black_hole},
        {"PS2", horizontal_mirror},
        {"RJ45", lower_},
        {"Serial", square},
        {"StereoRCA", upper_},
    }};
    IconCounts added{};
    std::string names;
    for (const auto& [port, icon] : icon_by_port) {
      if (!port_types_.contains(port_key(port))) continue;
      ++added[digit_for_icon(icon)];
      names += fmt::format(", {}", port);
    }
    if (const std::int64_t others = std::ssize(port_types_) - total_of(added)) {
      names += fmt::format(", {} from mods", counted(others, "type"));
    }
    ledger_.add(names.empty() ? "The bomb has no ports" : "The ports are" + names.substr(1), added);
  }

  void add_for_bob() {
    if (std::ranges::find(bomb_.lit, "BOB") == bomb_.lit.end()) {
      ledger_.add("The bomb has no lit BOB", {});
    } else {
      ledger_.add("The bomb has a lit BOB",
                  counts_of({slash, backslash, vertical_mirror, horizontal_mirror, square,
                             black_hole, upper_, lower_}));
    }
  }

  void remove_for_widgets() {
    const std::int64_t holders = std::int64_t{bomb_.d_holders} + bomb_.aa_holders;
    const std::int64_t types = std::ssize(port_types_);
    const std::int64_t plates = std::ssize(bomb_.port_plates);
    const std::int64_t count = holders + std::min(types, plates);
    ledger_.remove(fmt::format("{} plus the lesser of {} and {} is {}", counted(holders, "holder"),
                               counted(types, "port type"), counted(plates, "port plate"), count),
                   count);
  }

  void remove_excess() {
    constexpr std::int64_t most = 18;
    ledger_.remove(
        fmt::format("The list has {}, and may keep {}", counted(ledger_.size(), "icon"), most),
        std::max(ledger_.size(), most) - most);
  }

  const Edgework& bomb_;
  Piece upper_;
  Piece lower_;
  std::set<std::string> port_types_;
  IconLedger ledger_;
};

}  // namespace

std::vector<IconStep> explain_icons(const Edgework& edgework) {
  return IconRules(edgework).apply();
}

IconList icons_for(const Edgework& edgework) { return explain_icons(edgework).back().after; }

}  // namespace beamcheck::reflection
