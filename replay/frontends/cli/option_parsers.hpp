#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "replay/frontends/cli/command_line.hpp"
#include "replay/text/text.hpp"

// The kinds of word that arguments take.

namespace beamcheck::cli {

template <class Number>
Number parse_number(std::string_view word, Number least, Number most) {
  const auto number = whole_number<Number>(word);
  if (number && *number >= least && *number <= most) return *number;
  throw Failure(fmt::format("expected a number from {} to {}, found \"{}\"", least, most, word));
}

/// The value that a table of (name, value) pairs gives a word.
template <class Table>
auto parse_choice(std::string_view word, const Table& table) {
  std::string names;
  for (const auto& [name, value] : table) {
    if (name == word) return value;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
  }
  throw Failure(fmt::format("expected one of {}, found \"{}\"", names, word));
}

/// An empty word is most likely an unset shell variable, and must not switch an option off.
template <class Target>
Take text(Target& target) {
  return [&target](const std::string& word) {
    if (word.empty()) throw Failure("the value is empty");
    if (target != Target{} && target != word) throw Failure("it is given twice");
    target = word;
  };
}

inline Take texts(std::vector<std::string>& target) {
  return [&target](const std::string& word) { target.push_back(word); };
}

template <class Target, class Number>
Take number(Target& target, Number least, Number most) {
  return [=, &target](const std::string& word) { target = parse_number(word, least, most); };
}

inline Take number_from(std::uint64_t& target, std::uint64_t least) {
  return number(target, least, std::numeric_limits<std::uint64_t>::max());
}

template <class Target, class Table>
Take choice(Target& target, Table table) {
  OneOf one_of{{}, [=, &target](const std::string& word) { target = parse_choice(word, table); }};
  for (const auto& [name, value] : table) one_of.words.emplace_back(name);
  return one_of;
}

/// Gives `take` each part of a word with commas in it.
inline Take comma_separated(Take take) {
  return [take = std::move(take)](const std::string& word) {
    for (std::size_t from = 0; from <= word.size();) {
      const std::size_t comma = std::min(word.find(',', from), word.size());
      take(word.substr(from, comma - from));
      from = comma + 1;
    }
  };
}

}  // namespace beamcheck::cli
