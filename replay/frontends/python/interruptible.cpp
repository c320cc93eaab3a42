#include "replay/frontends/python/interruptible.hpp"

#include <absl/cleanup/cleanup.h>
#include <pthread.h>

#include <thread>

#include "replay/frontends/python/bindings.hpp"

namespace beamcheck::python {
namespace {

using namespace std::chrono_literals;

std::atomic<int> threads_running = 0;

// Work that takes longer than this to stop is waiting for a pipe, where it does no harm.
void wait_for_abandoned_work() {
  for (auto waited = 0ms; threads_running > 0 && waited < 3s; waited += 5ms)
    std::this_thread::sleep_for(5ms);
}

}  // namespace

WithoutGil::WithoutGil(Abandoned* abandoned) : abandoned_(abandoned), state_(PyEval_SaveThread()) {
  ++threads_running;
}

// Before 3.14, Python ends a thread that asks for the GIL too late by unwinding its stack. That
// would abort the process at the first function that may not throw, so it is stopped here.
WithoutGil::~WithoutGil() noexcept(false) {
  --threads_running;
  absl::Cleanup sleep_for_good = [this] {
    if (abandoned_ != nullptr) *abandoned_ = true;
    for (;;) std::this_thread::sleep_for(1h);
  };
  PyEval_RestoreThread(state_);
  std::move(sleep_for_good).Cancel();
}

void start_thread(std::function<void()> work) {
  // Counted from here, so that a process that exits at once still waits for it.
  ++threads_running;
  absl::Cleanup did_not_start = [] { --threads_running; };
  std::thread([work = std::move(work)]() mutable {
    std::exchange(work, {})();
    --threads_running;
  }).detach();
  std::move(did_not_start).Cancel();
}

void wait_until(const std::function<bool(std::chrono::milliseconds)>& is_ready,
                Abandoned* abandoned) {
  const auto wait = [&] {
    const WithoutGil released(abandoned);
    return is_ready(50ms);
  };
  while (!wait()) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
}

void wait_for_abandoned_work_at_exit() {
  Py_AtExit(wait_for_abandoned_work);
  // A forked child has none of its parent's threads.
  ::pthread_atfork(nullptr, nullptr, [] { threads_running = 0; });
}

}  // namespace beamcheck::python
