#include "replay/reconstruct/find_replies.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "replay/reconstruct/conversation.hpp"
#include "replay/text/lexer.hpp"
#include "replay/text/loose.hpp"
#include "replay/text/text.hpp"

namespace beamcheck {
namespace {

/// Each quoting reads the text once more.
constexpr int max_quotings = 8;

/// Most vendors have no flag for a tool that failed, so its words must tell. They matter only when
/// no later reply shows whether the call ran.
bool reads_as_error(std::string_view text) {
  constexpr std::array<std::string_view, 8> openings{
      "error", "exception", "failed", "timeout", "http 4", "http 5", "http/1.1 4", "http/1.1 5"};
  constexpr std::array<std::string_view, 20> phrases{
      "error:",      "error occurred",    "traceback (most", "curl: (",
      "timed out",   "declined",          "denied",          "rejected",
      "was not run", "not executed",      "want to proceed", "interrupted",
      "cancelled",   "canceled",          "aborted",         "connection refused",
      "rate limit",  "too many requests", "bad gateway",     "service unavailable"};
  const std::string start = lowercase(text.substr(0, 400));
  return std::ranges::any_of(openings, [&](auto words) { return start.starts_with(words); }) ||
         std::ranges::any_of(phrases, [&](auto words) { return contains(start, words); });
}

bool is_text_part(Element part) {
  const auto text = part.is_string() ? part : member(part, "text");
  return text && text->is_string();
}

/// Most results are one JSON value, perhaps after a heading. simdjson reads those fastest.
std::optional<std::string_view> whole_value_in(std::string_view text) {
  const std::size_t open = text.find('{');
  const std::size_t close = text.rfind('}');
  if (close == json::npos || open > close) return std::nullopt;
  const bool is_quoted = open > 0 && is_quote(text[open - 1]);
  if (is_quoted || contains(text.substr(close), "\":") || contains(text.substr(0, open), "\":"))
    return text;
  return text.substr(open, close - open + 1);
}

/// A reply's fields are searched one by one, so it may not gather pieces without end.
bool takes_more(const Reply& reply) {
  return reply.is_cut && !reply.refused && reply.fields.size() < 2 * reply_fields().size();
}

class ReplyFinder {
 public:
  ReplyFinder(const Dialect& dialect, json::Store& store, bool is_one_reply)
      : dialect_(dialect), store_(store), is_one_reply_(is_one_reply) {}

  FoundReplies find(const json::Node& result) {
    if (result) search(*result.value(), 0);
    if (!found_.replies.empty()) found_.is_damaged = false;
    return std::move(found_);
  }

 private:
  void search(Element value, int quotings) {
    if (const auto text = as_text(value)) return search_text(*text, quotings);
    if (value.is_object()) return search_object(value, quotings);
    if (!value.is_array()) return;
    // A long text may come in parts, cut anywhere.
    const simdjson::dom::array items = read_array(value);
    bool is_text = items.size() > 1;
    for (const Element item : items) is_text = is_text && is_text_part(item);
    if (is_text) return search_text(store_.keep(whole_text(json::Node(value, 0))), quotings);
    for (const Element item : items) search(item, quotings);
  }

  void search_object(Element object, int quotings) {
    std::optional<Reply> reply = read({object});
    if (reply && reply->is_full()) return add(std::move(*reply));
    if (member(object, "action") && !member(object, "ok")) return;  // A request, echoed.
    const std::size_t before = finds_;
    for (const auto [key, value] : read_object(object)) {
      if (key != "legalActions" && key != "spec") search(value, quotings);
    }
    if (finds_ == before + 1 && reply) add_outer_score(*reply);
    if (finds_ > before) return;
    if (reply && is_about_a_move(*reply)) return add(std::move(*reply));
    found_.is_error = found_.is_error || tells_of_failure(json::Node(object, 0));
  }

  /// A filter may keep a reply's `ok` and `score`, and give its observation another name.
  void add_outer_score(const Reply& outer) {
    Reply& inner = found_.replies.back();
    const auto score = outer["score"];
    const bool agrees = outer.flag("ok") && (outer.refused || !inner.refused);
    if (score && agrees && !inner.has_observation && !inner.state)
      inner.fields.push_back({"score", *score});
  }

  /// A lone `source` or `level` is as likely to be an envelope's own key.
  static bool is_about_a_move(const Reply& reply) {
    return reply.flag("ok") || reply.flag("gameOver") || reply.number("score") ||
           reply.find("legalActions") != nullptr || reply["probe"] || reply.has_observation ||
           (reply.state && !reply.is_cut) || (reply.number("level") && reply.fields.size() > 1);
  }

  static bool tells_of_failure(const json::Node& object) try {
    const auto status = object.any_of({"exit_code", "exitCode", "returncode"}).value();
    return is_bare_error(*object.value()) || object.any_of({"isError", "is_error"}).is_true() ||
           (status && as_integer(*status).value_or(0) != 0);
  } catch (const ReadError&) {
    return false;
  }

  std::optional<Reply> read(const Abridged& object) {
    try {
      return read_reply(object, dialect_, ReplySource::tool);
    } catch (const ReadError& error) {
      if (found_.problem.empty() && !lacks_start_) found_.problem = error.what();
      return std::nullopt;
    }
  }

  void add(Reply reply) {
    reply.is_cut = reply.is_cut || lacks_start_;
    const bool continues =
        is_one_reply_ && !found_.replies.empty() && takes_more(found_.replies.back());
    if (continues && (lacks_start_ || !reply.state)) {
      std::ranges::copy(reply.fields, std::back_inserter(found_.replies.back().fields));
      ++finds_;
    } else if (!lacks_start_ || reply.is_full()) {
      found_.replies.push_back(std::move(reply));
      ++finds_;
    }
  }

  void search_text(std::string_view text, int quotings) {
    if (quotings == max_quotings) return;
    const std::size_t before = finds_;
    const std::size_t mark = store_.mark();
    const std::optional<std::string_view> whole = whole_value_in(text);
    if (auto reply = whole ? read_abridged(*whole) : std::nullopt) return add(std::move(*reply));
    if (const auto value = whole ? store_.parse(*whole) : std::nullopt) {
      search(*value, quotings + 1);
    } else if (contains(text, ":")) {
      search_loosely(text, quotings);
    }
    if (finds_ > before) return;
    store_.release(mark);
    found_.is_error = found_.is_error || reads_as_error(text);
  }

  /// A shortcut for text that is one full reply.
  std::optional<Reply> read_abridged(std::string_view text) {
    const auto abridged = parse_abridged(text, "/legalActions", dialect_, store_);
    std::optional<Reply> reply = abridged ? read(*abridged) : std::nullopt;
    return reply && reply->is_full() ? std::move(reply) : std::nullopt;
  }

  void search_loosely(std::string_view text, int quotings) {
    for (const json::LooseObject& object : json::find_objects(text, json::TextKind::output)) {
      const std::size_t before = finds_;
      const std::size_t mark = store_.mark();
      const bool outer_lacks_start = std::exchange(lacks_start_, object.lacks_start);
      if (const auto value = store_.parse(object.json)) search(*value, quotings + 1);
      lacks_start_ = outer_lacks_start;
      if (finds_ > before) continue;
      store_.release(mark);
      found_.is_damaged = found_.is_damaged || object.is_cut;
    }
  }

  const Dialect& dialect_;
  json::Store& store_;
  bool is_one_reply_;
  bool lacks_start_ = false;  ///< The object being searched had its opening cut off.
  FoundReplies found_;
  std::size_t finds_ = 0;  ///< Replies and pieces of them. A text with none is freed.
};

}  // namespace

FoundReplies find_replies(const json::Node& result, const Dialect& dialect, json::Store& store,
                          bool is_one_reply) {
  return ReplyFinder(dialect, store, is_one_reply).find(result);
}

bool show_the_same(const Reply& one, const Reply& other) {
  const bool has_states = one.state && other.state;
  if (has_states && one.state_digest != other.state_digest) return false;
  if (one.refused != other.refused) return false;
  const bool is_cut_refusal = one.refused && (one.is_cut || other.is_cut);
  if (!has_states && !is_cut_refusal && !(one["board"] && other["board"]))
    return one.digest() == other.digest();
  return std::ranges::all_of(one.fields, [&](const Reply::Field& field) {
    const auto value = other[field.name];
    // A move may leave the state as it was, and show only in what it reports.
    if (!value)
      return !is_one_of(field.name, {"probe", "wrongEdges"}) || other.is_cut || !other["board"];
    if (json::digest(*value) == json::digest(field.value)) return true;
    const bool is_filtered = !one.has_observation || !other.has_observation;
    return field.name == "board" && is_filtered && count_differing_cells(*value, field.value) == 0;
  });
}

}  // namespace beamcheck
