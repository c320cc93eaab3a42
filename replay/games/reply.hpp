#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/games/action_list.hpp"
#include "replay/games/game_kind.hpp"
#include "replay/text/notes.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {

/// How one server's replies differ from the documented ones.
struct Dialect {
  std::map<std::string, std::string, std::less<>> pointers = {};  ///< JSON Pointers, by field.
  std::set<std::string, std::less<>> ignored = {};
  bool running_score = false;
  OptionNamer name_option = as_flag;

  [[nodiscard]] std::string option(std::string_view name, std::string_view value = {}) const {
    return name_option(name, value);
  }
};

/// A value in a reply: JSON, or a list that becomes JSON when it is used as such.
class ReplyValue {
 public:
  ReplyValue() = default;
  ReplyValue(Element value) : value_(value) {}
  ReplyValue(SharedActionList list) : list_(std::move(list)) {}

  operator Element() const { return list_ ? list_->element() : value_; }
  [[nodiscard]] const ActionList* list() const { return list_.get(); }

 private:
  Element value_;
  SharedActionList list_;
};

/// What one reply of the game's API says. Its values stay in the parser's memory.
struct Reply {
  struct Field {
    std::string_view name;  ///< One of `reply_fields`.
    ReplyValue value;
  };

  std::vector<Field> fields;  ///< A name comes twice if both the reply and its observation give it.
  std::optional<Element> state;
  std::uint64_t state_digest = 0;  ///< 0 without a state.
  bool has_observation = false;
  bool has_spec = false;  ///< Only an init's reply does.
  bool refused = false;
  bool is_cut = false;  ///< Some of it is missing, and `fields` has only what is whole.
  std::vector<std::string> notes;

  std::optional<Element> operator[](std::string_view name) const;
  /// Null if it is absent. Unlike `[]`, this parses nothing.
  [[nodiscard]] const ReplyValue* find(std::string_view name) const;
  [[nodiscard]] std::optional<int> number(std::string_view name) const;
  [[nodiscard]] std::optional<bool> flag(std::string_view name) const;
  [[nodiscard]] std::string_view text(std::string_view name) const;

  [[nodiscard]] bool says_game_over() const { return flag("gameOver") == true; }

  /// Whether it is certainly the game's reply. A bare `{"ok": false}` may be another program's.
  [[nodiscard]] bool is_full() const;

  /// A refusal that says nothing of the game, and so may be a proxy's or a tool's.
  [[nodiscard]] bool is_bare_refusal() const { return refused && fields.size() == 1 && !state; }

  /// The game whose setup it shows.
  [[nodiscard]] std::optional<GameKind> game() const;

  /// Equal replies share it, however they are spelt.
  [[nodiscard]] std::uint64_t digest() const;
};

/// What is looked for in a reply: the games' snapshot fields, and those that show a setup.
std::span<const std::string_view> reply_fields();

/// Where a reply was found.
enum class ReplySource : std::uint8_t {
  server,  ///< It is the server's own text.
  tool,    ///< It may have been cut short, or filtered down to its observation.
};

/// None if the value has none of a reply's keys. Throws ReadError for a key given twice.
std::optional<Reply> read_reply(Element value, const Dialect& dialect, ReplySource source);
std::optional<Reply> read_reply(const Abridged& value, const Dialect& dialect, ReplySource source);

/// Whether the value tells of a failure and nothing more, as `{"error": "rate limited"}` does.
bool is_bare_error(Element value);

/// Whether a value was cut short, or holds a variable that the log does not resolve.
bool has_gap(Element value);

/// The snapshot fields that a value has keys for, within eight levels and however they are spelt.
std::vector<std::string_view> fields_within(Element value);

/// Whether a key beside a call or a message would be a claim or a setup in a transcript.
bool is_stray_claim(std::string_view key);

/// In how many cells two drawn boards differ, the beam aside. None if they differ in size.
std::optional<int> count_differing_cells(Element board, Element other);

/// The cells in which a drawn board differs from a game's pieces, likewise.
std::optional<std::vector<Position>> differing_cells(Element board, const Picture& pieces);

}  // namespace beamcheck
