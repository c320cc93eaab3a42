#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// JUnit XML, as CI servers read it.

namespace beamcheck::junit {

enum class Status : std::uint8_t { passed, failure, error };

struct Case {
  std::string group = {};
  std::string name = {};
  Status status = Status::passed;
  std::string type = {};     ///< Of the failure or the error.
  std::string message = {};  ///< One line on it.
  std::string details = {};
  std::string file = {};
};

/// A path as a class name. CI servers take a dot to start the class's own name.
std::string class_name(std::string path);

/// Numbers a name that has come before, since GitLab keeps only one case of each name.
class UniqueNames {
 public:
  std::string operator()(std::string name);

 private:
  absl::flat_hash_map<std::size_t, std::size_t> counts_;  ///< By the name's hash.
  std::size_t total_ = 0;
};

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;

  void add(Status status);
};

std::string opening(const Counts& counts);
/// A case is its start and its rest, which can be made apart.
std::string start_of(const Case& test);
std::string rest_of(const Case& test);
inline std::string to_xml(const Case& test) { return start_of(test) + rest_of(test); }

inline constexpr std::string_view closing = "</testsuite>\n</testsuites>\n";

}  // namespace beamcheck::junit
