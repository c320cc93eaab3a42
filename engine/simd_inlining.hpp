#pragma once

// Comes before the rest of Highway. With every operation inlined by force and then instrumented by
// the sanitizers, the portable kernels take clang a quarter of an hour to compile.

#include <hwy/base.h>

#if HWY_IS_ASAN
#undef HWY_INLINE
#undef HWY_FLATTEN
#define HWY_INLINE inline
#define HWY_FLATTEN
#endif
