#include "replay/check/judge.hpp"

#include "replay/check/user_value.hpp"

namespace beamcheck {
namespace {

json::Document label(const json::Record& record, Element root, const std::string& key) {
  const auto value = member(root, key);
  if (!value) return {};
  if (const auto text = as_text(*value)) return *text;
  if (value->is_int64()) return std::int64_t{*value};
  return value->is_number() ? user_value(json::locate(record, {key}).value().text) : nullptr;
}

bool has_something_to_check(const Verdict& verdict) {
  const auto malformed = verdict.run.refused.find(Refusal::malformed_action);
  const bool has_action =
      verdict.run.steps > (malformed == verdict.run.refused.end() ? 0 : malformed->second);
  return has_action || verdict.checked.states > 0 || verdict.mismatch;
}

void decide(Verdict& verdict, const Requirements& required) {
  if (!has_something_to_check(verdict)) {
    throw ReadError("nothing to check: it has no well-formed action and no claim");
  }
  if (verdict.mismatch) {
    verdict.result = Verdict::Result::mismatch;
    return;
  }
  verdict.message = unmet(required, verdict);
  verdict.result = verdict.message.empty() ? Verdict::Result::pass : Verdict::Result::unmet;
}

// What was learned before the fault is dropped: half a replay proves nothing.
void give_up(Verdict& verdict, std::string message) {
  verdict.result = Verdict::Result::unreadable;
  verdict.message = std::move(message);
  verdict.run = {};
  verdict.checked = {};
  verdict.mismatch.reset();
}

}  // namespace

Verdict judge(const Entry& entry, json::Parser& parser, const Criteria& criteria,
              const Observer& observer) {
  Verdict verdict;
  verdict.source = entry.source;
  verdict.format = entry.format;
  verdict.line = entry.record.start.line;
  const auto root = parser.parse(entry.record);
  if (!root) {
    give_up(verdict, root.error());
    return verdict;
  }
  verdict.id = label(entry.record, *root, "id");
  verdict.agent = label(entry.record, *root, "agent");
  try {
    replay(entry.record, read_transcript(*root, criteria.exam, verdict.notes), observer, verdict);
    decide(verdict, criteria.required);
  } catch (const ReadError& error) {
    give_up(verdict, error.describe(entry.record));
  }
  return verdict;
}

}  // namespace beamcheck
