#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <vector>

#include "replay/transcript/session.hpp"

namespace beamcheck::conform {

/// A game to put to an implementation. Its moves are JSON, since some are malformed on purpose.
struct Script {
  SharedSetup setup;
  std::vector<json::Document> moves = {};
  std::uint64_t seed = 0;  ///< For which a server deals this setup.
};

/// Reads a move as `verify` would, and plays it.
void play(Session& session, const json::Document& move);

SharedSetup share(Setup setup);

/// The puzzle that has this answer.
SharedSetup setup_of(const reflection::Board& answer);

/// A puzzle gains an answer if it has none and a short search finds one.
SharedSetup with_answer(const SharedSetup& setup);

/// A level, if these make a valid one. `T` and `S` in the grid are passed over.
std::optional<laser::Level> level_of(Picture grid, Ray source, Position target);

/// Every beam that can be fired into a grid from outside.
std::vector<Ray> rays_into(Size size);

std::vector<std::string_view> rows_in(const Picture& picture);

}  // namespace beamcheck::conform
