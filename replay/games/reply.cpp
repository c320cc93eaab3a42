#include "replay/games/reply.hpp"

#include <absl/hash/hash.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "replay/games/reply_rules.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/loose.hpp"
#include "replay/text/node.hpp"
#include "replay/text/spelling.hpp"

namespace beamcheck {
namespace {

/// Whether the API documents this field beside `observation`.
bool is_in_envelope(std::string_view field) {
  return is_one_of(field, {"ok", "score", "gameOver", "legalActions"});
}

bool is_refusal_code(Element value) {
  for (int code = 0; code <= static_cast<int>(last_refusal); ++code) {
    if (name(static_cast<Refusal>(code)) == as_text(value)) return true;
  }
  return false;
}

/// The index in `reply_fields`.
std::optional<std::size_t> reply_field_index(std::string_view key) {
  const std::span fields = reply_fields();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (same_text(key, fields[i])) return i;
  }
  return std::nullopt;
}

/// The field that a key was probably meant for, as `game_over` is for `gameOver`.
std::optional<std::string_view> field_resembling(std::string_view key) {
  if (key == "reason" || key == "spec") return {};
  for (const std::string_view name : reply_fields()) {
    constexpr std::size_t short_name = 5;
    if (edit_distance(key, name) <= (name.size() > short_name ? 1 : 0)) return name;
  }
  return {};
}

// The depth is bounded because each level of a nested result is asked in turn.
void collect_fields(Element value, std::vector<std::string_view>& fields, int depth_left = 8) {
  if (depth_left == 0) return;
  if (value.is_array()) {
    for (const Element item : read_array(value)) collect_fields(item, fields, depth_left - 1);
  } else if (value.is_object()) {
    for (const auto [key, item] : read_object(value)) {
      const auto field = field_spelt(key);
      if (field && std::ranges::count(fields, *field) == 0) fields.push_back(*field);
      collect_fields(item, fields, depth_left - 1);
    }
  }
}

char without_beam(char glyph) { return glyph == '*' ? '.' : glyph; }

class ReplyReader {
 public:
  ReplyReader(const Abridged& value, const Dialect& dialect, ReplySource source)
      : value_(value.root),
        legal_actions_(value.legal_actions),
        envelope_(value_, 0),
        dialect_(dialect),
        source_(source) {}

  std::optional<Reply> read() {
    if (!value_.is_object() && dialect_.pointers.empty()) return std::nullopt;
    const json::Node observation = envelope_["observation"];
    reply_.has_observation = observation.is_object();
    reads_all_ = source_ == ReplySource::tool && !observation;
    reply_.fields.reserve(reply_fields().size());
    read_envelope();
    read_observation(observation);
    read_pointers();
    if (reply_.fields.empty() && !reply_.state && !observation) return std::nullopt;
    read_refusal_code();
    reply_.refused = reply_.flag("ok") == false;
    std::erase_if(reply_.fields,
                  [&](const Reply::Field& field) { return dialect_.ignored.contains(field.name); });
    if (has_other_keys_) note_unread_keys();
    reply_.notes = notes_.list();
    return std::move(reply_);
  }

 private:
  bool is_whole(Element value) {
    const bool is_cut = source_ == ReplySource::tool && has_gap(value);
    reply_.is_cut = reply_.is_cut || is_cut;
    return !is_cut;
  }

  bool is_gap(std::string_view key) {
    const bool is_cut = source_ == ReplySource::tool && json::marks_a_gap(key);
    reply_.is_cut = reply_.is_cut || is_cut;
    return is_cut;
  }

  /// `seen` has a bit for each field that this object has given.
  void keep(std::size_t index, ReplyValue value, std::uint32_t& seen) {
    const std::string_view name = reply_fields()[index];
    if ((seen >> index & 1) != 0) given_twice(name);
    seen |= 1U << index;
    if (!dialect_.pointers.contains(name) && (value.list() != nullptr || is_whole(value)))
      reply_.fields.push_back({name, std::move(value)});
  }

  void read_envelope() {
    std::uint32_t seen = 0;
    envelope_.for_each_member([&](std::string_view key, const json::Node& member) {
      const auto index = reply_field_index(key);
      if (index && (is_in_envelope(key) || (reads_all_ && key != "error"))) {
        const bool is_abridged = legal_actions_ && key == "legalActions";
        keep(*index, is_abridged ? legal_actions_ : ReplyValue(*member.value()), seen);
        has_other_keys_ = has_other_keys_ || dialect_.pointers.contains(key);
      } else if (key == "state") {
        read_state(*member.value());
      } else if (key != "observation" && !is_gap(key)) {
        reply_.has_spec = reply_.has_spec || key == "spec";
        has_other_keys_ = true;
      }
    });
  }

  void read_state(Element state) {
    if (reply_.state) given_twice("state");
    if (!is_whole(state)) return;
    reply_.state = state;
    reply_.state_digest = json::digest(state);
  }

  void read_observation(const json::Node& observation) {
    if (observation && !observation.is_object()) {
      notes_.add(R"("observation" was not checked: it is not an object)");
    }
    std::uint32_t seen = 0;
    observation.for_each_member([&](std::string_view key, const json::Node& member) {
      if (const auto index = reply_field_index(key)) return keep(*index, *member.value(), seen);
      if (is_gap(key) || is_pointed_at(key)) return;
      notes_.add(fmt::format("{} in the observation was not checked", in_quotes(key)));
    });
  }

  void read_pointers() {
    for (const auto& [name, pointer] : dialect_.pointers) {
      Element found;
      if (value_.at_pointer(pointer).get(found) != simdjson::SUCCESS || found.is_null()) continue;
      const std::string_view field = reply_fields()[reply_field_index(name).value()];
      if (is_whole(found)) reply_.fields.push_back({field, found});
    }
  }

  /// The API documents no `error`, so one in a server's own words is no claim.
  void read_refusal_code() {
    if (!has_other_keys_ || dialect_.pointers.contains("error")) return;
    const auto error = envelope_["error"].value();
    if (error && is_refusal_code(*error)) reply_.fields.push_back({"error", *error});
  }

  [[nodiscard]] bool is_pointed_at(std::string_view key) const {
    if (dialect_.pointers.empty()) return false;
    const std::string step = absl::StrReplaceAll(std::string(key), {{"~", "~0"}, {"/", "~1"}});
    return std::ranges::any_of(dialect_.pointers, [&](const auto& field) {
      return contains(field.second + '/', '/' + step + '/');
    });
  }

  void note_unread_keys() {
    envelope_.for_each_member([&](std::string_view key, const json::Node& member) {
      if (key == "state" || key == "observation") return;
      if (reply_field_index(key)) return note_if_unread(key, *member.value());
      note_if_misspelt(key);
      note_fields_within(key, *member.value());
    });
  }

  void note_if_unread(std::string_view field, Element value) {
    const ReplyValue* const read = reply_.find(field);
    const bool was_read =
        read != nullptr && (is_in_envelope(field) || json::digest(*read) == json::digest(value));
    if (was_read || dialect_.ignored.contains(field) || !is_whole(value)) return;
    notes_.add(fmt::format(R"("{}" was not checked: it lies outside the observation; try {})",
                           field, dialect_.option("field", fmt::format("{0}=/{0}", field))));
  }

  void note_if_misspelt(std::string_view key) {
    const auto meant = is_pointed_at(key) ? std::nullopt : field_resembling(key);
    if (!meant || dialect_.ignored.contains(*meant)) return;
    notes_.add(fmt::format("{} was not checked; try {}", in_quotes(key),
                           dialect_.option("field", fmt::format("{}=/{}", *meant, key))));
  }

  void note_fields_within(std::string_view key, Element value) {
    std::vector<std::string_view> fields = fields_within(value);
    std::erase_if(fields, [&](std::string_view field) {
      return dialect_.pointers.contains(field) || dialect_.ignored.contains(field);
    });
    if (fields.empty()) return;
    notes_.add(fmt::format("{} was not checked, though it holds {}; {} says where a field lies",
                           in_quotes(key), fmt::join(fields, ", "), dialect_.option("field")));
  }

  Element value_;
  const SharedActionList& legal_actions_;
  json::Node envelope_;
  const Dialect& dialect_;
  ReplySource source_;
  bool reads_all_ = false;  ///< With no observation, a filter may have put any field at the top.
  bool has_other_keys_ = false;
  Reply reply_;
  Notes notes_;
};

}  // namespace

std::optional<Element> Reply::operator[](std::string_view name) const {
  const ReplyValue* const value = find(name);
  return value != nullptr ? std::optional<Element>(*value) : std::nullopt;
}

const ReplyValue* Reply::find(std::string_view name) const {
  for (const Field& field : fields) {
    if (same_text(field.name, name)) return &field.value;
  }
  return nullptr;
}

std::optional<int> Reply::number(std::string_view name) const {
  const auto value = (*this)[name];
  return value ? as_integer(*value) : std::nullopt;
}

std::optional<bool> Reply::flag(std::string_view name) const {
  const auto value = (*this)[name];
  return value && value->is_bool() ? std::optional(read_flag(*value)) : std::nullopt;
}

std::string_view Reply::text(std::string_view name) const {
  const auto value = (*this)[name];
  return value ? as_text(*value).value_or("") : "";
}

bool Reply::is_full() const {
  if (fields.empty()) return false;
  if (has_observation) return true;
  const auto has_list = [&](std::string_view name) {
    const ReplyValue* const value = find(name);
    return value != nullptr && (value->list() != nullptr || Element(*value).is_array());
  };
  const bool is_particular = flag("gameOver") || has_list("legalActions") || has_list("board") ||
                             !text("beamEnd").empty() || has_list("wrongEdges") || (*this)["error"];
  if (is_particular) return fields.size() > 1 || state;
  return state && (number("score") || (is_cut && flag("ok")));
}

std::optional<GameKind> Reply::game() const {
  for (const GameKind kind : all_games) {
    if ((*this)[reply_rules(kind).setup_fields().front()]) return kind;
  }
  return std::nullopt;
}

std::uint64_t Reply::digest() const {
  std::uint64_t hash = state_digest;
  for (const auto& [name, value] : fields) hash += absl::HashOf(name, json::digest(value));
  return hash;
}

std::span<const std::string_view> reply_fields() {
  static const auto names = [] {
    std::vector<std::string_view> all;
    for (const GameKind game : all_games) {
      for (const std::string_view field : field_names(game)) {
        if (std::ranges::count(all, field) == 0) all.push_back(field);
      }
    }
    for (const GameKind game : all_games) {
      std::ranges::copy(reply_rules(game).setup_fields(), std::back_inserter(all));
    }
    return all;
  }();
  return names;
}

std::optional<Reply> read_reply(Element value, const Dialect& dialect, ReplySource source) {
  return read_reply(Abridged{value}, dialect, source);
}

std::optional<Reply> read_reply(const Abridged& value, const Dialect& dialect, ReplySource source) {
  return ReplyReader(value, dialect, source).read();
}

bool is_bare_error(Element value) {
  const json::Node node(value, 0);
  const auto error = node["error"].value();
  bool is_bare = error && (!error->is_bool() || read_flag(*error));
  node.for_each_member([&](std::string_view key, const json::Node& member) {
    is_bare = is_bare && (key == "error" || !(member.is_object() || member.is_array()));
  });
  return is_bare;
}

bool has_gap(Element value) {
  // Most values hold no others, and are not worth a call.
  const auto is_or_has_gap = [](Element item) {
    if (const auto text = as_text(item)) return json::marks_a_gap(*text);
    return (item.is_array() || item.is_object()) && has_gap(item);
  };
  if (value.is_array()) {
    for (const Element item : read_array(value)) {
      if (is_or_has_gap(item)) return true;
    }
    return false;
  }
  if (!value.is_object()) return is_or_has_gap(value);
  for (const auto [key, item] : read_object(value)) {
    if (json::marks_a_gap(key) || is_or_has_gap(item)) return true;
  }
  return false;
}

std::vector<std::string_view> fields_within(Element value) {
  std::vector<std::string_view> fields;
  collect_fields(value, fields);
  return fields;
}

bool is_stray_claim(std::string_view key) {
  return field_spelt(key) || reply_field_index(key) ||
         is_one_of(key, {"start", "steps", "expect", "final", "findings", "levels", "puzzle"});
}

std::optional<int> count_differing_cells(Element board, Element other) {
  if (!board.is_array() || !other.is_array()) return std::nullopt;
  const simdjson::dom::array rows = read_array(board);
  const simdjson::dom::array other_rows = read_array(other);
  if (rows.size() != other_rows.size()) return std::nullopt;
  int apart = 0;
  auto next = other_rows.begin();
  for (const Element item : rows) {
    const auto row = as_text(item);
    const auto other_row = as_text(*next);
    ++next;
    if (!row || !other_row || row->size() != other_row->size()) return std::nullopt;
    for (std::size_t col = 0; col < row->size(); ++col) {
      apart += without_beam((*row)[col]) == without_beam((*other_row)[col]) ? 0 : 1;
    }
  }
  return apart;
}

std::optional<std::vector<Position>> differing_cells(Element board, const Picture& pieces) {
  const auto [rows, cols] = pieces.size();
  if (!board.is_array() || std::cmp_not_equal(read_array(board).size(), rows)) return std::nullopt;
  std::vector<Position> cells;
  int row = 0;
  for (const Element item : read_array(board)) {
    const std::string_view glyphs = as_text(item).value_or("");
    if (std::ssize(glyphs) != cols) return std::nullopt;
    for (int col = 0; col < cols; ++col) {
      if (without_beam(glyphs[col]) != pieces[{row, col}]) cells.push_back({row, col});
    }
    ++row;
  }
  return cells;
}

}  // namespace beamcheck
