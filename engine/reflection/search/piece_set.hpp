// Sets of pieces, as bits. The search never asks which piece a cell holds, only what the cell does
// to a beam, and each answer is one such set.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>

#include "beamcheck/reflection/icons.hpp"
#include "engine/optics/piece_rules.hpp"

namespace beamcheck::reflection::search {

/// Bit n stands for `Piece` n.
using PieceSet = unsigned;

/// What an open cell can hold: an icon, or nothing.
inline constexpr int filling_kinds = icon_kinds + 1;
inline constexpr PieceSet any_filling = (1U << filling_kinds) - 1;

/// A value for each filling, in the order of `Piece`.
template <class Value>
using PerFilling = std::array<Value, filling_kinds>;

constexpr PieceSet set_of(std::same_as<Piece> auto... pieces) {
  return ((1U << static_cast<int>(pieces)) | ...);
}

constexpr bool is_subset(PieceSet part, PieceSet whole) { return (part & ~whole) == 0; }

/// Calls `visit` with the index of each set bit, lowest first.
template <std::unsigned_integral Bits, std::invocable<int> Visit>
constexpr void for_each_bit(Bits bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// A value for each heading.
template <class Value>
struct PerHeading : std::array<Value, 4> {
  constexpr Value& operator[](Heading heading) { return this->data()[static_cast<int>(heading)]; }
  constexpr const Value& operator[](Heading heading) const {
    return this->data()[static_cast<int>(heading)];
  }
};

/// `sending[in][out]`: the pieces that a beam enters with one heading and leaves with the other.
inline constexpr auto sending = [] {
  PerHeading<PerHeading<PieceSet>> sets{};
  for (const PieceRule& rule : piece_rules) {
    for (const Heading in : all_headings) {
      if (const auto out = deflect(rule.piece, in)) sets[in][*out] |= set_of(rule.piece);
    }
  }
  return sets;
}();

constexpr PieceSet reversing(Heading in) { return sending[in][opposite(in)]; }

inline constexpr PieceSet absorbing = set_of(Piece::black_hole);

/// The ways on for a beam that is not turned back: straight first.
constexpr std::array<Heading, 3> ways_on(Heading in) {
  const int index = static_cast<int>(in);
  return {in, static_cast<Heading>(index ^ 1), static_cast<Heading>(index ^ 3)};
}

}  // namespace beamcheck::reflection::search
