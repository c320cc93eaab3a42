#pragma once

// Cases as native transcripts. They are spelt by hand, so that the kit needs no JSON library.

#include <string>
#include <string_view>

#include "beamcheck/fuzz.hpp"

namespace beamcheck::fuzz {

/// One field of the state after a step, or at the start.
struct Claim {
  std::size_t step = 0;
  std::string_view field;
  std::string json;
};

struct FalseClaim : Violation {
  FalseClaim(Claim made, std::string_view truth);
  Claim claim;
};

std::string json_string(std::string_view text);

std::string json_of(bool flag);
std::string json_of(int number);
std::string json_of(Position at);
std::string json_of(const Picture& picture);
std::string json_of(const laser::Action& action);
std::string json_of(const reflection::Action& action);

template <class Named>
requires requires(Named value) { name(value); }
std::string json_of(const Named& value) { return json_string(name(value)); }

template <class Item>
std::string json_of(const std::vector<Item>& items) {
  std::string list;
  for (const Item& item : items) list += (list.empty() ? "" : ", ") + json_of(item);
  return '[' + list + ']';
}

/// A violation, if there is one, goes under a key of its own.
std::string json_of(const LaserCase& run, std::string_view violation = {},
                    const std::optional<Claim>& claim = {});
std::string json_of(const ReflectionCase& run, std::string_view violation = {},
                    const std::optional<Claim>& claim = {});

}  // namespace beamcheck::fuzz
