#include <fmt/format.h>

#include <charconv>
#include <cstdint>
#include <limits>

#include "beamcheck/reflection/edgework.hpp"
#include "engine/reflection/edgework_words.hpp"
#include "engine/reflection/pasted_text.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {
namespace {

/// Drops any spaces and `separators` from the start of `text`.
void skip_separators(std::string_view& text, std::string_view separators) {
  while (!text.empty()) {
    const std::size_t bytes =
        separators.find(text.front()) == std::string_view::npos ? leading_space(text) : 1;
    if (bytes == 0) return;
    text.remove_prefix(bytes);
  }
}

/// Takes the start of `text`, up to a space or one of `ends`.
std::string_view take_word(std::string_view& text, std::string_view ends) {
  std::size_t length = 0;
  while (length < text.size() && ends.find(text[length]) == std::string_view::npos &&
         leading_space(text.substr(length)) == 0) {
    ++length;
  }
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

/// The ports between two brackets. Commas part them; so do spaces, except inside a name such as
/// "Stereo RCA" or a mod's "Component Video".
std::vector<std::string> ports_on_plate(std::string_view text) {
  std::vector<std::string> ports;
  for (skip_separators(text, ""); !text.empty(); skip_separators(text, "")) {
    const bool parted = ports.empty() || text.starts_with(',');
    skip_separators(text, ",");
    const std::string word(take_word(text, ","));
    if (word.empty()) continue;
    const auto continues = [&](const std::string& last) {
      constexpr std::size_t longest_name = 32;
      return last.size() < longest_name &&
             (standard_port(last + word) || (!standard_port(last) && !standard_port(word)));
    };
    if (!parted && continues(ports.back())) {
      ports.back() += ' ' + word;
    } else {
      ports.push_back(word);
    }
  }
  return ports;
}

/// Such as "5B" or "-1H".
bool is_battery_word(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return word.size() > 1 && (word.ends_with('B') || word.ends_with('H')) &&
         std::ranges::all_of(word.substr(0, word.size() - 1), is_digit);
}

bool is_indicator_word(std::string_view word) {
  return word.size() == 3 && std::ranges::all_of(word, is_capital);
}

/// Loose enough for a mod's serial number, and tight enough to catch a stray word.
bool is_serial_word(std::string_view word) {
  return word.size() >= 5 && std::ranges::all_of(word, is_capital_or_digit) &&
         std::ranges::any_of(word, is_digit);
}

/// Every word shows by its shape what it is, so the sections may come in any order.
class ShorthandReader {
 public:
  tl::expected<Edgework, std::string> read(std::string_view text) {
    for (skip_separators(text, "/,"); !text.empty(); skip_separators(text, "/,")) {
      const MaybeError fault =
          text.starts_with('[') ? read_plate(text) : read_word(take_word(text, "/,["));
      if (fault) return tl::unexpected(*fault);
    }
    if (const MaybeError fault = fill_holders()) return tl::unexpected(*fault);
    return checked(std::move(edgework_));
  }

 private:
  using MaybeError = std::optional<std::string>;

  MaybeError read_plate(std::string_view& text) {
    const std::size_t end = text.find_first_of("[]", 1);
    if (end == std::string_view::npos || text[end] != ']') {
      return fmt::format("the port plate {} has no closing ]", describe_text(text.substr(0, end)));
    }
    edgework_.port_plates.push_back(ports_on_plate(text.substr(1, end - 1)));
    text.remove_prefix(end + 1);
    return std::nullopt;
  }

  MaybeError read_word(std::string_view given) {
    const std::string word = in_capitals(given);
    if (is_battery_word(word)) return read_count(word);
    if (const std::size_t cut = word.find_first_of("BH") + 1;  // Such as "5B3H".
        is_battery_word(word.substr(0, cut)) && is_battery_word(word.substr(cut))) {
      const MaybeError fault = read_count(word.substr(0, cut));
      return fault ? fault : read_count(word.substr(cut));
    }
    if (standard_port(word)) {
      return fmt::format("the port {} is on no plate; put each plate's ports in [ ]",
                         describe_text(given));
    }
    if (word.starts_with('*') && is_indicator_word(word.substr(1))) {
      edgework_.lit.push_back(word.substr(1));
    } else if (is_indicator_word(word)) {
      edgework_.unlit.push_back(word);
    } else if (!is_serial_word(word)) {
      return fmt::format(
          "the edgework has the unknown word {}; write it like 5B 3H // *BOB CAR // [Parallel, "
          "Serial] [Empty] // AB3DE7",
          describe_text(given));
    } else if (edgework_.serial.empty()) {
      edgework_.serial = word;
    } else {
      return fmt::format("the edgework has two serial numbers, {} and {}",
                         describe_text(edgework_.serial), describe_text(word));
    }
    return std::nullopt;
  }

  MaybeError read_count(std::string_view word) {
    const std::string_view what = word.ends_with('B') ? "batteries" : "holders";
    std::optional<std::int64_t>& count = word.ends_with('B') ? batteries_ : holders_;
    const auto fault = [&](std::string_view cause) {
      return fmt::format("the number of {} in {} is {}", what, describe_text(word), cause);
    };
    if (count) return fault("the second one given");
    if (word.starts_with('-')) return fault("negative");
    if (std::from_chars(word.data(), &word.back(), count.emplace()).ec != std::errc{}) {
      return fault("too large");
    }
    return std::nullopt;
  }

  /// A holder has one D battery or two AA, so the two totals fix how many there are of each.
  MaybeError fill_holders() {
    const std::int64_t batteries = batteries_.value_or(0);
    const std::int64_t holders = holders_.value_or(0);
    const auto fault = [&](std::string_view cause) {
      return fmt::format("the edgework has {} in {}: {}", counted(batteries, "battery"),
                         counted(holders, "holder"), cause);
    };
    if (holders > batteries) return fault("there cannot be more holders than batteries");
    const std::int64_t aa_holders = batteries - holders;
    if (aa_holders > holders) return fault("a holder takes at most two batteries");
    const std::int64_t d_holders = holders - aa_holders;
    if (std::max(d_holders, aa_holders) > std::numeric_limits<int>::max()) {
      return fault("that is too large");
    }
    edgework_.d_holders = static_cast<int>(d_holders);
    edgework_.aa_holders = static_cast<int>(aa_holders);
    return std::nullopt;
  }

  Edgework edgework_;
  std::optional<std::int64_t> batteries_;
  std::optional<std::int64_t> holders_;
};

}  // namespace

tl::expected<Edgework, std::string> parse_edgework(std::string_view shorthand) {
  return ShorthandReader().read(shorthand);
}

}  // namespace beamcheck::reflection
