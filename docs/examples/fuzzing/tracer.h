#ifndef TRACER_H
#define TRACER_H

#include <beamcheck/fuzz.h>

#ifdef __cplusplus
extern "C" {
#endif

beamcheck_beam trace_level(const beamcheck_level* level);

#ifdef __cplusplus
}
#endif

#endif
