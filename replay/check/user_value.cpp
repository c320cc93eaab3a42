#include "replay/check/user_value.hpp"

#include <nlohmann/json.hpp>

namespace beamcheck {
namespace {

void make_portable(json::Document& value) {
  if (value.is_structured()) {
    for (json::Document& item : value) make_portable(item);
  } else if (value.is_binary()) {
    const std::string spelling = json::write(value);
    if (json::Document::accept(spelling)) return;
    value = spelling.starts_with('"') ? spelling.substr(1, spelling.size() - 2) : spelling;
  }
}

}  // namespace

json::Document user_value(std::string_view text) {
  json::Document value = json::read_verbatim(text);
  make_portable(value);
  return value;
}

}  // namespace beamcheck
