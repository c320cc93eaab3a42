#pragma once

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "replay/games/game_spec.hpp"
#include "replay/games/members.hpp"
#include "replay/games/written_value.hpp"

// Each game lists the fields of its snapshot once. Reading, comparing, writing and suggesting a key
// all derive from that list, at compile time.

namespace beamcheck::fields {

/// `value_in` gives the truth, whose type is the one that a claim must have. It is a std::optional
/// where some steps lack the field.
template <class Getter>
struct Field {
  std::string_view name;
  Getter value_in;
  bool written = true;  ///< If not, it is compared and refreshed where claimed, but never added.
};
template <class Getter, class... Rest>
Field(const char*, Getter, Rest...) -> Field<Getter>;

using S = const Session&;

inline constexpr Field ok{"ok", [](S s) { return s.accepted(); }};
inline constexpr Field error{"error", [](S s) { return s.refusal(); }};
inline constexpr Field game_over{"gameOver", [](S s) { return s.over(); }};

template <class GameAction>
struct LegalActions {
  std::vector<GameAction> list;
};

template <class Game>
inline constexpr Field legal_actions{
    "legalActions",
    [](S s) {
      return LegalActions<typename Game::Action>{std::get<Game>(s.game()).legal_actions()};
    },
    false};

/// A shortcut for the commonest legal action, of which each reply lists a hundred. False only means
/// that the value must be read in full.
inline bool is_spelt_as_written(Element value, const laser::Action& action) {
  const simdjson::dom::object object = read_object(value);
  if (action.type != laser::Action::Type::place || object.size() != 4) return false;
  auto next = object.begin();
  const auto next_is = [&](std::string_view key, auto is_right) {
    const auto [found_key, found] = *next;
    ++next;
    return same_text(found_key, key) && is_right(found);
  };
  const auto text = [](std::string_view wanted) {
    return [=](Element found) { return same_text(as_text(found).value_or(""), wanted); };
  };
  const auto number = [](int wanted) {
    return [=](Element found) { return as_integer(found) == wanted; };
  };
  const char mirror = static_cast<char>(action.mirror);
  return next_is("type", text("place")) && next_is("row", number(action.at.row)) &&
         next_is("col", number(action.at.col)) && next_is("orientation", text({&mirror, 1}));
}
inline bool is_spelt_as_written(Element /*value*/, const reflection::Action& /*action*/) {
  return false;
}

/// One claim. `is` compares it with a true value, and throws ReadError if it is not of that type.
struct ClaimedValue {
  Element value;
  const GameSpec& spec;

  [[nodiscard]] bool is(bool truth) const { return read_flag(value) == truth; }
  [[nodiscard]] bool is(int truth) const { return read_integer(value) == truth; }
  [[nodiscard]] bool is(Position truth) const { return read_pair(value) == truth; }
  [[nodiscard]] bool is(std::string_view truth) const { return same_text(read_text(value), truth); }

  template <class Named>
  requires requires(Named truth) { name(truth); }
  [[nodiscard]] bool is(Named truth) const { return is(std::string_view(name(truth))); }

  [[nodiscard]] bool is(const Picture& truth) const {
    return is_list(truth.size().rows, [&](int row) { return row_of(truth, row); });
  }

  template <class Item>
  [[nodiscard]] bool is(const std::vector<Item>& truth) const {
    return is_list(static_cast<int>(truth.size()), [&](int index) { return truth[index]; });
  }

  /// Legal actions may be listed in any order, and more than once.
  template <class GameAction>
  [[nodiscard]] bool is(const LegalActions<GameAction>& truth) const {
    return lists_in_order(truth.list) || lists_in_any_order(truth.list);
  }

  /// Where there is no truth the claim is false, but its type is still checked.
  template <class Value>
  [[nodiscard]] bool is(const std::optional<Value>& truth) const {
    return is(truth.value_or(Value{})) && truth;
  }

  template <class ItemAt>
  [[nodiscard]] bool is_list(int count, ItemAt item_at) const {
    using Item = decltype(item_at(0));
    bool equal = true;
    int index = 0;
    for (const Element item : read_array(value)) {
      const Item truth = index < count ? item_at(index) : Item{};
      equal &= within(static_cast<std::size_t>(index++), [&] {
        return ClaimedValue{item, spec}.is(truth);
      });
    }
    return equal && index == count;
  }

  /// The usual case, which allocates nothing.
  template <class GameAction>
  [[nodiscard]] bool lists_in_order(const std::vector<GameAction>& truth) const {
    Notes unused;
    std::size_t index = 0;
    for (const Element item : read_array(value)) {
      if (index == truth.size() || !item.is_object()) return false;
      const GameAction& action = truth[index++];
      if (is_spelt_as_written(item, action)) continue;
      const Attempt read = within(index - 1, [&] { return spec.read_action({}, item, unused); });
      if (!read || std::get<GameAction>(*read) != action) return false;
    }
    return index == truth.size();
  }

  template <class GameAction>
  [[nodiscard]] bool lists_in_any_order(std::vector<GameAction> truth) const {
    Notes unused;
    const auto attempts = read_each(value, [&](Element item) {
      read_object(item);
      return spec.read_action({}, item, unused);
    });
    std::ranges::sort(truth);
    std::vector<bool> listed(truth.size());
    for (const Attempt& attempt : attempts) {
      if (!attempt) return false;
      const auto [found, end] =
          std::equal_range(truth.begin(), truth.end(), std::get<GameAction>(*attempt));
      if (found == end) return false;
      listed[found - truth.begin()] = true;
    }
    return std::find(listed.begin(), listed.end(), false) == listed.end();
  }
};

template <class Plain>
json::Document as_json(const Plain& value) {
  if constexpr (std::is_arithmetic_v<Plain>) {
    return value;
  } else if constexpr (requires { name(value); }) {
    return name(value);
  } else {
    return to_json(value);
  }
}

template <class Item>
json::Document as_json(const std::vector<Item>& items) {
  json::Document list = json::Document::array();
  for (const Item& item : items) list.push_back(as_json(item));
  return list;
}

template <class Value>
json::Document as_json(const std::optional<Value>& value) {
  return value ? as_json(*value) : json::Document();
}

template <class GameAction>
json::Document as_json(const LegalActions<GameAction>& actions) {
  return as_json(actions.list);
}

[[noreturn]] void unknown_field(std::string_view key, GameKind game);

/// The part of a GameSpec that follows from `list`, a tuple of Fields in written order.
template <const auto& list>
class SpecWithFields : public GameSpec {
 public:
  [[nodiscard]] std::span<const std::string_view> field_names() const final { return names; }

  [[nodiscard]] Comparison compare(Element object, const Session& session) const final {
    const auto claims = pick_members<names.size()>(
        read_object(object), [](std::size_t i) { return names[i]; },
        [&](std::string_view key) { unknown_field(key, session.kind()); });
    Comparison result;
    for_each([&](const auto& field, std::size_t index) {
      if (!claims[index]) return;
      const ClaimedValue claim{*claims[index], *this};
      const bool holds = within(field.name, [&] { return claim.is(field.value_in(session)); });
      result.claimed |= FieldSet{1} << index;
      result.wrong |= FieldSet{!holds} << index;
    });
    return result;
  }

  [[nodiscard, gnu::flatten]] std::optional<FieldSet> match(std::string_view claims,
                                                            const Session& session) const final {
    json::Matcher text(claims);
    FieldSet claimed = 0;
    bool holds = text.take("{");
    for_each([&](const auto& field, std::size_t index) {
      json::Matcher value = text;
      if (claimed != 0 && !value.take_spaced(",")) return;
      if (!value.take("\"") || !value.take(names[index]) || !value.take_spaced("\":")) return;
      holds = holds && take_value(value, field.value_in(session));
      claimed |= FieldSet{1} << index;
      text = value;
    });
    return holds && text.rest() == "}" ? std::optional(claimed) : std::nullopt;
  }

  [[nodiscard]] bool claim_holds(std::size_t wanted, Element value,
                                 const Session& session) const final {
    bool holds = false;
    for_each([&](const auto& field, std::size_t index) {
      if (index == wanted) holds = ClaimedValue{value, *this}.is(field.value_in(session));
    });
    return holds;
  }

  [[nodiscard]] json::Document snapshot(const Session& session) const final {
    json::Document out = json::Document::object();
    for_each([&](const auto& field, std::size_t /*index*/) {
      if (!field.written) return;
      json::Document value = as_json(field.value_in(session));
      if (!value.is_null()) out.emplace(field.name, std::move(value));
    });
    return out;
  }

  [[nodiscard]] json::Document field_value(const Session& session,
                                           std::string_view name) const final {
    json::Document value;
    for_each([&](const auto& field, std::size_t /*index*/) {
      if (field.name == name) value = as_json(field.value_in(session));
    });
    return value;
  }

 protected:
  ~SpecWithFields() = default;

 private:
  static constexpr auto names =
      std::apply([](const auto&... field) { return std::array{field.name...}; }, list);

  /// Calls `visit` with each field and its index.
  template <class Visit>
  static void for_each(Visit visit) {
    std::size_t index = 0;
    std::apply([&](const auto&... field) { (visit(field, index++), ...); }, list);
  }
};

}  // namespace beamcheck::fields
