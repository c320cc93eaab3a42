#include "beamcheck/reflection/edgework.hpp"

#include <fmt/core.h>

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
    return fmt::format("the {} {} must be letters and digits", what, excerpt(label));
  }
  label = std::move(usual);
  return std::nullopt;
}

std::optional<std::string> respell_plate(std::vector<std::string>& plate) {
  std::erase_if(plate, [](const std::string& port) { return port_key(port) == "EMPTY"; });
  for (std::string& port : plate) {
    const std::string_view given = trimmed(port);
    if (port_key(given).empty() || !std::ranges::all_of(given, is_printable_ascii)) {
      return fmt::format("{} is not the name of a port", excerpt(port));
    }
    const std::optional<std::string_view> usual = standard_port(given);
    port = usual ? std::string(*usual) : in_capitals(given);
  }
  return std::nullopt;
}

std::string random_serial(Random& random) {
  constexpr std::string_view either = "0123456789ABCDEFGHIJKLMNPQRSTUVWXZ";
  constexpr std::string_view digits = either.substr(0, 10);
  constexpr std::string_view letters = either.substr(10);
  std::string serial;
  for (const std::string_view choices : {either, either, digits, letters, letters, digits}) {
    serial += random.pick(choices);
  }
  return serial;
}

std::vector<std::string> random_plate(Random& random) {
  std::vector<std::string> plate;
  const auto add_some_of = [&](std::initializer_list<std::string_view> ports) {
    for (const std::string_view port : ports) {
      if (random.one_in(2)) plate.emplace_back(port);
    }
  };
  if (random.one_in(2)) {
    add_some_of({"Parallel", "Serial"});
  } else {
    add_some_of({"DVI", "PS2", "RJ45", "StereoRCA"});
  }
  return plate;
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

Edgework random_edgework(Random& random) {
  constexpr int widgets = 5;
  std::array labels{"SND", "CLR", "CAR", "IND", "FRQ", "SIG", "NSA", "MSA", "TRN", "BOB", "FRK"};
  random.shuffle(labels);

  Edgework edgework;
  edgework.serial = random_serial(random);
  for (int widget = 0; widget < widgets; ++widget) {
    switch (random.below(3)) {
      case 0: ++(random.one_in(2) ? edgework.d_holders : edgework.aa_holders); break;
      case 1:
        (random.one_in(2) ? edgework.lit : edgework.unlit).emplace_back(labels[widget]);
        break;
      default: edgework.port_plates.push_back(random_plate(random));
    }
  }
  return edgework;
}

bool mirrors_seed_code(const Edgework& edgework) {
  return std::ranges::count_if(edgework.serial, is_digit) > 2;
}

}  // namespace beamcheck::reflection
