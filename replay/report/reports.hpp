#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "replay/leaderboard/leaderboard.hpp"
#include "replay/report/text_report.hpp"
#include "replay/verify/judge.hpp"

namespace beamcheck {

/// Whether a report of nothing but goldens has a leaderboard.
enum class Goldens : std::uint8_t { unranked, ranked };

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

/// With `quiet`, a pass with no notes is left out.
std::unique_ptr<Report> text_report(TextStyle style, bool quiet, Goldens goldens);
std::unique_ptr<Report> json_report();
std::unique_ptr<Report> junit_report(std::string setup_options);
std::unique_ptr<Report> csv_report();

/// One self-contained page. The verdicts must be graded, and keep their moves. `show_options` is
/// what `beamcheck show` must be given to read the logs in the same way.
std::unique_ptr<Report> html_report(std::string show_options, Goldens goldens);

}  // namespace beamcheck
