#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// The encodings that a capture of HTTP traffic uses.

namespace beamcheck::web {

using Time = std::chrono::sys_time<std::chrono::microseconds>;

/// ISO 8601, such as `2026-01-02T03:04:05.678+01:00`. Without a zone it is taken as UTC.
std::optional<Time> parse_time(std::string_view text);

/// Takes the standard or the URL-safe alphabet, with or without line wrapping and padding.
std::optional<std::string> decode_base64(std::string_view text);

using Query = std::multimap<std::string, std::string>;

/// The decoded keys and values of a URL's query. A value runs from the first `=`.
Query query_of(std::string_view url);

/// The first value of a key in it; empty if it has none.
std::string query_value(std::string_view url, const std::string& key);

}  // namespace beamcheck::web
