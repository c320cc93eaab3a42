#pragma once

#include <cstdint>

#include "replay/report/report.hpp"
#include "replay/report/text_report.hpp"

namespace beamcheck {

/// Whether a report of nothing but goldens has a leaderboard.
enum class Goldens : std::uint8_t { unranked, ranked };

/// With `quiet`, a pass with no notes is left out.
std::unique_ptr<Report> text_report(TextStyle style, bool quiet, Goldens goldens);
std::unique_ptr<Report> json_report();
std::unique_ptr<Report> junit_report(std::string setup_options);
std::unique_ptr<Report> csv_report();

/// One self-contained page. The verdicts must be graded, and keep their moves. `show_options` is
/// what `beamcheck show` must be given to read the logs in the same way.
std::unique_ptr<Report> html_report(std::string show_options, Goldens goldens);

}  // namespace beamcheck
