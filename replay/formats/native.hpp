#pragma once

#include <optional>
#include <span>

#include "replay/formats/log_format.hpp"

// What other formats share with native transcripts, which may stand among their records.

namespace beamcheck {

/// Reads a record as a native transcript, and gives it.
void give_native(const json::Record& record, Element root, const ReadContext& context);

/// The game of a transcript that does not state it: that of the options or, if they bind several,
/// of its first move.
GameKind implied_game(std::span<const Element> steps, const BoundSetups& bound);

/// Reads `{"action": …, "expect": …}`. Throws ReadError.
Step read_step(Element step, GameKind game, Notes& notes);

/// Whether a record has a transcript's keys, found without parsing it.
bool is_transcript_text(const json::Record& record);

/// Whether a record is a line of beamcheck's own JSON report.
bool is_report_row(Element record);

/// Why a record is refused where a setup is wanted.
inline constexpr const char* not_a_setup =
    "expected a level, a list of levels, a puzzle, or a transcript that holds one";

/// Why a record that is no transcript is refused.
std::string not_a_log(const Dialect& dialect);

}  // namespace beamcheck
