// Traces boards that are not packed, in groups of one kind of size.

#include "engine/laser/trace_many.hpp"

#include <stdexcept>
#include <tuple>
#include <utility>

#include "engine/laser/flight.hpp"
#include "engine/laser/simd_tracer.hpp"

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

/// Boards of one kind of size, which wait until there are enough to trace together.
template <class Word>
class Queue {
 public:
  using Masks = detail::LineMasks<Word>;

  void push(const Masks& board, Beam& beam) {
    boards_[waiting_] = &board;
    beams_[waiting_] = &beam;
    if (++waiting_ == capacity) flush();
  }

  void flush() {
    const std::size_t count = std::exchange(waiting_, 0);
    if (count < fewest_together) {
      for (std::size_t i = 0; i < count; ++i) *beams_[i] = detail::trace(*boards_[i]);
      return;
    }
    if constexpr (Masks::is_large) {
      detail::trace_group({boards_.data(), count}, traced_.data());
    } else {
      std::fill(boards_.begin() + count, boards_.end(), boards_.front());
      const auto kernels = simd::kernels<Word>();
      detail::Pack<Word> pack;
      kernels.pack(boards_.data(), pack);
      kernels.trace(pack, pack, traced_.data());
    }
    for (std::size_t i = 0; i < count; ++i) *beams_[i] = traced_[i];
  }

 private:
  static constexpr std::size_t capacity =
      Masks::is_large ? detail::large_group : detail::Pack<Word>::lanes;
  static constexpr std::size_t fewest_together = 16;

  std::array<const Masks*, capacity> boards_;
  std::array<Beam*, capacity> beams_;
  std::array<Beam, capacity> traced_;
  std::size_t waiting_ = 0;
};

}  // namespace

void trace(std::span<const Board> boards, std::span<Beam> beams) {
  if (boards.size() != beams.size()) throw std::invalid_argument("each board needs its own beam");
  std::tuple<Queue<std::uint8_t>, Queue<std::uint16_t>, Queue<std::uint64_t>> queues;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const auto push = [&]<class Word>(const detail::LineMasks<Word>& masks) {
      std::get<Queue<Word>>(queues).push(masks, beams[i]);
    };
    std::visit(push, detail::Storage::of(boards[i]));
  }
  std::apply([](auto&... queue) { (queue.flush(), ...); }, queues);
}

}  // namespace beamcheck::laser
