#include "replay/conform/pace.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "replay/transcript/text.hpp"

namespace beamcheck::conform {
namespace {

bool is_loopback(const std::string& host) {
  if (in_addr v4{}; ::inet_pton(AF_INET, host.c_str(), &v4) == 1) {
    return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  }
  if (in6_addr v6{}; ::inet_pton(AF_INET6, host.c_str(), &v6) == 1) {
    return IN6_IS_ADDR_LOOPBACK(&v6);
  }
  return lowercase(host) == "localhost";
}

bool is_port(std::string_view text) {
  std::uint16_t port = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, port);
  return error == std::errc{} && end == last && port > 0;
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  if (!text.starts_with("http://") && !text.starts_with("https://")) return std::nullopt;
  if (std::ranges::any_of(text,
                          [](char c) { return c <= ' ' || c == '@' || c == '?' || c == '#'; })) {
    return std::nullopt;
  }
  const std::size_t host_start = text.find("//") + 2;
  const std::size_t path_start = std::min(text.find('/', host_start), text.size());
  std::string_view host = text.substr(host_start, path_start - host_start);
  if (const std::size_t colon = host.rfind(':'); colon != host.npos && !host.ends_with(']')) {
    if (!is_port(host.substr(colon + 1))) return std::nullopt;
    host = host.substr(0, colon);
  }
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  if (host.empty() || host.find_first_of(bracketed ? "[]" : "[]:") != host.npos)
    return std::nullopt;
  std::string_view path = text.substr(path_start);
  while (path.ends_with('/')) path.remove_suffix(1);
  return Url{std::string(text.substr(0, path_start)), std::string(host), std::string(path)};
}

Pace pace_for(const std::string& host) { return is_loopback(host) ? Pace{} : gentle_pace; }

}  // namespace beamcheck::conform
