#include "replay/formats/request_log.hpp"

#include <absl/hash/hash.h>

#include <map>
#include <set>
#include <unordered_map>

#include "replay/formats/exports.hpp"
#include "replay/formats/request_fingerprint.hpp"

namespace beamcheck {
namespace {

// This is serial work, and it parses. So it stops once this much of a file has shown no sign of
// being a log of requests, and holds no more than this until one request has extended another.
constexpr std::size_t trial_bytes = std::size_t{8} << 20;
// A log never says that a conversation is over, so past this size the least recent is released.
constexpr std::size_t most_held_bytes = std::size_t{256} << 20;
/// After each sign that this is a log of requests, joining goes on for this many more bytes.
constexpr std::size_t patience_bytes = std::size_t{64} << 20;
constexpr std::size_t bytes_to_hold_a_part = 512;

bool may_be_response(const json::Record& record) {
  return !json::first_key_among(
              record.text, {"choices", "candidates", "stop_reason", "message", "output", "response",
                            "response_body", "responseBody", "body"})
              .key.empty();
}

class RequestJoiner final : public Regrouper {
 public:
  explicit RequestJoiner(const ChatShape& shape) : shape_(shape) {}

  void add(Part part, std::deque<Part>& ready) override {
    // Only a file that starts with a page of an export is searched for more.
    may_be_export_ = may_be_export_ && add_pages(part, ready);
    if (!may_be_export_) add_request(std::move(part), ready);
  }

  void finish(std::deque<Part>& ready) override {
    if (std::optional<Part> last = std::exchange(last_, std::nullopt)) {
      std::optional<RequestFingerprint> request =
          held_.empty() ? std::nullopt : fingerprint_of(*last);
      take(std::move(*last), std::move(request), ready);
    }
    while (!by_start_.empty()) release(by_start_.begin()->second, ready);
  }

 private:
  using Key = std::uint64_t;
  using Serial = std::size_t;

  /// The kinds of key under which a later request can find an earlier one.
  enum class Mark : std::uint8_t {
    answered,         ///< Its history with its answer.
    unanswered,       ///< Its history, which is all that it has.
    history_alone,    ///< Its history, without an answer that may have been dropped or changed.
    named,            ///< The name under which the server keeps its history.
    call_in_answer,   ///< The id of the call in its answer, which outlasts the trimming of a
                      ///< history.
    call_in_history,  ///< That of the last call in its history, since its answer may have none.
    awaited,          ///< A point in its history whose own request has not come yet.
    labelled,  ///< Its history and its `id`, since it may be a whole chat that stopped short.
  };

  struct Held {
    Part part;
    Serial start = 0;  ///< Of its conversation's first request.
    std::size_t bytes = 0;
    std::vector<Key> keys = {};
    std::set<Key> awaited = {};
    std::vector<std::uint64_t> stray_replies = {};
    std::size_t inherited = 0;  ///< The length of the history of the request that it extends.
    bool may_be_a_retry = false;
    bool is_chain = false;  ///< Of requests that do not each hold the whole history.
  };

  struct Waiting {
    std::set<Serial> serials;
    bool has_gone_on = false;  ///< An equal request was answered or extended.
  };

  /// A request that is held, and how much of a later one's history it has.
  struct Match {
    std::optional<Serial> serial;
    std::size_t length = 0;
  };

  static Key key_of(Mark mark, RequestFingerprint::Hash hash, const RequestFingerprint& request) {
    // Chats of two models may well start alike, but hardly with one answer.
    const bool needs_model =
        mark == Mark::unanswered || mark == Mark::history_alone || mark == Mark::labelled;
    return absl::HashOf(mark, hash, needs_model ? request.model : 0,
                        mark == Mark::labelled ? request.chat_id : 0);
  }

  /// False if the part does not start with a page of an export.
  bool add_pages(const Part& part, std::deque<Part>& ready) {
    for (const json::Record& page : part.records) {
      std::vector<json::Record> records = split_export(page, shape_, parser_);
      if (records.empty() && &page == part.records.data()) return false;
      if (records.empty()) records.push_back(page);
      for (json::Record& record : records) {
        Part request{part.source, part.format, {}, part.file_context};
        request.records.push_back(std::move(record));
        add_request(std::move(request), ready);
      }
    }
    return true;
  }

  // The last part is kept back: its response may follow it, and a file's only part needs no work.
  void add_request(Part part, std::deque<Part>& ready) {
    if (bytes_tried_ > give_up_at_) {
      finish(ready);
      return ready.push_back(std::move(part));
    }
    std::optional<Part> last = std::exchange(last_, std::move(part));
    if (!last) return;
    std::optional<RequestFingerprint> request = fingerprint_of(*last);
    if (request && request->is_waiting && request->answers.empty()) take_response(*last, *request);
    take(std::move(*last), std::move(request), ready);
  }

  std::optional<RequestFingerprint> fingerprint_of(Part& part) {
    if (part.records.size() != 1) return std::nullopt;
    // Until requests join, each is likely a chat of its own, and will be read again.
    json::Record& record = part.records.front();
    if (!has_joined_ && !record.parsed && record.text.size() <= trial_bytes)
      std::ignore = parser_.parse_and_keep(record);
    return fingerprint_request(part.records, shape_, parser_);
  }

  /// Where requests never overlap, a response that stands alone is that of the request before it.
  void take_response(Part& part, RequestFingerprint& request) {
    overlaps_ = overlaps_ || unanswered_.value_or(request.history.back()) != request.history.back();
    unanswered_ = request.history.back();
    if (overlaps_ || !may_be_response(last_->records.front())) return;
    std::vector<json::Record> records = part.records;
    std::ranges::copy(last_->records, std::back_inserter(records));
    std::optional<RequestFingerprint> answered = fingerprint_request(records, shape_, parser_);
    if (!answered || answered->answers.empty()) return;
    part.records = std::move(records);
    request = std::move(*answered);
    last_.reset();
    unanswered_.reset();
  }

  void take(Part part, std::optional<RequestFingerprint> request, std::deque<Part>& ready) {
    if (request && comes_late(*request)) return note_join();
    Held held{std::move(part), next_serial_};
    held.bytes = held.part.bytes() + bytes_to_hold_a_part;
    bytes_tried_ += held.bytes;
    if (request) {
      request->named_history != 0 ? append_to_named(*request, held) : supersede(*request, held);
      mark(*request, held);
    }
    bytes_held_ += held.bytes;
    by_start_.emplace(held.start, next_serial_);
    held_.emplace(next_serial_++, std::move(held));
    const std::size_t most = has_joined_ ? most_held_bytes : trial_bytes;
    while (bytes_held_ > most) release(held_.begin()->first, ready);
    while (!by_start_.empty() && held_.at(by_start_.begin()->second).keys.empty())
      release(by_start_.begin()->second, ready);
  }

  /// Whether a request that is held already extends this one, as when the newest is listed first.
  [[nodiscard]] bool comes_late(const RequestFingerprint& request) const {
    return request.answers.size() == 1 && request.stray_replies.empty() &&
           find(Mark::awaited, request.answers.front(), request);
  }

  /// A request that names the last response holds only what is new, so both are kept.
  void append_to_named(RequestFingerprint& request, Held& held) {
    const auto serial = find(Mark::named, request.named_history, request);
    if (!serial) return;
    // One that failed may be sent again.
    if (request.history_name == 0) request.history_name = request.named_history;
    append_to(*serial, held);
  }

  void append_to(Serial serial, Held& held) {
    held.may_be_a_retry = false;
    Held earlier = remove(serial);
    std::ranges::move(held.part.records, std::back_inserter(earlier.part.records));
    held.part = std::move(earlier.part);
    held.bytes += earlier.bytes;
    held.is_chain = true;
    held.start = earlier.start;
    note_join();
  }

  void supersede(const RequestFingerprint& request, Held& held) {
    const Match match = find_earlier(request);
    held.may_be_a_retry = request.answers.empty() && (request.is_opening || match.serial);
    if (const auto caller = find_caller(request, match)) {
      held.inherited = request.history.size();
      return append_to(*caller, held);
    }
    if (!match.serial) return;
    const Held& earlier = held_.at(*match.serial);
    if (earlier.is_chain ||
        !holds_replies(held.part.records.front(), earlier.stray_replies, shape_, parser_))
      return;
    held.inherited = match.length;
    held.awaited = earlier.awaited;
    held.start = earlier.start;
    for (const Key key : earlier.keys) waiting_.at(key).has_gone_on = true;
    remove(*match.serial);
    note_join();
  }

  /// The request whose answer this one goes on from, if it lacks some of what came before that.
  [[nodiscard]] std::optional<Serial> find_caller(const RequestFingerprint& request,
                                                  const Match& match) const {
    if (request.call_in_history == 0) return std::nullopt;
    auto caller = find(Mark::call_in_answer, request.call_in_history, request);
    if (!caller) caller = find(Mark::call_in_history, request.call_in_history, request);
    const bool is_whole = match.serial && !held_.at(*match.serial).is_chain &&
                          (match.serial == caller || match.length >= request.turn_ends.back());
    return is_whole ? std::nullopt : caller;
  }

  void note_join() {
    has_joined_ = true;
    give_up_at_ = bytes_tried_ + patience_bytes;
  }

  /// The request that this one extends, or sends again.
  [[nodiscard]] Match find_earlier(const RequestFingerprint& request) const {
    const Match extended =
        find_longest({Mark::answered, Mark::unanswered, Mark::labelled}, request);
    for (const Mark mark : {Mark::unanswered, Mark::history_alone}) {
      // Two equal chats each have their own earlier requests. A retry has none left.
      const auto twin = find(mark, request.history.back(), request);
      if (twin && held_.at(*twin).inherited > extended.length)
        return {twin, held_.at(*twin).inherited};
    }
    const Match changed = find_longest({Mark::history_alone}, request);
    return changed.length > extended.length ? changed : extended;
  }

  [[nodiscard]] Match find_longest(std::initializer_list<Mark> marks,
                                   const RequestFingerprint& request) const {
    for (std::size_t length = request.history.size(); length > 0; --length) {
      for (const Mark mark : marks) {
        if (length == request.history.size() && mark != Mark::answered) continue;
        if (const auto serial = find(mark, request.history[length - 1], request))
          return {serial, length};
      }
    }
    return {};
  }

  [[nodiscard]] std::optional<Serial> find(Mark mark, RequestFingerprint::Hash hash,
                                           const RequestFingerprint& request) const {
    const auto found = waiting_.find(key_of(mark, hash, request));
    if (found == waiting_.end()) return std::nullopt;
    return *found->second.serials.begin();
  }

  /// Lets later requests find this one, which is about to be held.
  void mark(RequestFingerprint& request, Held& held) {
    const Key unanswered = key_of(Mark::unanswered, request.history.back(), request);
    std::set<Key> keys;
    if (request.history_name != 0) keys.insert(key_of(Mark::named, request.history_name, request));
    if (request.call_in_answer != 0)
      keys.insert(key_of(Mark::call_in_answer, request.call_in_answer, request));
    if (request.call_in_history != 0 && held.inherited > 0)
      keys.insert(key_of(Mark::call_in_history, request.call_in_history, request));
    const bool is_request = request.chat_id == 0 || request.is_opening || held.inherited > 0;
    if (request.is_waiting && request.answers.empty())
      keys.insert(is_request ? unanswered
                             : key_of(Mark::labelled, request.history.back(), request));
    if (request.may_lose_answer)
      keys.insert(key_of(Mark::history_alone, request.history.back(), request));
    for (const auto answer : request.answers) keys.insert(key_of(Mark::answered, answer, request));
    if (!request.answers.empty()) keys.merge(awaited_keys(request, held));
    for (const Key key : keys) waiting_[key].serials.insert(next_serial_);
    held.keys.assign(keys.begin(), keys.end());
    held.stray_replies = std::move(request.stray_replies);

    if (request.answers.empty()) return;
    give_up_at_ = bytes_tried_ + patience_bytes;
    if (const auto failed = waiting_.find(unanswered); failed != waiting_.end())
      failed->second.has_gone_on = true;
  }

  static std::set<Key> awaited_keys(const RequestFingerprint& request, Held& held) {
    for (const std::size_t length : request.turn_ends) {
      if (length > held.inherited)
        held.awaited.insert(key_of(Mark::awaited, request.history[length - 1], request));
    }
    return held.awaited;
  }

  Held remove(Serial serial) {
    Held held = std::move(held_.extract(serial).mapped());
    bytes_held_ -= held.bytes;
    by_start_.erase(held.start);
    for (const Key key : held.keys) {
      std::set<Serial>& serials = waiting_.at(key).serials;
      serials.erase(serial);
      if (serials.empty()) waiting_.erase(key);
    }
    return held;
  }

  void release(Serial serial, std::deque<Part>& ready) {
    const Held& last = held_.at(serial);
    const bool was_retried =
        last.may_be_a_retry && last.stray_replies.empty() &&
        std::ranges::any_of(last.keys, [&](Key key) { return waiting_.at(key).has_gone_on; });
    Held held = remove(serial);
    if (!was_retried) ready.push_back(std::move(held.part));
  }

  const ChatShape& shape_;
  json::Parser parser_;
  std::optional<Part> last_;
  std::optional<RequestFingerprint::Hash> unanswered_;  ///< The request whose response is due.
  bool overlaps_ = false;
  bool may_be_export_ = true;
  std::size_t bytes_tried_ = 0;
  std::size_t give_up_at_ = trial_bytes;
  bool has_joined_ = false;

  std::map<Serial, Held> held_;  ///< In the order of each conversation's last request.
  std::map<Serial, Serial> by_start_;
  std::unordered_map<Key, Waiting> waiting_;
  Serial next_serial_ = 0;
  std::size_t bytes_held_ = 0;
};

}  // namespace

std::unique_ptr<Regrouper> request_joiner(const ChatShape& shape) {
  return std::make_unique<RequestJoiner>(shape);
}

}  // namespace beamcheck
