#pragma once

#include <deque>

#include "replay/formats/log_format.hpp"
#include "replay/formats/messages.hpp"

namespace beamcheck {

/// Reads a file that is one session of a coding agent, a row to a record. `add_row` is given each
/// row and the chat so far, and returns false for a row that it has no use for. A row's text is
/// gone when it returns, so it must take any label at once.
template <class AddRow>
void read_session(const ReadContext& context, AddRow add_row) {
  json::Store store(context.parser);
  MessageReader chat(store);
  chat.conversation.line = context.part.records.front().start.line;
  StepLimit limit;
  std::deque<json::Record> multiline;  // A node finds its items' lines in its record's text.
  while (auto taken = context.part.take_record()) {
    const json::Record& record =
        contains(taken->text, "\n") ? multiline.emplace_back(std::move(*taken)) : *taken;
    const std::size_t mark = store.mark();
    const auto row = store.parse(record);
    try {
      if (!row) chat.conversation.mark_unreadable(row.error());
      if (row && !add_row(json::Node(*row, record), chat)) store.release(mark);
    } catch (const ReadError& error) {
      chat.conversation.mark_unreadable(error.describe(record));
    }
    if (limit.is_passed_by(chat.conversation, context.options, store)) break;
  }
  chat.end_text();
  context.give_runs(chat.conversation, store);
}

}  // namespace beamcheck
