#include "replay/formats/chat_file.hpp"

#include "replay/formats/exports.hpp"
#include "replay/formats/list_pages.hpp"
#include "replay/formats/native.hpp"
#include "replay/text/lexer.hpp"

namespace beamcheck {
namespace {

/// Whether the object that `lexer` has just opened holds a chat's list, or wraps one that does.
bool reaches_chat_list(json::Lexer lexer, const ChatShape& shape, int depth) {
  bool has_prompt = false;
  bool has_response = false;
  bool has_custom_id = false;

  for (auto key = lexer.next_item(); key.kind == json::Token::Kind::string;
       key = lexer.next_item()) {
    const std::string_view name = key.text.substr(1, key.text.size() - 2);
    const json::Token value = lexer.next_item();
    has_prompt = has_prompt || (name == "input" && value.text.starts_with('"'));
    has_response = has_response || name == "response";
    has_custom_id = has_custom_id || name == "custom_id";
    if (has_prompt && (has_response || depth > 0)) return true;
    const bool is_idle =
        is_one_of(name, shape.optional_lists) && json::Lexer(lexer).next().text == "]";
    if (is_one_of(name, shape.list_keys) && value.text == "[" && !is_idle) return true;
    if (is_one_of(name, shape.message_keys) && value.text != "null") return false;
    const bool may_wrap = depth < most_wrappers && is_one_of(name, request_keys);
    if (may_wrap && value.text.starts_with("\"{") && name != "input") return true;
    if (may_wrap && value.text == "{" && reaches_chat_list(lexer, shape, depth + 1)) return true;
    lexer.finish_value(value);
  }
  return has_custom_id;
}

/// Whether a record is a whole chat, found without parsing it.
bool is_whole_chat(const json::Record& record, const ChatShape& shape) {
  json::Lexer lexer(record.text);
  const std::string_view first = lexer.next().text;
  return first == "[" || (first == "{" && reaches_chat_list(lexer, shape, 0));
}

json::Node list_in(const json::Node& record, const ChatShape& shape) {
  if (record.is_array()) return record;
  if (const json::Node request = first_exported(record, shape)) return list_in(request, shape);
  if (is_list_page(record)) return record["data"];
  const auto [holder, key, wrappers] = find_chat_list(record, shape, nullptr);
  return key.empty() || !holder[key].is_array() ? json::Node() : holder[key];
}

std::optional<json::Node> answer_in(const json::Node& value, const ChatShape& shape, int depth) {
  if (!value.is_object() || depth > most_wrappers) return std::nullopt;
  if (shape.answers_in) {
    if (const auto answers = shape.answers_in(value); !answers.empty()) return answers.front();
  }
  if (shape.is_message(value)) return value;
  for (const std::string_view key : response_keys) {
    if (auto answer = answer_in(value[key], shape, depth + 1)) return answer;
  }
  return std::nullopt;
}

class ChatFileReader {
 public:
  ChatFileReader(const ReadContext& context, const ChatShape& shape)
      : context_(context), shape_(shape), store_(context.parser) {}

  void read() {
    for (const json::Record& record : context_.part.records) {
      const auto root = store_.parse(record);
      try {
        root ? add(record, *root) : add_unreadable(record, root.error());
      } catch (const ReadError& error) {
        add_unreadable(record, error.describe(record));
      }
      if (chat_ && limit_.is_passed_by(chat_->conversation(), context_.options, store_)) break;
    }
    finish();
  }

 private:
  [[nodiscard]] bool has_list(Element root) const {
    return std::ranges::any_of(shape_.list_keys, [&](std::string_view key) {
      return key != "input" && member(root, key);
    });
  }

  void add(const json::Record& record, Element root) {
    if (member(root, "steps") && !has_list(root)) return give_native(record, root, context_);
    const json::Node node(root, record);
    if (holds_whole_chat(node, shape_, store_)) return add_whole(node);
    // Only its response is put in one part with a request.
    (is_whole_ ? *chat_ : chat_of(record)).add_item(node);
    if (is_list_page(node) && !node["has_more"].is_true()) finish();
  }

  void add_whole(const json::Node& record) {
    finish_earlier();
    const bool goes_on =
        chat_ && !chat_->history_name().empty() &&
        history_named_by(find_chat_list(record, shape_, &store_)) == chat_->history_name();
    if (!goes_on) {
      if (!is_whole_) finish();
      if (chat_) earlier_.emplace(std::move(*chat_));
      chat_.emplace(shape_, store_).conversation().line = record.line();
    }
    is_whole_ = false;
    chat_->add_whole(record);
    is_whole_ = true;
  }

  /// Once a request has its response, the chat before it is either its start or is over.
  void finish_earlier() {
    if (!earlier_) return;
    if (chat_ && earlier_->go_on_with(*chat_)) {
      chat_.emplace(std::move(*earlier_));
    } else {
      give(*earlier_);
    }
    earlier_.reset();
  }

  void give(ChatBuilder& chat) {
    for (const Conversation& conversation : chat.finish()) context_.give_runs(conversation, store_);
  }

  void add_unreadable(const json::Record& record, const std::string& problem) {
    if (is_whole_) finish();
    const auto is_torn = [](const json::Record& one) { return !one.problem.empty(); };
    is_all_torn_ =
        is_all_torn_ ? is_all_torn_ : std::ranges::all_of(context_.part.records, is_torn);
    if (!*is_all_torn_ && !is_whole_chat(record, shape_))
      return chat_of(record).conversation().mark_unreadable(problem);
    // In a file of whole chats, an unreadable record is taken to be a chat of its own.
    chat_.reset();
    finish_earlier();
    context_.give_problem(record.start.line, problem);
  }

  /// The chat of a lone message: each top-level array is one, and so is a run of loose messages.
  ChatBuilder& chat_of(const json::Record& record) {
    // After a broken record, the rest of its array may arrive as top-level records.
    const bool came_loose = chat_ && !chat_->conversation().problem().empty() && record.array == 0;
    if (record.array != array_ && !came_loose) finish();
    array_ = record.array;
    if (!chat_) {
      chat_.emplace(shape_, store_).conversation().line =
          record.array != 0 ? record.array_line : record.start.line;
    }
    return *chat_;
  }

  void finish() {
    finish_earlier();
    if (chat_) give(*chat_);
    chat_.reset();
    is_whole_ = false;
  }

  const ReadContext& context_;
  const ChatShape& shape_;
  json::Store store_;
  std::optional<ChatBuilder> chat_;
  std::optional<ChatBuilder> earlier_;  ///< The whole record before it.
  bool is_whole_ = false;               ///< `chat_` was a whole record, and was read to its end.
  StepLimit limit_;
  std::size_t array_ = 0;
  std::optional<bool> is_all_torn_;
};

}  // namespace

std::vector<json::Node> messages_of(const json::Node& record, const ChatShape& shape) {
  const json::Node list = list_in(record, shape);
  if (list) return list.items();
  return {answer_in(record, shape, 0).value_or(record)};
}

json::Node first_message(const json::Node& record, const ChatShape& shape) {
  const json::Node list = list_in(record, shape);
  return list ? first_item(list) : answer_in(record, shape, 0).value_or(record);
}

// The reader splits a part into chats again, so this only has to keep each chat in one part.
Placement place_chat(const json::Record& record, std::span<const json::Record> open,
                     const ChatShape& shape) {
  if (is_whole_chat(record, shape)) return Placement::alone;
  if (json::first_key_among(record.text, {"role", "steps"}).is_list) return Placement::aside;
  const bool opens_array = !open.empty() && record.array != 0 && record.array != open.back().array;
  return opens_array ? Placement::restart : Placement::join;
}

void read_chats(const ReadContext& context, const ChatShape& shape) {
  ChatFileReader(context, shape).read();
}

}  // namespace beamcheck
