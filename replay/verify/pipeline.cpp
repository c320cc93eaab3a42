#include "replay/verify/pipeline.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <unistd.h>

#include <atomic>
#include <variant>

namespace beamcheck {
namespace {

// Large enough that scheduling costs nothing, small enough to stay in a core's cache.
constexpr std::size_t batch_bytes = std::size_t{256} << 10;
constexpr std::size_t batch_items = 128;
constexpr std::size_t batches_per_job = 4;

// A parser takes up to ten times the size of its text.
constexpr std::size_t most_bytes_in_flight = std::size_t{32} << 20;
constexpr std::size_t bytes_of_a_long_part = std::size_t{4} << 20;

struct Done {
  std::shared_ptr<const std::string> source;
  bool holds_no_game = false;
  Delivery deliver;
};

using WorkItem = std::variant<Part, ShortLog>;

struct Batch {
  std::size_t number = 0;
  std::vector<WorkItem> items = {};
  std::size_t bytes = 0;
  bool has_long_part = false;
  std::vector<Done> done = {};
};

/// Delivers in order, but holds back a file's results until one shows that the file has a game.
class InOrder {
 public:
  void add(Done done) {
    if (done.source != source_) {
      end_file();
      source_ = done.source;
    }
    has_game_ = has_game_ || !done.holds_no_game;
    if (!has_game_) return held_.push_back(std::move(done.deliver));
    for (const Delivery& deliver : std::exchange(held_, {})) deliver();
    done.deliver();
  }

  void end_file() {
    if (!held_.empty()) held_.front()();
    held_.clear();
    has_game_ = false;
  }

 private:
  std::shared_ptr<const std::string> source_;
  bool has_game_ = false;
  std::vector<Delivery> held_;
};

class Pipeline {
 public:
  Pipeline(PartStream& parts, const ReadOptions& options, const Work& work)
      : parts_(parts), options_(options), work_(work) {}

  // oneTBB bounds a pipeline by its count of batches. To bound it by bytes as well, reading stops
  // when too many are in flight, and starts again once they have drained.
  void run(int jobs) {
    using tbb::filter_mode;
    has_helpers_ = true;
    tbb::enumerable_thread_specific<json::Parser> parsers;
    const auto read = [&](tbb::flow_control& flow) {
      Batch batch;
      guarded([&] { fill(batch); });
      batch.items.empty() ? flow.stop() : void(batch.number = batches_read_++);
      return batch;
    };
    const auto judge = [&](Batch batch) {
      guarded([&] { process(batch, parsers.local()); });
      return batch;
    };
    const auto hand_on = [&](Batch batch) { guarded([&] { deliver(batch); }); };
    const auto stages = tbb::make_filter<void, Batch>(filter_mode::serial_in_order, read) &
                        tbb::make_filter<Batch, Batch>(filter_mode::parallel, judge) &
                        tbb::make_filter<Batch, void>(filter_mode::serial_in_order, hand_on);
    while (!parts_.is_exhausted() && !has_failed_)
      tbb::parallel_pipeline(batches_per_job * jobs, stages);
    if (failure_) std::rethrow_exception(failure_);
    in_order_.end_file();
  }

  /// Starting oneTBB would cost more than a short transcript does.
  void run_on_this_thread() {
    json::Parser parser;
    while (!parts_.is_exhausted()) {
      Batch batch{.number = batches_read_++};
      fill(batch);
      process(batch, parser);
      deliver(batch);
    }
    in_order_.end_file();
  }

 private:
  // oneTBB never frees the batches that wait in a pipeline which an exception cancels.
  template <class Stage>
  void guarded(Stage stage) try {
    if (!has_failed_) stage();
  } catch (...) {
    if (!has_failed_.exchange(true)) failure_ = std::current_exception();
  }

  void fill(Batch& batch) {
    const bool has_room = bytes_in_flight_ < most_bytes_in_flight;
    while (has_room && batch.bytes < batch_bytes && batch.items.size() < batch_items &&
           !parts_.is_exhausted()) {
      add_item(batch);
    }
    bytes_in_flight_ += batch.bytes;
  }

  void add_item(Batch& batch) {
    // Recognising a log parses its first record, which is often all of a short one.
    if (auto log = has_helpers_ ? parts_.take_short_log() : std::nullopt) {
      batch.bytes += log->bytes;
      batch.items.emplace_back(std::move(*log));
    } else if (auto part = parts_.next_of_this_log()) {
      batch.has_long_part = part->rest != nullptr;
      batch.bytes += batch.has_long_part ? bytes_of_a_long_part : part->bytes();
      batch.items.emplace_back(std::move(*part));
    }
  }

  void process(Batch& batch, json::Parser& parser) {
    const TranscriptSink sink = [&](const Transcript& transcript) {
      batch.done.push_back({transcript.source, transcript.holds_no_game, work_(transcript)});
      // A long part's results must not pile up. No other thread delivers until this batch is done.
      if (batch.has_long_part && batches_delivered_ == batch.number) deliver_done(batch);
    };
    for (WorkItem& item : batch.items) {
      if (auto* const part = std::get_if<Part>(&item)) {
        read_part(*part, options_, parser, sink);
      } else {
        std::get<ShortLog>(item).read_each(options_, parser, sink);
      }
    }
    batch.items.clear();
  }

  void deliver_done(Batch& batch) {
    for (Done& done : std::exchange(batch.done, {})) in_order_.add(std::move(done));
  }

  void deliver(Batch& batch) {
    deliver_done(batch);
    bytes_in_flight_ -= batch.bytes;
    ++batches_delivered_;
  }

  PartStream& parts_;
  const ReadOptions& options_;
  const Work& work_;
  std::atomic<std::size_t> bytes_in_flight_ = 0;
  std::size_t batches_read_ = 0;
  std::atomic<std::size_t> batches_delivered_ = 0;
  bool has_helpers_ = false;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
  InOrder in_order_;
};

/// A child of a process that used oneTBB lacks its threads, and would hang on any lock they held.
bool may_use_tbb() {
  static const pid_t first_user = ::getpid();
  return ::getpid() == first_user;
}

}  // namespace

void run_pipeline(PartStream& parts, const ReadOptions& options, int jobs, const Work& work) {
  if (jobs == 1 || !may_use_tbb()) return Pipeline(parts, options, work).run_on_this_thread();
  // Running more threads than cores would mean raising oneTBB's process-wide limit.
  const int cores = tbb::info::default_concurrency();
  jobs = jobs == 0 ? cores : std::min(jobs, cores);
  tbb::task_arena(jobs).execute([&] { Pipeline(parts, options, work).run(jobs); });
}

}  // namespace beamcheck
