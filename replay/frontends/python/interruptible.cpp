#include "replay/frontends/python/interruptible.hpp"

#include <thread>

#include "replay/frontends/python/bindings.hpp"

namespace beamcheck::python {
namespace {

using namespace std::chrono_literals;

std::atomic<int> threads_running = 0;

}  // namespace

void start_thread(std::function<void()> work) {
  std::thread([work = std::move(work)]() mutable {
    ++threads_running;
    std::exchange(work, {})();
    --threads_running;
  }).detach();
}

void wait_until(const std::function<bool(std::chrono::milliseconds)>& is_ready) {
  const auto wait = [&] {
    const nb::gil_scoped_release released;
    return is_ready(50ms);
  };
  while (!wait()) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
}

// Work that takes longer than this to stop is waiting for a pipe, where it does no harm.
void wait_for_abandoned_work() {
  for (auto waited = 0ms; threads_running > 0 && waited < 3s; waited += 5ms)
    std::this_thread::sleep_for(5ms);
}

}  // namespace beamcheck::python
