#pragma once

#include <functional>
#include <optional>

#include "replay/reconstruct/call.hpp"

// What the logs of HTTP traffic, `exchanges` and `har`, have in common.

namespace beamcheck {

/// Gives the decoded body of a response; none if it has none. Throws ReadError.
using BodyReader = std::function<std::optional<Abridged>()>;

/// A body that was parsed whole.
inline std::optional<Abridged> whole_body(const json::Node& body) {
  return body ? std::optional(Abridged{*body.value()}) : std::nullopt;
}

/// Fills in a call's status and reply, and has `read_request` fill in the rest. A full reply counts
/// whatever the status. Without one, a call with an error status is only marked as rejected, and
/// nothing in it is a fault. Throws ReadError.
void read_api_call(const json::Node& status, const std::function<void()>& read_request,
                   const BodyReader& response, const Dialect& dialect, Call& call);

}  // namespace beamcheck
