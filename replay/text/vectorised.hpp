#pragma once

#include <cstddef>  // Defines __GLIBC__.

// Marks a function whose loop reads every byte of a log. It is compiled for AVX2 as well, and the
// loader picks the version, which ThreadSanitizer does not support.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define BEAMCHECK_VECTORISED [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define BEAMCHECK_VECTORISED
#endif
