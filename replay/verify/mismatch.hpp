#pragma once

#include <span>

#include "replay/verify/judgement.hpp"

namespace beamcheck {

/// A `start`, an `expect` or a `final`, and the fields that are false in it.
struct FalseClaims {
  const Claims& claims;
  json::Path path;  ///< Where a native transcript has them.
  FieldSet fields = 0;
};

/// Gathers what is false about a session's present state.
Mismatch explain(const Transcript& transcript, const Session& session,
                 std::span<const FalseClaims> claims);
Mismatch explain(const Transcript& transcript, const Session& session, const Finding& finding);

/// The same for a later step, in words alone.
LaterMismatch explain(const Session& session, std::span<const FalseClaims> claims);

/// Whether the values are boards or lists, which would read the same if they were cut short.
bool needs_comparing(const Difference& difference);

/// What is false, such as `wrongEdges leaves out "R5"`. It is short, and safe to print.
std::string in_words(const Difference& difference);

/// A claimed or true value, short and safe to print.
std::string brief(const json::Document& value);

/// One line on the first false claim.
std::string summary(const Mismatch& mismatch);

}  // namespace beamcheck
