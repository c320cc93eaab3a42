#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace beamcheck::reflection {

// These are for ASCII alone, since those of <cctype> depend on the locale.
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_capital_or_digit(char byte) { return is_capital(byte) || is_digit(byte); }

inline std::string in_capitals(std::string_view text) {
  std::string capitals(text);
  for (char& byte : capitals) {
    if (byte >= 'a' && byte <= 'z') byte = static_cast<char>(byte - 'a' + 'A');
  }
  return capitals;
}

/// What stays the same however a port is spelt: "RJ45" for "rj-45".
inline std::string port_key(std::string_view port) {
  std::string key = in_capitals(port);
  std::erase_if(key, [](char byte) { return !is_capital_or_digit(byte); });
  return key;
}

/// The usual spelling of one of an unmodded bomb's ports.
inline std::optional<std::string_view> standard_port(std::string_view port) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> names_by_key{{
      {"DVI", "DVI"},
      {"DVID", "DVI"},
      {"PARALLEL", "Parallel"},
      {"PS2", "PS2"},
      {"RJ", "RJ45"},
      {"RJ45", "RJ45"},
      {"SERIAL", "Serial"},
      {"RCA", "StereoRCA"},
      {"STEREORCA", "StereoRCA"},
  }};
  const std::string key = port_key(port);
  for (const auto& [spelling, usual] : names_by_key) {
    if (spelling == key) return usual;
  }
  return std::nullopt;
}

}  // namespace beamcheck::reflection
