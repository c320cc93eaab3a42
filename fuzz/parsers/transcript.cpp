// Any bytes get verdicts, and whatever can be read can be recorded as a transcript that passes.

#include <cstdint>
#include <cstdlib>

#include "replay/check/record.hpp"
#include "replay/import/log_reader.hpp"
#include "replay/report/json_report.hpp"
#include "replay/report/text_report.hpp"

namespace beamcheck {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void check_entry(Entry entry, json::Parser& parser) {
  const Recording recording = record(entry, parser, {}, Claims::refresh);
  require(json::Document::accept(json::write(to_json(recording.verdict))));
  require(to_text(recording.verdict, {}).find('\x1b') == std::string::npos);
  if (!recording.readable()) return;
  entry.record.text = json::write(recording.document);
  const Recording again = record(entry, parser, {}, Claims::refresh);
  require(again.readable() && !again.stale.any());
}

}  // namespace
}  // namespace beamcheck

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck;
  LogReader log("fuzz", io::TextInput::of(std::string(data, data + size)), {});
  json::Parser parser;
  while (const auto entry = log.next()) check_entry(*entry, parser);
  return 0;
}
