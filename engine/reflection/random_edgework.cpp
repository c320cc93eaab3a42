#include <array>

#include "beamcheck/reflection/edgework.hpp"

namespace beamcheck::reflection {
namespace {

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

}  // namespace beamcheck::reflection
