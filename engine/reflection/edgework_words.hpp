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

/// An unmodded bomb's ports, in their usual spelling.
inline constexpr std::array<std::string_view, 6> standard_ports{"DVI",  "Parallel", "PS2",
                                                                "RJ45", "Serial",   "StereoRCA"};

inline bool is_standard_port(std::string_view port) {
  return std::ranges::find(standard_ports, port) != standard_ports.end();
}

/// The usual spelling of one of an unmodded bomb's ports.
inline std::optional<std::string_view> standard_port(std::string_view port) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> other_keys{
      {{"DVID", "DVI"}, {"RJ", "RJ45"}, {"RCA", "StereoRCA"}}};
  const std::string key = port_key(port);
  for (const auto& [other, usual] : other_keys) {
    if (key == other) return usual;
  }
  for (const std::string_view usual : standard_ports) {
    if (key.size() == usual.size() && key == in_capitals(usual)) return usual;
  }
  return std::nullopt;
}

}  // namespace beamcheck::reflection
