#pragma once

#include "replay/report/report.hpp"

namespace beamcheck {

/// One self-contained page. The verdicts must have been graded, by these `criteria`.
std::unique_ptr<Report> html_report(const Criteria& criteria);

}  // namespace beamcheck
