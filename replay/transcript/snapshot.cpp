#include "replay/transcript/snapshot.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace beamcheck {
namespace {

using enum Field::Type;
using S = const Session&;

constexpr Field ok{"ok", flag, [](S s) { return s.step() > 0 ? Value(!s.refusal()) : Value(); }};
constexpr Field error{"error", text,
                      [](S s) { return s.refusal() ? Value(name(*s.refusal())) : Value(); }};
constexpr Field game_over{"gameOver", flag, [](S s) { return Value(s.over()); }};
constexpr Field legal_actions{"legalActions", actions, [](S s) { return Value(s.legal_actions()); },
                              false};

constexpr std::array laser_fields{
    ok,
    error,
    Field{"level", integer, [](S s) { return Value(s.laser().level()); }},
    Field{"phase", text, [](S s) { return Value(name(s.laser().phase())); }},
    Field{"edits", integer, [](S s) { return Value(s.laser().edits()); }},
    Field{"score", integer, [](S s) { return Value(s.laser().score()); }},
    game_over,
    Field{"beamEnd", text, [](S s) { return Value(name(s.laser().beam().end)); }},
    Field{"beamLength", integer, [](S s) { return Value(s.laser().beam().length); }},
    Field{"board", texts, [](S s) { return Value(s.laser().board().draw()); }},
    legal_actions,
};

}  // namespace

std::span<const Field> fields_of(GameKind /*game*/) { return laser_fields; }

bool is_snapshot_field(std::string_view key) {
  return std::ranges::any_of(all_games, [&](GameKind game) {
    return std::ranges::count(fields_of(game), key, &Field::name) > 0;
  });
}

json::Document to_json(const Value& value) {
  return std::visit(Overloaded{
                        [](std::monostate) { return json::Document(); },
                        [](const Picture& picture) { return to_json(picture); },
                        [](const std::vector<Action>& list) {
                          json::Document out = json::Document::array();
                          for (const Action& action : list) out.push_back(to_json(action));
                          return out;
                        },
                        [](const auto& plain) { return json::Document(plain); },
                    },
                    value);
}

json::Document snapshot(const Session& session) {
  json::Document out;
  for (const Field& field : fields_of(session.kind())) {
    if (!field.written) continue;
    json::Document value = to_json(field.value_in(session));
    if (!value.is_null()) out.emplace(field.name, std::move(value));
  }
  return out;
}

}  // namespace beamcheck
