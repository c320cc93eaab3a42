// Verdicts, rewards and the leaderboard.

#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <new>
#include <stdexcept>

#include "beamcheck/verify.hpp"
#include "replay/frontends/python/conversions.hpp"
#include "replay/frontends/python/interruptible.hpp"
#include "replay/frontends/python/reward.hpp"
#include "replay/report/standings.hpp"
#include "replay/report/text_report.hpp"
#include "replay/text/gzip.hpp"
#include "replay/verify/requirements.hpp"

namespace beamcheck::python {
namespace {

Requirement requirement_called(std::string_view word) {
  for (const auto& [name, requirement] : requirement_names) {
    if (name == word) return requirement;
  }
  throw OptionError("require: expected legal, checked, complete, optimal or truthful, found " +
                    in_quotes(word));
}

/// Whether they are soon read, so that a thread of their own would only add to the cost.
bool are_short(const std::vector<Input>& inputs) {
  std::size_t bytes = 0;
  for (const Input& input : inputs) {
    if (!input.content || input.content->starts_with(io::gzip_magic) ||
        input.content->starts_with("PK"))
      return false;
    bytes += input.content->size();
  }
  return bytes <= std::size_t{64} << 10;
}

/// Verdicts on their way from a thread that finds them to a caller that takes them.
class VerdictQueue {
 public:
  void fill(const Verifier& verifier, std::vector<Input> inputs) {
    std::exception_ptr failure;
    try {
      verifier.verify(std::move(inputs), [this](const Verdict& verdict) { add(verdict); });
    } catch (...) {
      failure = std::current_exception();
    }
    change([&] { is_finished_ = true, failure_ = failure; });
  }

  /// All that are waiting, which is none only at the end.
  std::vector<Verdict> take() {
    wait_until([this](auto time) {
      std::unique_lock lock(mutex_);
      return changed_.wait_for(lock, time, [this] { return is_finished_ || !waiting_.empty(); });
    });
    std::vector<Verdict> taken;
    change([&] {
      taken.swap(waiting_);
      if (taken.empty() && failure_) std::rethrow_exception(failure_);
    });
    return taken;
  }

  void abandon() {
    change([this] { is_abandoned_ = true; });
  }

 private:
  static constexpr std::size_t most_waiting = 256;

  void add(const Verdict& verdict) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return is_abandoned_ || waiting_.size() < most_waiting; });
    if (is_abandoned_) throw Stopped();
    waiting_.push_back(verdict);
    changed_.notify_all();
  }

  void change(auto how) {
    const std::lock_guard lock(mutex_);
    how();
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Verdict> waiting_;
  std::exception_ptr failure_;
  bool is_finished_ = false;
  bool is_abandoned_ = false;
};

class VerdictStream {
 public:
  VerdictStream(const Verifier& verifier, std::vector<Input> inputs) {
    start_thread([queue = queue_, verifier, inputs = std::move(inputs)]() mutable {
      queue->fill(verifier, std::move(inputs));
    });
  }
  VerdictStream(const VerdictStream&) = delete;
  VerdictStream& operator=(const VerdictStream&) = delete;
  ~VerdictStream() {
    if (!is_forked()) queue_->abandon();
  }

  std::vector<Verdict> take() {
    if (!is_forked()) return queue_->take();
    throw std::runtime_error("iter_verify cannot go on after a fork; call it in the child");
  }

 private:
  /// A child must leave the queue alone: the thread that may hold its lock is not there. That
  /// thread's share of the queue also keeps it from being destroyed.
  [[nodiscard]] bool is_forked() const { return ::getpid() != process_; }

  pid_t process_ = ::getpid();
  std::shared_ptr<VerdictQueue> queue_ = std::make_shared<VerdictQueue>();
};

std::vector<Verdict> verify_all(const Verifier& verifier, const std::vector<GivenInput>& given) {
  std::vector<Input> inputs = inputs_of(given);
  if (are_short(inputs)) {
    const WithoutGil released;
    return verifier.verify(std::move(inputs));
  }
  return run_interruptibly(
      [verifier, inputs = std::move(inputs)](const Abandoned& abandoned) mutable {
        std::vector<Verdict> verdicts;
        verifier.verify(std::move(inputs), [&](const Verdict& verdict) {
          if (abandoned) throw Stopped();
          verdicts.push_back(verdict);
        });
        return verdicts;
      });
}

void make_verifier(Verifier* self, const std::optional<GivenInput>& levels,
                   const std::optional<GivenInput>& puzzle, const std::vector<std::string>& require,
                   bool grade, std::string format, std::vector<std::string> exclude,
                   const std::vector<std::pair<std::string, std::string>>& field,
                   const std::vector<std::string>& ignore, bool running_score, int jobs,
                   bool keep_moves) {
  VerifyOptions options{.grade = grade,
                        .from = std::move(format),
                        .exclude = std::move(exclude),
                        .field = {field.begin(), field.end()},
                        .ignore = {ignore.begin(), ignore.end()},
                        .running_score = running_score,
                        .jobs = jobs,
                        .keep_moves = keep_moves,
                        .name_option = as_keyword};
  if (levels) options.levels = input_of(*levels);
  if (puzzle) options.puzzle = input_of(*puzzle);
  for (const std::string& word : require) options.require.insert(requirement_called(word));
  const WithoutGil released;
  new (self) Verifier(options);
}

void add_line(Leaderboard& leaderboard, std::string line) {
  json::Record record;
  record.text = std::move(line);
  json::Parser parser;
  leaderboard.add(read_entry(record, parser));
}

}  // namespace

void bind_verifying(nb::module_& module) {
  nb::class_<Verdict>(module, "Verdict")
      .def("line", &Verdict::to_json)
      .def("result", [](const Verdict& self) { return name(self.result()); })
      .def("text", [](const Verdict& self) {
        return to_text(self.judgement(),
                       {.palette = {}, .setup_options = {}, .suggests_commands = false});
      });
  nb::class_<VerdictStream>(module, "VerdictStream")
      .def("__init__",
           [](VerdictStream* self, const Verifier& verifier, const std::vector<GivenInput>& given) {
             new (self) VerdictStream(verifier, inputs_of(given));
           })
      .def("take", &VerdictStream::take);
  nb::class_<Verifier>(module, "Verifier")
      .def("__init__", make_verifier, nb::arg("levels").none(), nb::arg("puzzle").none(),
           nb::arg("require"), nb::arg("grade"), nb::arg("format"), nb::arg("exclude"),
           nb::arg("field"), nb::arg("ignore"), nb::arg("running_score"), nb::arg("jobs"),
           nb::arg("keep_moves"))
      .def("verify", verify_all)
      .def("reward", [](const Verifier& self, const GivenInput& completion) {
        return reward_of(verify_all(self, {completion}));
      });
  nb::class_<Leaderboard>(module, "Leaderboard")
      .def("__init__",
           [](Leaderboard* self, bool by_path) {
             new (self) Leaderboard(by_path ? AgentFrom::path : AgentFrom::log);
           })
      .def("add", add_line)
      .def("standings",
           [](const Leaderboard& self) { return json::write(to_json(self.standings())); });
}

}  // namespace beamcheck::python
