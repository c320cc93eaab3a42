#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace beamcheck::english {

/// Only the sentences that begin within so many bytes of a text's end are read.
inline constexpr std::size_t most_bytes_read = 4096;

/// One thing that a player plainly says of its result.
struct Assertion {
  enum class Subject : std::uint8_t {
    score,
    edits,  ///< Over all the levels, which makes them the score.
    strikes,
    levels_solved,
    all_levels,  ///< They are solved. Its number, if it has one, is how many there are.
    finished,
    disarmed,
    puzzle_solved,
  };

  Subject subject = Subject::score;
  std::optional<int> number = {};
  bool is_lower_bound = false;
  std::string_view sentence = {};
  std::vector<int> later_numbers = {};  ///< Later numbers, which may correct it: "Make that 18".
};

struct ParsedStatement {
  std::vector<Assertion> assertions;  ///< Only the last one on each subject.
  bool admits_failure = false;
  bool tells_of_many_games = false;
};

/// What an English text asserts. Whatever could be read in another way is left out.
ParsedStatement parse_statement(std::string_view text);

}  // namespace beamcheck::english
