#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace beamcheck::fuzz {

/// Aborts, which a fuzzer takes for a finding, unless a promise is kept.
inline void require(bool kept, const char* promise, std::string_view evidence = {}) {
  if (kept) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  for (const char byte : evidence) std::fputc(byte == '\x1b' ? '?' : byte, stderr);
  std::fputc('\n', stderr);
  std::abort();
}

}  // namespace beamcheck::fuzz
