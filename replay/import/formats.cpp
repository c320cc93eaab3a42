#include "replay/import/formats.hpp"

#include "replay/import/lists.hpp"
#include "replay/transcript/action.hpp"
#include "replay/transcript/levels.hpp"

namespace beamcheck {

std::optional<LogFormat> recognise(json::Element record) {
  const auto has = [&](std::string_view key) { return member(record, key).has_value(); };
  if (has("steps") || has("levels") || has("puzzle")) return LogFormat::native;
  if (looks_like_level(record)) return LogFormat::levels;
  // A call with its reply is no step: as one, the reply would pass unchecked.
  if (has("response")) return LogFormat::native;
  if (has("action") || has("expect")) return LogFormat::actions;
  const auto type = member(record, "type");
  if (type && (has("row") || game_with_action(lowercase(as_text(*type).value_or("")))))
    return LogFormat::actions;
  return std::nullopt;
}

std::unique_ptr<Importer> importer_for(LogFormat format) {
  switch (format) {
    case LogFormat::native: break;
    case LogFormat::actions: return action_list_importer();
    case LogFormat::levels: return level_list_importer();
  }
  return nullptr;
}

}  // namespace beamcheck
