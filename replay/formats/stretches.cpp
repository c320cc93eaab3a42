#include "replay/formats/stretches.hpp"

#include "replay/reconstruct/long_log.hpp"

namespace beamcheck {
namespace {

/// A file up to this size is read as a whole.
constexpr std::size_t stretch_bytes = std::size_t{10} << 20;
/// A finished run waits for this much more of the log, in case a retry or a rewind follows.
constexpr std::size_t waiting_bytes = std::size_t{1} << 20;

/// A parsed call takes about this much, however short its text.
constexpr std::size_t bytes_of_a_call = 512;

std::size_t weight_of(const json::Record& record) { return record.text.size() + bytes_of_a_call; }

/// Adds the next stretch to the records that were kept. False if it is the last.
bool add_stretch(Part& part, std::vector<json::Record>& records) {
  std::size_t kept = 0;
  for (const json::Record& record : records) kept += weight_of(record);
  // Kept records are parsed again, so adding at least as much keeps the total time linear.
  const std::size_t wanted = std::max(stretch_bytes, kept);
  // A run with too many steps is to be refused as it passes the limit.
  const std::size_t most_records = records.size() <= max_steps ? max_steps + 1000 : SIZE_MAX;
  for (std::size_t added = 0; added < wanted && records.size() < most_records;) {
    auto record = part.take_record();
    if (!record) return false;
    added += weight_of(records.emplace_back(std::move(*record)));
  }
  return true;
}

std::size_t first_recent(std::span<const json::Record> records) {
  std::size_t first = records.size();
  for (std::size_t bytes = 0; first > 0 && bytes < waiting_bytes;)
    bytes += weight_of(records[--first]);
  return first;
}

}  // namespace

bool read_in_stretches(const ReadContext& context,
                       const std::function<CallLog(const Stretch&)>& calls_in) {
  LongLog log(context.options, context.sink_for_runs());
  std::vector<json::Record> records;
  bool has_calls = false;
  while (true) {
    const std::size_t first_new = records.size();
    const bool has_more = add_stretch(context.part, records);
    json::Store store(context.parser);
    CallLog calls = calls_in({records, first_new, store});
    has_calls = has_calls || !calls.calls.empty();
    if (!has_more) {
      if (has_calls) log.finish(std::move(calls));
      return has_calls;
    }

    const std::vector<bool> is_needed = log.give_finished_runs(
        std::move(calls), {records.size(), first_new, first_recent(records)});
    std::vector<json::Record> kept;
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (is_needed[i]) kept.push_back(std::move(records[i]));
    }
    records = std::move(kept);
  }
}

}  // namespace beamcheck
