#include <exception>

#include "replay/frontends/python/bindings.hpp"
#include "replay/frontends/python/interruptible.hpp"
#include "replay/text/error.hpp"
#include "replay/text/read_error.hpp"

namespace {

// nanobind's own translator gives the standard exceptions their usual counterparts.
void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const beamcheck::ReadError& error) {
    PyErr_SetString(PyExc_ValueError, error.describe().c_str());
  } catch (const beamcheck::io::Error& error) {
    PyErr_SetString(PyExc_OSError, error.what());
  }
}

}  // namespace

NB_MODULE(_core, module) {
  using namespace beamcheck::python;
  // Caches and tracebacks keep objects until the very end, and those are no leaks.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  wait_for_abandoned_work_at_exit();
  module.attr("version") = BEAMCHECK_VERSION;
  bind_setups(module);
  bind_verifying(module);
  bind_playing(module);
  bind_batches(module);
  bind_arrays(module);
}
