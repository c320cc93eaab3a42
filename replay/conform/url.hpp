#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace beamcheck::conform {

struct Url {
  std::string origin;  ///< The scheme, the host and any port.
  std::string host;    ///< Without an IPv6 address's brackets.
  std::string path;    ///< Without a final slash.
};

/// Takes an http or https URL with no user, query or fragment.
std::optional<Url> parse_url(std::string_view text);

}  // namespace beamcheck::conform
