#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace beamcheck::conform {

/// How hard an implementation is worked.
struct Pace {
  int runs = 100;
  int shrink_tries = 3000;
  std::chrono::milliseconds pause{0};  ///< Between calls.

  friend bool operator==(const Pace&, const Pace&) = default;
};

inline constexpr Pace gentle_pace{3, 20, std::chrono::milliseconds{250}};

struct Url {
  std::string origin;  ///< The scheme, the host and any port.
  std::string host;    ///< Without an IPv6 address's brackets.
  std::string path;    ///< Without a final slash.
};

/// Takes an http or https URL with no user, query or fragment.
std::optional<Url> parse_url(std::string_view text);

/// Gentle with any host but loopback, going by its spelling alone.
Pace pace_for(const std::string& host);

}  // namespace beamcheck::conform
