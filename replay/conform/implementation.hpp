#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "replay/conform/script.hpp"

namespace beamcheck::conform {

using Seconds = std::chrono::duration<double>;

/// Several times the longest true reply, which lists the legal actions of a 64×64 grid.
inline constexpr std::size_t max_reply_bytes = std::size_t{4} << 20;

/// The ways in which an implementation can fail.
enum class FailureKind : std::uint8_t { mismatch, missing, crash, hang, flood, junk };

constexpr std::string_view name(FailureKind fault) {
  constexpr std::array<std::string_view, 6> names{"mismatch", "missing", "crash",
                                                  "hang",     "flood",   "junk"};
  return names[static_cast<int>(fault)];
}

/// What an implementation did in place of giving a snapshot.
class Misbehaviour : public std::runtime_error {
 public:
  Misbehaviour(FailureKind fault, const std::string& message)
      : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] FailureKind fault() const { return fault_; }

 private:
  FailureKind fault_;
};

/// An implementation cannot be tested, so nothing is known about whether it is right.
class Untestable : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Response {
  json::Document claims;  ///< An object. Keys that are no snapshot fields are not compared.
  json::Document repeated = json::Document::object();  ///< Fields that it gives in a second place.
  bool is_bare_refusal = false;         ///< Over HTTP a refusal tells only of the move.
  std::vector<std::string> notes = {};  ///< About other keys, which are not compared.
};

/// Somebody else's game. Every call may throw Misbehaviour or Untestable.
class Implementation {
 public:
  virtual ~Implementation() = default;

  /// Whether it plays on any setup that it is given. If not, it has its own, which `deal` gives.
  [[nodiscard]] virtual bool takes_setups() const = 0;
  virtual SharedSetup deal(std::uint64_t /*seed*/) { return nullptr; }

  virtual Response start(const Script& script) = 0;
  virtual Response step(const json::Document& move) = 0;

  /// Makes it forget earlier games, where that can be done.
  virtual void restart() {}
};

/// The JSON object that a reply holds, compact. Throws Misbehaviour if it holds anything else.
std::string object_in(std::string reply);

}  // namespace beamcheck::conform
