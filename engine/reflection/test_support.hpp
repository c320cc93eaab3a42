#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "beamcheck/reflection/board.hpp"

namespace beamcheck::reflection {

inline tl::expected<Board, std::string> parse_rows(const std::vector<std::string_view>& rows) {
  return Board::parse(rows);
}

inline Board drawn(const std::vector<std::string_view>& rows) { return parse_rows(rows).value(); }

template <class Value>
testing::AssertionResult fails_with(const tl::expected<Value, std::string>& result,
                                    std::string_view wanted) {
  if (result) return testing::AssertionFailure() << "it was accepted";
  if (result.error().find(wanted) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the message is: " << result.error();
}

inline std::ostream& operator<<(std::ostream& out, const Board& board) {
  const Picture picture = board.glyphs();
  for (int row = 0; row < board.side(); ++row) out << '\n' << row_of(picture, row);
  return out;
}

}  // namespace beamcheck::reflection
