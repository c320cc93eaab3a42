#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace beamcheck::json {

inline constexpr std::size_t max_record_bytes = std::size_t{64} << 20;
/// For a record that is a whole conversation. It is about Node.js's longest string.
inline constexpr std::size_t max_history_bytes = std::size_t{512} << 20;
inline constexpr std::size_t max_remains_bytes = 2048;
inline constexpr int max_depth = 256;

/// A place in a file, counted from 1. Columns count characters.
struct Place {
  std::size_t line = 1;
  std::size_t column = 1;
};

struct Parsed;

/// One value cut from a file: a document, a line, or an element of a top-level array.
struct Record {
  std::string text;  ///< As the user wrote it, comments and all.
  Place start;
  std::size_t array = 0;  ///< Which of the file's top-level arrays holds it, from 1; 0 for none.
  std::string problem;    ///< If it could not even be cut out: the place and the cause.
  std::size_t array_line = 0;                 ///< Where that array opens.
  bool is_long_history = false;               ///< Then it may be larger than `max_record_bytes`.
  std::shared_ptr<const Parsed> parsed = {};  ///< From `Parser::parse_and_keep`.
  std::string remains = {};                   ///< With a `problem`, how its text starts.
};

}  // namespace beamcheck::json
