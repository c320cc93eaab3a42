#include "beamcheck/laser/packed_boards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <optional>
#include <stdexcept>
#include <utility>

#include "engine/laser/flight.hpp"
#include "engine/laser/frame.hpp"
#include "engine/laser/simd_tracer.hpp"
#include "engine/laser/trace_many.hpp"
#include "engine/require.hpp"
#include "engine/wording.hpp"

namespace beamcheck::laser {
namespace {

using detail::Canvas;
using detail::LineMasks;
using detail::Pack;
using LargeBoards = std::vector<LineMasks<std::uint64_t>>;

/// One board's place, in a pack or by itself. Calling it with a field gives this board's value.
template <class Holder>
struct Slot {
  Holder& masks;
  std::size_t lane = 0;

  auto& operator()(auto& field) const {
    if constexpr (std::is_integral_v<std::remove_reference_t<decltype(field)>>) {
      return field;
    } else {
      return field[lane];
    }
  }
};

template <class Word>
Slot<Pack<Word>> slot_of(std::vector<Pack<Word>>& packs, std::size_t index) {
  return {packs[index / Pack<Word>::lanes], index % Pack<Word>::lanes};
}

Slot<LineMasks<std::uint64_t>> slot_of(LargeBoards& boards, std::size_t index) {
  return {boards[index]};
}

template <class Word>
void make_room(std::vector<Pack<Word>>& packs, std::size_t count, Size /*frame*/) {
  packs.resize((count + Pack<Word>::lanes - 1) / Pack<Word>::lanes);
}

void make_room(LargeBoards& boards, std::size_t count, Size frame) {
  boards.resize(count);
  for (auto& board : boards) board.lines.resize(2 * std::max(frame.rows, frame.cols));
}

/// The board's masks may be narrower than the slot's.
void copy_into(auto slot, const auto& board) {
  const auto copy = [&](auto& field, auto number) {
    slot(field) = static_cast<std::remove_reference_t<decltype(slot(field))>>(number);
  };
  const auto copy_spot = [&](auto& field, auto spot) {
    copy(field.row, spot.row);
    copy(field.col, spot.col);
  };
  const auto copy_lines = [&](auto* to, const auto* from, int count, int cells) {
    for (int i = 0; i < count; ++i) {
      const auto line = detail::walled<std::uint64_t>(from[i], cells);
      copy(to[i].slashes, line.slashes);
      copy(to[i].backslashes, line.backslashes);
    }
  };
  auto& [outline, lines] = slot.masks;
  copy_spot(outline.size, board.outline.size);
  copy_spot(outline.source, board.outline.source);
  copy_spot(outline.target, board.outline.target);
  copy(outline.backwards, board.outline.backwards);
  copy(outline.transposed, board.outline.transposed);
  const auto [rows, cols] = board.outline.size;
  copy_lines(&lines[0], &board.lines[0], rows, cols);
  copy_lines(&lines[detail::first_column(lines)], &board.lines[detail::first_column(board.lines)],
             cols, rows);
}

void set_in(auto slot, Position on_board, Cell cell) {
  auto& [outline, lines] = slot.masks;
  const auto [row, col] = detail::oriented(on_board, slot(outline.transposed));
  auto& across = lines[row];
  auto& down = lines[detail::first_column(lines) + col];
  detail::put(slot(across.slashes), slot(across.backslashes), col, cell);
  detail::put(slot(down.slashes), slot(down.backslashes), row, cell);
}

template <class Word>
void flip_all(std::vector<Pack<Word>>& packs, const detail::Flip* flips) {
  const auto kernels = simd::kernels<Word>();
  for (Pack<Word>& pack : packs) kernels.flip(pack, std::exchange(flips, flips + pack.lanes));
}

void flip_all(LargeBoards& boards, const detail::Flip* flip) {
  for (auto& [outline, lines] : boards) {
    const auto flip_in = [bits = flip->bits](detail::Line<std::uint64_t>& line, int offset) {
      line.slashes ^= std::uint64_t{bits.slashes} << offset;
      line.backslashes ^= std::uint64_t{bits.backslashes} << offset;
    };
    const auto [row, col] = detail::oriented({flip->row, flip->col}, outline.transposed);
    flip_in(lines[row], col);
    flip_in(lines[detail::first_column(lines) + col], row);
    ++flip;
  }
}

template <class Word>
void trace_all(const std::vector<Pack<Word>>& packs, std::span<Beam> beams, Size frame,
               const Canvas& canvas) {
  constexpr std::size_t lanes = Pack<Word>::lanes;
  const auto kernels = simd::kernels<Word>();
  std::optional<simd::Stencil<Word>> stencil;
  if (canvas.bytes != nullptr) stencil.emplace(frame, canvas);
  std::array<Beam, lanes> last_beams;  // The last pack's spare lanes have no place in `beams`.
  for (std::size_t first = 0; first < beams.size(); first += lanes) {
    const Pack<Word>& pack = packs[first / lanes];
    const Pack<Word>& next = *std::min(&pack + 1, &packs.back());
    const std::size_t count = std::min(lanes, beams.size() - first);
    Beam* const out = count == lanes ? &beams[first] : last_beams.data();
    if (stencil) {
      simd::LitRows<Word> lit;
      kernels.trace_and_light(pack, next, out, lit);
      kernels.draw(lit, count, *stencil, canvas.from(first));
    } else {
      kernels.trace(pack, next, out);
    }
    if (count < lanes) std::copy_n(last_beams.begin(), count, &beams[first]);
  }
}

void trace_all(const LargeBoards& boards, std::span<Beam> beams, Size /*frame*/,
               const Canvas& canvas) {
  for (std::size_t first = 0; first < boards.size(); first += detail::large_group) {
    const std::size_t count = std::min(detail::large_group, boards.size() - first);
    std::array<const LineMasks<std::uint64_t>*, detail::large_group> group{};
    for (std::size_t i = 0; i < count; ++i) group[i] = &boards[first + i];
    detail::trace_group({group.data(), count}, &beams[first]);
    for (std::size_t i = 0; canvas.bytes != nullptr && i < count; ++i) {
      std::uint8_t* const cells = canvas.from(first + i).prepare();
      detail::for_each_lit(*group[i], canvas.row_stride, [cells](int at) { cells[at] |= 1; });
    }
  }
}

}  // namespace

PackedBoards::PackedBoards(std::size_t count, Size frame) : size_(count), frame_(frame) {
  detail::fit(packs_, frame);
  std::visit([&](auto& packs) { make_room(packs, count, frame); }, packs_);
}

PackedBoards::PackedBoards(std::span<const Board> boards)
    : PackedBoards(boards.size(), frame_of(boards)) {
  for (std::size_t i = 0; i < size_; ++i) assign(i, boards[i]);
}

void PackedBoards::set(std::size_t index, Position at, Cell cell) {
  assert(index < size_ && frame_.contains(at) && cell != Cell::source && cell != Cell::target);
  std::visit([&](auto& packs) { set_in(slot_of(packs, index), at, cell); }, packs_);
}

void PackedBoards::flip(std::span<const detail::Flip> flips) {
  std::visit([flips](auto& packs) { flip_all(packs, flips.data()); }, packs_);
}

void PackedBoards::assign(std::size_t index, const Board& board) {
  require_index("board", index, size_);
  if (enclosing(frame_, board.size()) != frame_) {
    throw std::invalid_argument(fmt::format("a board of {} does not fit a frame of {}",
                                            describe(board.size()), describe(frame_)));
  }
  std::visit([&](auto& packs, const auto& masks) { copy_into(slot_of(packs, index), masks); },
             packs_, detail::Storage::of(board));
}

void PackedBoards::trace(std::span<Beam> beams) const {
  require_size("beams", beams.size(), size_);
  trace_onto(beams, {});
}

void PackedBoards::trace(std::span<Beam> beams, std::span<std::uint8_t> lit) const {
  const auto frame_cells = static_cast<std::size_t>(frame_.cells());
  require_size("beams", beams.size(), size_);
  require_size("lit", lit.size(), size_ * frame_cells);
  static constexpr std::array<std::uint8_t, std::size_t{max_side} * max_side> unlit{};
  trace_onto(beams, {lit.data(), frame_cells, unlit.data(), 0, frame_.cols, 0});
}

void PackedBoards::trace_onto(std::span<Beam> beams, const Canvas& canvas) const {
  std::visit([&](const auto& packs) { trace_all(packs, beams, frame_, canvas); }, packs_);
}

}  // namespace beamcheck::laser
