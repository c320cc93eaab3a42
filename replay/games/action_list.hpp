#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "replay/games/session.hpp"

namespace beamcheck {

struct Dialect;

/// The `legalActions` of a reply of Laser Reflect, read straight from its text. They are nine
/// tenths of a reply, and are parsed as JSON only if something asks for that.
class ActionList {
 public:
  /// `text` and `parser` must outlive it.
  ActionList(std::vector<laser::Action> actions, std::string_view text, json::Parser& parser)
      : actions_(std::move(actions)), text_(text), parser_(parser) {}

  /// Whether these are the legal actions, in the engine's order. If not, the JSON must decide.
  [[nodiscard]] bool is_exactly_legal(const Session& session) const;

  [[nodiscard]] Element element() const;

 private:
  std::vector<laser::Action> actions_;
  std::string_view text_;
  json::Parser& parser_;
  mutable std::optional<json::Store> store_;
  mutable Element element_;
};

using SharedActionList = std::shared_ptr<const ActionList>;

/// A parsed text. If there are `legal_actions`, it has only a stand-in where they were.
struct Abridged {
  Element root;
  SharedActionList legal_actions = {};
};

/// Parses a text that has legal actions at `pointer`, spelt as beamcheck writes them. None if it
/// has not; then it must be parsed whole. The text must outlive the result.
std::optional<Abridged> parse_abridged(std::string_view text, std::string_view pointer,
                                       const Dialect& dialect, json::Store& store);

}  // namespace beamcheck
