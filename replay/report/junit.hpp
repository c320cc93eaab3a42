#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// JUnit XML, as CI servers read it.

namespace beamcheck::junit {

enum class Outcome : std::uint8_t { passed, failure, error };

struct Case {
  std::string group;
  std::string name;
  Outcome outcome = Outcome::passed;
  std::string type;     ///< Of the failure or the error.
  std::string message;  ///< One line on it.
  std::string details;
};

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;

  void add(Outcome outcome);
};

std::string opening(const Counts& counts);
std::string to_xml(const Case& test);
inline constexpr std::string_view closing = "</testsuite>\n</testsuites>\n";

}  // namespace beamcheck::junit
