#pragma once

// The compiled half of the Python package, `beamcheck._core`. JSON crosses as text, and the
// package's Python half turns it into values. `beamcheck/_core.pyi` lists all that is bound.

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace beamcheck::python {

namespace nb = nanobind;

void bind_arrays(nb::module_& module);
void bind_batches(nb::module_& module);
void bind_playing(nb::module_& module);
void bind_setups(nb::module_& module);
void bind_verifying(nb::module_& module);

}  // namespace beamcheck::python
