// HTTP Archives, as browsers and proxies save them.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <set>

#include "replay/formats/api_call.hpp"
#include "replay/formats/attached_files.hpp"
#include "replay/formats/stretches.hpp"
#include "replay/reconstruct/call_order.hpp"
#include "replay/text/web.hpp"

namespace beamcheck {
namespace {

struct CapturedCall {
  Call call;
  json::Node response;
  std::string_view api;  ///< Its URL, up to `/init` or `/action`. Empty for an entry that is lost.
  std::optional<web::Time> time;
  std::string_view url = {};
  json::Node sent = {};                           ///< The holder of its request's body.
  std::optional<std::string_view> redirect = {};  ///< Where it was told to send that again.
  bool is_game_call = true;                       ///< If not, it is kept only for its redirect.
};

std::string_view without_last_segment(std::string_view path) {
  return path.substr(0, path.rfind('/'));
}

/// A URL without its query, and without a last slash.
std::string_view bare_url(std::string_view url) {
  url = url.substr(0, url.find_first_of("?#"));
  return url.ends_with('/') ? url.substr(0, url.size() - 1) : url;
}

/// The part of a URL that a redirect's target, which may be relative, is sure to share with it.
std::string_view path_of(std::string_view url) {
  url = bare_url(url);
  const std::size_t host = url.find("//");
  return host == url.npos ? url : url.substr(std::min(url.find('/', host + 2), url.size()));
}

std::string_view redirect_target(const json::Node& response) {
  if (const auto target = response["redirectURL"].text(); !target.empty()) return target;
  for (const json::Node& header : response["headers"].items()) {
    if (lowercase(header["name"].text()) == "location") return header["value"].text();
  }
  return {};
}

bool repeats_its_request(const json::Node& response) {
  const json::Node status = response["status"];
  const int code = status ? as_integer(*status.value()).value_or(0) : 0;
  return code == 307 || code == 308;
}

/// The file in which Playwright keeps a body.
std::string_view attachment_of(const std::optional<Element>& holder) {
  const auto name = holder ? member(*holder, "_file") : std::nullopt;
  return name ? as_text(*name).value_or("") : "";
}

/// A client sends the same body again after a 307 or a 308, and some captures do not repeat it.
void hand_on_redirected_bodies(std::vector<CapturedCall>& calls,
                               std::span<const std::size_t> order) {
  std::map<std::string_view, std::deque<json::Node>> waiting;  // By the target's path, if known.
  for (const std::size_t index : order) {
    CapturedCall& one = calls[index];
    if (one.api.empty() || one.call.kind == Call::Kind::init) continue;
    auto& to_here = waiting[path_of(one.url)];
    if (auto& bodies = to_here.empty() ? waiting[""] : to_here; !bodies.empty()) {
      if (one.sent["text"].text().empty() && attachment_of(one.sent.value()).empty())
        one.sent = bodies.front();
      bodies.pop_front();
    }
    if (one.redirect) waiting[path_of(*one.redirect)].push_back(one.sent);
  }
}

/// What is learnt in one stretch of a HAR, and holds for the rest.
struct HarTotals {
  std::set<std::string, std::less<>> game_apis;
  std::size_t others = 0;

  [[nodiscard]] Notes notes() const {
    Notes notes;
    if (others > 0) notes.add(fmt::format("entries skipped as other traffic: {}", others));
    return notes;
  }
};

class HarReader {
 public:
  HarReader(const ReadContext& context, const Stretch& stretch, HarTotals& totals)
      : context_(context), stretch_(stretch), store_(stretch.store), totals_(totals) {}

  CallLog read() {
    captured_.reserve(stretch_.records.size());
    for (; record_ < stretch_.records.size(); ++record_) add_record(stretch_.records[record_]);
    follow_redirects();
    fetch_attached_bodies();
    for (CapturedCall& captured : captured_) read_bodies(captured);
    drop_lookalikes();
    log_.notes = totals_.notes();
    check_clock();
    const std::vector<std::size_t> by_clock = order_by_clock();
    log_.calls.reserve(captured_.size());
    for (CapturedCall& captured : captured_) log_.calls.push_back(std::move(captured.call));
    put_in_order(log_, by_clock);
    return std::move(log_);
  }

 private:
  void add_record(const json::Record& record) {
    const std::size_t mark = store_.mark();
    const std::size_t kept = captured_.size();
    const auto root = store_.parse(record);
    if (!root) return add_unreadable(record.start.line, root.error());
    try {
      add_entries(json::Node(*root, record));
    } catch (const ReadError& error) {
      add_unreadable(record.start.line, error.describe(record));
    }
    if (captured_.size() == kept) store_.release(mark);
  }

  void add_entries(const json::Node& record) {
    if (!record["log"]) return add_entry(record);
    const json::Node entries = record.locate("log").locate("entries");
    if (!entries.is_array()) throw ReadError(R"(expected a HAR, with a list of "log.entries")");
    for (const json::Node& entry : entries.items()) {
      log_.must_stay_whole = true;
      add_entry(entry);
    }
  }

  void add_unreadable(std::size_t line, const std::string& problem) {
    CapturedCall lost;
    lost.call.line = line;
    lost.call.record = record_;
    lost.call.problem = problem;
    lost.time = captured_.empty() ? web::Time::min() : captured_.back().time;
    captured_.push_back(std::move(lost));
  }

  void add_entry(const json::Node& entry) {
    const json::Node url = entry["request"]["url"];
    if (!url.is_string()) throw ReadError(R"(expected a HAR entry, with a "request.url")");
    const std::string method = lowercase(entry["request"]["method"].text());
    const std::string_view path = bare_url(url.text());
    const std::string_view api = without_last_segment(path);

    Call call;
    call.line = entry.line();
    call.record = record_;
    const bool is_init = method == "get" && path.ends_with("/init");
    if (is_init) call.kind = Call::Kind::init;
    call.game = game_spelt(api.substr(api.rfind('/') + 1));
    const bool is_other_game = !call.game && without_last_segment(api).ends_with("/games");
    const bool is_game_call =
        !is_other_game && (is_init || (method == "post" && path.ends_with("/action")));
    std::optional<std::string_view> redirect;
    if (method == "post" && repeats_its_request(entry["response"]))
      redirect = redirect_target(entry["response"]);
    if (!is_game_call && !redirect) return count_as_other(call);
    log_.must_stay_whole = log_.must_stay_whole || !is_game_call;
    if (const auto agent = web::query_value(url.text(), "agent"); !agent.empty())
      call.agent = agent;
    const json::Node sent = entry["request"]["postData"];
    static_cast<void>(sent["text"]);  // A key given twice is reported here, with its entry.
    captured_.push_back({std::move(call), entry["response"], api,
                         web::parse_time(entry["startedDateTime"].text()), url.text(), sent,
                         redirect, is_game_call});
  }

  void count_as_other(const Call& call) {
    if (call.record >= stretch_.first_new) ++totals_.others;
  }

  template <class IsOther>
  void drop_others(IsOther is_other) {
    std::erase_if(captured_, [&](const CapturedCall& one) {
      if (is_other(one)) count_as_other(one.call);
      return is_other(one);
    });
  }

  void follow_redirects() {
    if (std::ranges::none_of(captured_, [](const auto& one) { return one.redirect.has_value(); }))
      return;
    hand_on_redirected_bodies(captured_, order_by_clock());
    drop_others(std::not_fn(&CapturedCall::is_game_call));
  }

  void fetch_attached_bodies() {
    for (const CapturedCall& captured : captured_) {
      attached_.want(attachment_of(captured.sent.value()));
      if (const auto& response = captured.response.value())
        attached_.want(attachment_of(member(*response, "content")));
    }
    attached_.fetch(context_.part);
  }

  void read_bodies(CapturedCall& captured) {
    Call& call = captured.call;
    if (captured.api.empty()) return;
    const json::Node& response = captured.response;
    try {
      read_api_call(
          response["status"], [&] { read_sent(captured); },
          [&] { return decode_response(response["content"]); }, context_.options.dialect, call);
    } catch (const ReadError& error) {
      call.problem = fmt::format("line {}: {}", call.line, error.what());
    }
    if (call.kind == Call::Kind::init && call.reply && call.reply->refused) {
      call.failed = true;
      call.skipped = fmt::format("line {}: an init that was refused was skipped", call.line);
    }
    const bool is_game = call.game || (call.move && call.move->game());
    if (is_game && !totals_.game_apis.contains(captured.api))
      totals_.game_apis.emplace(captured.api);
  }

  void read_sent(CapturedCall& captured) {
    Call& call = captured.call;
    if (call.kind == Call::Kind::init) return;
    const json::Node sent = decode(captured.sent, "request");
    call.state = json::digest(sent["state"]);
    call.move = Move::of(sent["action"].value());
    note_claims_beside(sent, call.notes);
  }

  std::optional<Abridged> decode_response(const json::Node& content) {
    const std::string_view text = content["text"].text();
    const bool is_plain = !text.empty() && !content["encoding"];
    const Dialect& dialect = context_.options.dialect;
    auto body = is_plain ? parse_abridged(text, "/legalActions", dialect, store_) : std::nullopt;
    return body ? std::move(body) : whole_body(decode(content, "response"));
  }

  json::Node decode(const json::Node& holder, std::string_view whose) {
    std::string_view text = holder["text"].text();
    const std::string_view file = text.empty() ? attachment_of(holder.value()) : "";
    if (!file.empty()) text = attached_.body(file);
    if (text.empty()) {
      throw ReadError(
          fmt::format("a game call lacks its {} body; save the HAR again, with content", whose));
    }
    std::optional<std::string> bytes;
    if (file.empty() && lowercase(holder["encoding"].text()) == "base64") {
      bytes = web::decode_base64(text);
      if (!bytes) throw ReadError(fmt::format("a game call's {} body is not valid base64", whose));
      text = *bytes;
    }
    auto body = store_.parse(text);
    if (body) body = store_.decode(*body);
    if (!body) throw ReadError(fmt::format("a game call's {} body is not JSON", whose));
    return {*body, holder.line()};
  }

  /// Other services have an `/init` or an `/action` too.
  void drop_lookalikes() {
    if (totals_.game_apis.empty()) return;
    drop_others([&](const CapturedCall& captured) {
      return !captured.api.empty() && !totals_.game_apis.contains(captured.api);
    });
  }

  [[nodiscard]] std::vector<std::size_t> order_by_clock() const {
    std::vector<std::size_t> order(captured_.size());
    std::iota(order.begin(), order.end(), 0);
    if (has_clock())
      std::ranges::stable_sort(order, {}, [&](std::size_t i) { return captured_[i].time; });
    return order;
  }

  [[nodiscard]] bool has_clock() const {
    return std::ranges::all_of(captured_,
                               [](const CapturedCall& one) { return one.time.has_value(); });
  }

  void check_clock() {
    if (!has_clock())
      return log_.notes.add(R"(a "startedDateTime" is not a time, so the file's order was kept)");
    if (std::ranges::is_sorted(captured_, {}, &CapturedCall::time)) return;
    // In a file that is out of order, a lost entry could belong to any run.
    const auto lost = std::ranges::find(captured_, "", &CapturedCall::api);
    if (lost != captured_.end()) log_.problem = lost->call.problem;
  }

  const ReadContext& context_;
  const Stretch& stretch_;
  json::Store& store_;
  HarTotals& totals_;
  std::size_t record_ = 0;  ///< The index of the one being read.
  std::vector<CapturedCall> captured_;
  AttachedFiles attached_;
  CallLog log_;
};

void read_har(const ReadContext& context) {
  HarTotals totals;
  const auto calls_in = [&](const Stretch& stretch) {
    return HarReader(context, stretch, totals).read();
  };
  if (read_in_stretches(context, calls_in)) return;
  Transcript transcript;
  transcript.notes = totals.notes();
  transcript.holds_no_game = true;
  transcript.problem =
      "line 1: this HAR holds no game: it has no moves: no GET of …/init and no POST to …/action";
  context.give(transcript);
}

MemberRole role_in_har_zip(std::string_view name) {
  // macOS zips each file's attributes under that file's name.
  const bool is_har = lowercase(name).ends_with(".har") && !name.starts_with("__MACOSX/");
  return is_har ? MemberRole::log : MemberRole::other;
}

Likeness recognise_har(const json::Node& record) {
  const auto has = [&](std::string_view pointer) {
    return record && record.value()->at_pointer(pointer).error() == simdjson::SUCCESS;
  };
  const bool is_entry =
      has("/request/url") && (has("/startedDateTime") || has("/response/content"));
  return is_entry || has("/log/entries") ? Likeness::strong : Likeness::none;
}

}  // namespace

const LogFormat har_format{.name = "har",
                           .title = "HAR",
                           .extensions = {".har", ".har.zip"},
                           .recognise = recognise_har,
                           .read = read_har,
                           .streams = true,
                           .role_of_member = role_in_har_zip};

}  // namespace beamcheck
