#pragma once

#include "replay/check/replay.hpp"
#include "replay/check/requirements.hpp"

namespace beamcheck {

/// What a transcript is held to, beyond its own claims.
struct Criteria {
  Exam exam;
  Requirements required = {};
  bool grade = false;
};

/// Reads, replays and judges one transcript. Whatever is wrong with it is in the verdict.
Verdict judge(const Entry& entry, json::Parser& parser, const Criteria& criteria,
              const Observer& observer = {});

}  // namespace beamcheck
