#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "replay/leaderboard/leaderboard.hpp"
#include "replay/verify/judge.hpp"

namespace beamcheck {

/// One of the formats of `verify --report`.
class Report {
 public:
  using Write = std::function<void(std::string_view)>;

  virtual ~Report() = default;

  /// What goes before the first verdict.
  [[nodiscard]] virtual std::string heading() const { return {}; }

  /// Called on any thread, in any order.
  [[nodiscard]] virtual std::string render(const Judgement& verdict) const = 0;

  /// Called in input order, one at a time, with what `render` made of the verdict.
  virtual void add(const Judgement& /*verdict*/, const Leaderboard::Receipt& /*receipt*/,
                   std::string_view rendered, const Write& write) {
    write(rendered);
  }

  /// Whether the verdicts are to go into the leaderboard. If not, it and the receipts are empty.
  [[nodiscard]] virtual bool needs_leaderboard() const { return false; }

  virtual void finish(const Leaderboard& /*leaderboard*/, const Write& /*write*/) {}
};

}  // namespace beamcheck
