// Batches of games, which step into NumPy arrays that Python owns.

#include <fmt/format.h>
#include <nanobind/ndarray.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <variant>

#include "beamcheck/laser/game_batch.hpp"
#include "beamcheck/reflection/game_batch.hpp"
#include "replay/frontends/python/conversions.hpp"
#include "replay/frontends/python/interruptible.hpp"
#include "replay/games/action.hpp"

namespace beamcheck::python {
namespace {

template <class Item>
using Buffer = nb::ndarray<Item, nb::c_contig, nb::device::cpu>;

/// `To` is another type of byte, if it differs.
template <class To, class Item>
std::span<To> span_of(const Buffer<Item>& buffer) {
  static_assert(sizeof(To) == sizeof(Item));
  return {reinterpret_cast<To*>(buffer.data()), buffer.size()};
}

using AnyBatch = std::variant<laser::GameBatch, reflection::GameBatch>;

AnyBatch batch_of_levels(const std::vector<HeldSetup>& pool, const BatchOptions& options) {
  std::vector<laser::Board> boards;
  for (const auto& [setup] : pool) boards.push_back(std::get<laser::Levels>(*setup).front().board);
  return laser::GameBatch(boards, options);
}

AnyBatch batch_of_puzzles(const std::vector<HeldSetup>& pool, const BatchOptions& options) {
  std::vector<reflection::Puzzle> puzzles;
  for (const auto& [setup] : pool) puzzles.push_back(std::get<PuzzleForms>(*setup).puzzle);
  return reflection::GameBatch(puzzles, options);
}

/// A step runs without the GIL, so a lock keeps Python's other threads out.
class Batch {
 public:
  Batch(const std::vector<HeldSetup>& pool, std::size_t games, std::uint64_t seed, int step_limit)
      : batch_(for_game(game_of(*pool.at(0).setup), batch_of_levels, batch_of_puzzles)(
            pool, {.games = games, .seed = seed, .step_limit = step_limit})) {}

  auto with(auto work) {
    const WithoutGil released;
    const std::lock_guard lock(mutex_);
    return std::visit(work, batch_);
  }

  void step(const Buffer<const std::int64_t>& actions, const Buffer<std::uint8_t>& observations,
            const Buffer<std::int8_t>& masks, const Buffer<float>& rewards,
            const Buffer<bool>& terminated, const Buffer<bool>& truncated) {
    with([&](auto& batch) {
      narrow(span_of<const std::int64_t>(actions), batch.spaces().actions);
      batch.step(actions_, {span_of<std::uint8_t>(observations), span_of<std::uint8_t>(masks),
                            span_of<float>(rewards), span_of<std::uint8_t>(terminated),
                            span_of<std::uint8_t>(truncated)});
    });
  }

  void observe(const Buffer<std::uint8_t>& observations, const Buffer<std::int8_t>& masks) {
    with([&](auto& batch) {
      batch.observe({span_of<std::uint8_t>(observations), span_of<std::uint8_t>(masks)});
    });
  }

 private:
  /// Converts the actions to 32 bits. It refuses those that overflow, which the batch cannot see.
  void narrow(std::span<const std::int64_t> wide, int count) {
    actions_.assign(wide.begin(), wide.end());
    const auto lost = std::mismatch(wide.begin(), wide.end(), actions_.begin()).first;
    if (lost == wide.end()) return;
    throw std::invalid_argument(fmt::format("game {} has the action {}; the actions are 0 to {}",
                                            lost - wide.begin(), *lost, count - 1));
  }

  AnyBatch batch_;
  std::vector<std::int32_t> actions_;
  std::mutex mutex_;
};

/// The number of actions, and each part of an observation: its name, rows, columns and highest
/// byte.
auto spaces_of(Batch& batch) {
  const Spaces spaces = batch.with([](auto& games) { return games.spaces(); });
  std::vector<std::tuple<std::string_view, int, int, int>> parts;
  for (const ObservationPart& part : spaces.parts)
    parts.emplace_back(part.name, part.size.rows, part.size.cols, part.highest);
  return std::pair(spaces.actions, parts);
}

}  // namespace

void bind_batches(nb::module_& module) {
  // A converted buffer would be a copy, which the caller never sees.
  const auto buffer = [] { return nb::arg().noconvert(); };
  nb::class_<Batch>(module, "Batch")
      .def(nb::init<const std::vector<HeldSetup>&, std::size_t, std::uint64_t, int>())
      .def("spaces", spaces_of)
      .def("step", &Batch::step, buffer(), buffer(), buffer(), buffer(), buffer(), buffer())
      .def("observe", &Batch::observe, buffer(), buffer())
      .def("reset", [](Batch& self,
                       std::uint64_t seed) { self.with([=](auto& games) { games.reset(seed); }); })
      .def("deal",
           [](Batch& self, std::size_t game, std::size_t pick) {
             self.with([=](auto& games) { games.deal(game, pick); });
           })
      .def("episode",
           [](Batch& self, std::size_t game) {
             return self.with(
                 [=](auto& games) { return std::pair(games.pick(game), games.steps(game)); });
           })
      .def("action", [](Batch& self, std::int32_t number) {
        return json::write(
            to_json(self.with([=](auto& games) { return Action(games.action(number)); })));
      });
}

}  // namespace beamcheck::python
