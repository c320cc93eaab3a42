#include "engine/reflection/search/fillings.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace beamcheck::reflection::search {
namespace {

Piece first_of(PieceSet pieces) { return static_cast<Piece>(std::countr_zero(pieces)); }

/// With no icon list, the cells are independent.
Fillings fill_freely(const Layout& layout, const Sketch& sketch, std::uint64_t limit) {
  Fillings fillings{.count = 1};
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    const std::uint64_t choices = std::popcount(sketch.options(cell));
    fillings.count = fillings.count > limit / choices ? limit : fillings.count * choices;
    fillings.example[cell] = first_of(sketch.options(cell));
  }
  return fillings;
}

/// Deals the stock out to the undecided cells in turn. The ways to finish depend only on the stock
/// that is left, so they are remembered by it.
class FillingCounter {
 public:
  FillingCounter(const Layout& layout, const Sketch& sketch, std::uint64_t limit, Effort& effort,
                 std::size_t most_remembered)
      : limit_(limit), most_remembered_(most_remembered), effort_(effort) {
    PerFilling<int> stock = *layout.stock;
    slots_.reserve(layout.cells.size());
    for (int cell = 0; cell < layout.cell_count(); ++cell) {
      const PieceSet options = sketch.options(cell);
      pieces_[cell] = first_of(options);
      if (!std::has_single_bit(options)) {
        slots_.push_back({cell, options});
      } else if (!layout.cells[cell].is_warp()) {
        --stock[std::countr_zero(options)];  // `Supply` has seen to it that there is one.
      }
    }
    std::copy(stock.begin(), stock.end(), stock_.begin());
    order_slots();
  }

  Fillings run() {
    const std::uint64_t count = ways_from(0);
    return {count, example_.value_or(Pieces{})};
  }

 private:
  using Stock = PerFilling<std::uint8_t>;

  struct Slot {
    int cell = 0;
    PieceSet options = 0;
    Stock room{};  ///< How many of the slots from here on could take each filling.
  };

  /// Puts the cells with the fewest options first, and those with equal options together.
  void order_slots() {
    const auto rank = [](const Slot& slot) {
      return std::array{std::popcount(slot.options), static_cast<int>(slot.options), slot.cell};
    };
    std::sort(slots_.begin(), slots_.end(),
              [&](const Slot& one, const Slot& other) { return rank(one) < rank(other); });
    Stock room{};
    std::for_each(slots_.rbegin(), slots_.rend(), [&](Slot& slot) {
      for_each_bit(slot.options, [&](int kind) { ++room[kind]; });
      slot.room = room;
    });
  }

  std::uint64_t ways_from(std::size_t index) {
    if (index == slots_.size()) {
      if (!example_) example_ = pieces_;
      return 1;
    }
    effort_.spend(2);
    const Slot& slot = slots_[index];
    const bool fits =
        std::equal(stock_.begin(), stock_.end(), slot.room.begin(), std::less_equal{});
    if (!fits || effort_.gave_up()) return 0;
    if (const auto known = known_.find(stock_); known != known_.end()) return known->second;

    std::uint64_t ways = 0;
    for_each_bit(slot.options, [&](int kind) {
      if (stock_[kind] == 0 || ways == limit_) return;
      pieces_[slot.cell] = static_cast<Piece>(kind);
      --stock_[kind];
      ways += std::min(ways_from(index + 1), limit_ - ways);
      ++stock_[kind];
    });
    if (ways < limit_ && known_.size() < most_remembered_) known_.emplace(stock_, ways);
    return ways;
  }

  std::uint64_t limit_;
  std::size_t most_remembered_;
  Effort& effort_;
  std::vector<Slot> slots_;
  Stock stock_{};
  Pieces pieces_{};
  std::optional<Pieces> example_;
  std::map<Stock, std::uint64_t> known_;
};

}  // namespace

Fillings count_fillings(const Layout& layout, const Sketch& sketch, std::uint64_t limit,
                        Effort& effort, std::size_t most_remembered) {
  if (!layout.stock) return fill_freely(layout, sketch, limit);
  return FillingCounter(layout, sketch, limit, effort, most_remembered).run();
}

}  // namespace beamcheck::reflection::search
