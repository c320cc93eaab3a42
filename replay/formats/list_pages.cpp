#include "replay/formats/list_pages.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_map>

#include "replay/formats/messages.hpp"
#include "replay/reconstruct/conversation.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {
namespace {

using Items = std::span<const json::Node>;

std::optional<bool> is_newest_first_by_calls(Items items) {
  std::unordered_map<std::string_view, bool> met_as_result;
  for (const json::Node& item : items) {
    const bool is_result = item["type"].text().ends_with("_output") || item["tool_call_id"];
    std::vector<json::Node> ids{item.any_of({"call_id", "tool_call_id"})};
    for (const json::Node& call : item["tool_calls"].items()) ids.push_back(call["id"]);
    for (const json::Node& id : ids) {
      if (id.text().empty()) continue;
      const bool was_result = met_as_result.try_emplace(id.text(), is_result).first->second;
      if (was_result != is_result) return was_result;
    }
  }
  return std::nullopt;
}

std::optional<bool> is_newest_first_by_times(Items items) {
  const auto time = [](const json::Node& item) {
    const auto value = item.any_of({"created_at", "created"}).value();
    return value && value->is_number() ? value->get_double().value_unsafe() : 0;
  };
  const double first = time(items.front());
  const double last = time(items.back());
  return first == last || first == 0 || last == 0 ? std::nullopt : std::optional(first > last);
}

/// A chat opens with instructions or a request, rather than with data or the model's words.
int likeness_to_an_opening(const json::Node& item) {
  const std::string_view role = item["role"].text();
  if (role != "user") return is_system_role(role) ? 3 : 0;
  return whole_text(item["content"]).starts_with('{') ? 1 : 2;
}

bool is_newest_first(Items items) {
  if (const auto known = is_newest_first_by_calls(items)) return *known;
  if (const auto known = is_newest_first_by_times(items)) return *known;
  const int first = likeness_to_an_opening(items.front());
  const int last = likeness_to_an_opening(items.back());
  if (first == last && first > 0) {
    throw ReadError(
        "nothing in the list tells which end is the newest; save its items oldest first, as an "
        "array");
  }
  return last > first;
}

}  // namespace

bool is_list_page(const json::Node& value) {
  return value["object"].text() == "list" && value["data"].is_array();
}

void put_oldest_first(std::vector<json::Node>& items) {
  if (items.size() > 1 && is_newest_first(items)) std::ranges::reverse(items);
}

}  // namespace beamcheck
