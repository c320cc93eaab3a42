// Traces boards that are not packed, in groups of one kind of size.

#include "engine/laser/trace_many.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "engine/laser/flight.hpp"
#include "engine/laser/simd_tracer.hpp"
#include "engine/prefetch.hpp"

namespace beamcheck::laser {
namespace detail {

// Beams take their jumps in rounds, so that one's wait for memory is spent on the others, and the
// end of one costs no mispredicted branch.
void trace_group(std::span<const LineMasks<std::uint64_t>* const> boards, Beam* beams) {
  using LargeFlight = Flight<std::uint64_t>;
  std::array<LargeFlight, large_group> flights;
  std::array<LargeFlight*, large_group> flying{};
  for (std::size_t i = 0; i < boards.size(); ++i) {
    flights[i] = LargeFlight(*boards[i]);
    __builtin_prefetch(&flights[i].row());
    flying[i] = &flights[i];
  }
  bool along_row = true;
  for (std::size_t still = boards.size(); still > 0; along_row = !along_row) {
    for (LargeFlight* const flight : std::span(flying).first(std::exchange(still, 0))) {
      flying[still] = flight;
      still += along_row ? flight->jump_along_row() : flight->jump_along_column();
      __builtin_prefetch(along_row ? &flight->column() : &flight->row());
    }
  }
  for (std::size_t i = 0; i < boards.size(); ++i) beams[i] = flights[i].finish();
}

}  // namespace detail

namespace {

template <class Word>
constexpr std::size_t group_size =
    detail::LineMasks<Word>::is_large ? detail::large_group : detail::Pack<Word>::lanes;

/// Both arrays have room for a whole group.
template <class Word>
void trace_together(const detail::LineMasks<Word>** boards, std::size_t count, Beam* beams) {
  constexpr std::size_t fewest_together = 16;
  if (count < fewest_together) {
    for (std::size_t i = 0; i < count; ++i) beams[i] = detail::trace(*boards[i]);
  } else if constexpr (detail::LineMasks<Word>::is_large) {
    detail::trace_group({boards, count}, beams);
  } else {
    std::fill(boards + count, boards + group_size<Word>, boards[0]);
    const auto kernels = simd::kernels<Word>();
    detail::Pack<Word> pack;
    kernels.pack(boards, pack);
    kernels.trace(pack, pack, beams);
  }
}

/// Traces the boards whose masks are of this type, and counts them.
template <class Word>
std::size_t trace_kind(std::span<const Board> boards, std::span<Beam> beams) {
  using Masks = detail::LineMasks<Word>;
  std::array<const Masks*, group_size<Word>> group;
  std::array<std::size_t, group_size<Word>> places;
  std::array<Beam, group_size<Word>> traced;
  std::size_t total = 0;
  for (std::size_t next = 0, count = 0; next < boards.size(); total += std::exchange(count, 0)) {
    for (; count < group.size() && next < boards.size(); ++next) {
      if (next + group.size() < boards.size())
        prefetch(detail::Storage::of(boards[next + group.size()]));
      group[count] = std::get_if<Masks>(&detail::Storage::of(boards[next]));
      places[count] = next;
      count += group[count] != nullptr;
    }
    const bool is_in_order = count == group.size() && next - places[0] == count;
    trace_together(group.data(), count, is_in_order ? &beams[places[0]] : traced.data());
    for (std::size_t i = 0; !is_in_order && i < count; ++i) beams[places[i]] = traced[i];
  }
  return total;
}

}  // namespace

void trace(std::span<const Board> boards, std::span<Beam> beams) {
  if (boards.size() != beams.size()) throw std::invalid_argument("each board needs its own beam");
  // A block stays in the cache while each kind of size is picked from it.
  constexpr std::size_t block = 1024;
  for (std::size_t first = 0; first < boards.size(); first += block) {
    const std::size_t count = std::min(block, boards.size() - first);
    const auto some = boards.subspan(first, count);
    std::size_t traced = trace_kind<std::uint8_t>(some, beams.subspan(first));
    if (traced < count) traced += trace_kind<std::uint16_t>(some, beams.subspan(first));
    if (traced < count) trace_kind<std::uint64_t>(some, beams.subspan(first));
  }
}

}  // namespace beamcheck::laser
