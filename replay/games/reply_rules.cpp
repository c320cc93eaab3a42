#include "replay/games/reply_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/text/node.hpp"

namespace beamcheck {
namespace {

void note_unchecked(std::string_view field, std::string_view cause, Notes& notes) {
  notes.add(fmt::format(R"("{}" was not checked: {})", field, cause));
}

bool contradicts(const Reply::Field& field, bool may_be_filtered, const SetupCheck& check,
                 Notes& notes) {
  try {
    return !check.is_true(field.name, field.value);
  } catch (const ReadError& error) {
    // A server may spell it in a way of its own, but not in two ways.
    const auto before = check.first_shown ? (*check.first_shown)[field.name] : std::nullopt;
    if (before && !may_be_filtered && json::digest(*before) != json::digest(field.value))
      return true;
    note_unchecked(field.name, error.describe(), notes);
    return false;
  }
}

}  // namespace

bool is_fresh(const Reply& reply) {
  return !reply.refused && !reply.says_game_over() && reply.number("score").value_or(0) == 0 &&
         std::ranges::none_of(all_games,
                              [&](GameKind game) { return reply_rules(game).shows_play(reply); });
}

void SetupCheck::check_reply(const CallSummary& call, std::size_t index, ShownSetup& shown,
                             Notes& notes) const {
  if (call.reply == nullptr) return;
  const std::span setup_fields = reply_rules(game).setup_fields();
  for (const Reply::Field& field : call.reply->fields) {
    if (std::ranges::find(setup_fields, field.name) == setup_fields.end()) continue;
    if (!is_true) {
      note_unchecked(field.name, fmt::format("the reply's {} is not known", noun), notes);
    } else if (contradicts(field, !call.reply->has_observation && !call.reply->state, *this,
                           notes)) {
      shown.findings.push_back(
          {index, std::string(field.name),
           fmt::format("the reply on line {} contradicts the {} in play", call.line, noun)});
    }
  }
}

}  // namespace beamcheck
