#include "beamcheck/reflection/edgework.hpp"

#include <fmt/format.h>

#include <initializer_list>

#include "engine/reflection/edgework_words.hpp"
#include "engine/reflection/pasted_text.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {
namespace {

/// For a serial number or an indicator. Says what is wrong with it, if anything.
std::optional<std::string> respell_label(std::string& label, std::string_view what) {
  std::string usual = in_capitals(trimmed(label));
  if (usual.empty() || !std::ranges::all_of(usual, is_capital_or_digit)) {
    return fmt::format("the {} {} must be letters and digits", what, describe_text(label));
  }
  label = std::move(usual);
  return std::nullopt;
}

std::optional<std::string> respell_plate(std::vector<std::string>& plate) {
  std::erase_if(plate, [](const std::string& port) { return port_key(port) == "EMPTY"; });
  for (std::string& port : plate) {
    const std::string_view given = trimmed(port);
    if (port_key(given).empty() || !std::ranges::all_of(given, is_printable_ascii)) {
      return fmt::format("{} is not the name of a port", describe_text(port));
    }
    const std::optional<std::string_view> usual = standard_port(given);
    port = usual ? std::string(*usual) : in_capitals(given);
  }
  return std::nullopt;
}

}  // namespace

tl::expected<Edgework, std::string> checked(Edgework edgework) {
  if (trimmed(edgework.serial).empty()) {
    return tl::unexpected<std::string>("the edgework has no serial number, such as AB3DE7");
  }
  if (auto fault = respell_label(edgework.serial, "serial number")) return tl::unexpected(*fault);
  if (edgework.d_holders < 0 || edgework.aa_holders < 0) {
    return tl::unexpected(fmt::format("the edgework has a negative number of {} holders",
                                      edgework.d_holders < 0 ? "D" : "AA"));
  }
  for (auto* const indicators : {&edgework.lit, &edgework.unlit}) {
    for (std::string& label : *indicators) {
      if (auto fault = respell_label(label, "indicator")) return tl::unexpected(*fault);
    }
  }
  for (std::vector<std::string>& plate : edgework.port_plates) {
    if (auto fault = respell_plate(plate)) return tl::unexpected(*fault);
  }
  return edgework;
}

bool mirrors_seed_code(const Edgework& edgework) {
  return std::ranges::count_if(edgework.serial, is_digit) > 2;
}

}  // namespace beamcheck::reflection
