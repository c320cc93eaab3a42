#include "replay/games/action_list.hpp"

#include "engine/laser/edits.hpp"
#include "replay/games/laser/written_action.hpp"
#include "replay/games/reply.hpp"
#include "replay/text/abridge.hpp"

namespace beamcheck {
namespace {

/// Empty if anything is spelt in another way.
[[gnu::flatten]] std::vector<laser::Action> take_actions(json::Matcher& list) {
  constexpr std::size_t usual_count = 128;
  json::Matcher text = list;  // A copy can stay in registers.
  if (!text.take("[")) return {};
  std::vector<laser::Action> actions;
  actions.reserve(usual_count);
  do {
    if (!take_action(text, actions.emplace_back())) return {};
  } while (text.take_spaced(","));
  if (!text.take("]")) return {};
  list = text;
  return actions;
}

}  // namespace

bool ActionList::is_exactly_legal(const Session& session) const {
  if (session.kind() != GameKind::laser_reflect) return false;
  const laser::Game& game = session.laser();
  if (game.phase() != laser::Phase::playing) return actions_ == game.legal_actions();
  // The long list is compared as it is made, since storing it would cost as much again.
  auto next = actions_.begin();
  bool is_same = true;
  for_each_legal_edit(game.board(), [&](const laser::Action& edit) {
    is_same = is_same && next != actions_.end() && *next++ == edit;
  });
  return is_same && next == actions_.end();
}

Element ActionList::element() const {
  if (!store_) element_ = store_.emplace(parser_).parse(text_).value();
  return element_;
}

std::optional<Abridged> parse_abridged(std::string_view text, std::string_view pointer,
                                       const Dialect& dialect, json::Store& store) {
  constexpr std::size_t shortest_worth_it = 1024;
  if (text.size() < shortest_worth_it || text.size() > json::max_record_bytes) return std::nullopt;
  if (!dialect.pointers.empty()) return std::nullopt;  // One could lead into the list.
  const auto start = json::find_member(text, "legalActions");
  if (!start) return std::nullopt;
  json::Matcher end = *start;
  std::vector<laser::Action> actions = take_actions(end);
  const std::string_view list = end.taken_since(*start);
  const auto rest = actions.empty() ? std::nullopt : json::abridge(text, list);
  if (!rest) return std::nullopt;

  const std::size_t mark = store.mark();
  if (const auto root = store.parse(*rest); root && json::has_stand_in_at(*root, pointer))
    return Abridged{*root, std::make_shared<ActionList>(std::move(actions), list, store.parser())};
  store.release(mark);
  return std::nullopt;
}

}  // namespace beamcheck
