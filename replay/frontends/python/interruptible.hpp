#pragma once

// Long work runs on a thread of its own, while the caller waits without the GIL and looks out for
// signals. On Ctrl-C the work is told to stop and is abandoned, so it must own all that it uses,
// and no Python object.

#include <Python.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <type_traits>
#include <utility>

namespace beamcheck::python {

/// Set once nobody wants the result.
using Abandoned = std::atomic<bool>;

/// Work throws this to end early.
struct Stopped {};

/// Releases the GIL for its own lifetime. If the interpreter ends meanwhile, as it may under a
/// daemon thread, this sets `abandoned` and the thread sleeps for good.
class WithoutGil {
 public:
  explicit WithoutGil(Abandoned* abandoned = nullptr);
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() noexcept(false);

 private:
  Abandoned* abandoned_;
  PyThreadState* state_;
};

void start_thread(std::function<void()> work);

/// Calls `is_ready` without the GIL until it is true. It may block for as long as it is told.
/// Throws whatever a signal's handler raises.
void wait_until(const std::function<bool(std::chrono::milliseconds)>& is_ready,
                Abandoned* abandoned = nullptr);

/// The end of the process destroys statics that abandoned work may be using.
void wait_for_abandoned_work_at_exit();

template <class Work>
auto run_interruptibly(Work work) {
  using Task = std::packaged_task<std::invoke_result_t<Work, const Abandoned&>(const Abandoned&)>;
  const auto task = std::make_shared<Task>(std::move(work));
  const auto abandoned = std::make_shared<Abandoned>(false);
  auto result = task->get_future();
  start_thread([task, abandoned] { (*task)(*abandoned); });
  try {
    wait_until([&](auto time) { return result.wait_for(time) == std::future_status::ready; },
               abandoned.get());
  } catch (...) {
    *abandoned = true;
    throw;
  }
  return result.get();
}

}  // namespace beamcheck::python
