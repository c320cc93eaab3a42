#include "replay/conform/server.hpp"

#include <fmt/format.h>

#include "beamcheck/laser/solver.hpp"
#include "replay/conform/game_tester.hpp"
#include "replay/games/reply_rules.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/node.hpp"

namespace beamcheck::conform {
namespace {

/// The URL may stop anywhere from the host to the game's name.
std::string route_to(GameKind game, std::string path) {
  const std::string last = fmt::format("/{}", name(game));
  if (path.ends_with(last)) return path;
  if (!path.ends_with("/games")) path += path.ends_with("/api") ? "/games" : "/api/games";
  return path + last;
}

}  // namespace

Server::Server(const Url& url, GameKind game, Dialect dialect, Seconds timeout,
               std::chrono::milliseconds pause)
    : http_(url, timeout, pause),
      game_(game),
      dialect_(std::move(dialect)),
      route_(route_to(game, url.path)) {
  dialect_.ignored.clear();  // A field that is not compared may still show the level.
}

SharedSetup Server::deal(std::uint64_t seed) {
  if (tester_of(game_).has_one_setup()) {
    if (!levels_) levels_ = share(survey_levels());
    return levels_;
  }
  unplayed_.emplace(seed, init(seed));
  return tester_of(game_).with_answer(share(shown_in(unplayed_->second)));
}

Response Server::start(const Script& script) {
  const auto dealt = std::exchange(unplayed_, std::nullopt);
  const OwnedReply reply = dealt && dealt->first == script.seed ? dealt->second : init(script.seed);
  const bool shows_puzzle = !tester_of(game_).has_one_setup() && reply["clues"] && reply["warps"];
  if (shows_puzzle && !same_setup(shown_in(reply), *script.setup)) {
    throw Untestable(fmt::format("the server deals another puzzle for seed {}", script.seed));
  }
  Response response = response_to(reply);
  response.claims.erase("ok");
  response.repeated.erase("ok");
  return response;
}

Response Server::step(const json::Document& move) { return response_to(act(move)); }

Server::OwnedReply Server::init(std::uint64_t seed) {
  return read(http_.call(fmt::format("{}/init?seed={}", route_, seed)));
}

Server::OwnedReply Server::act(const json::Document& move) {
  return read(http_.call(route_ + "/action",
                         fmt::format(R"({{"state":{},"action":{}}})", state_, json::write(move))));
}

Server::OwnedReply Server::read(std::string body) {
  json::Record record;
  record.text = object_in(std::move(body));
  auto memory = std::make_shared<json::Store>(parser_);
  try {
    auto reply = read_reply(or_throw(memory->parse(record)), dialect_, ReplySource::server);
    if (!reply || (!reply->state && !reply->refused)) throw ReadError(R"(it has no "state")");
    // The state goes back exactly as it was spelt.
    if (const auto state = reply->state ? json::locate(record, {"state"}) : std::nullopt)
      state_ = state->text;
    return {std::move(*reply), std::move(memory)};
  } catch (const ReadError& error) {
    throw Misbehaviour(FailureKind::junk,
                       fmt::format("the reply is not the API's: {}", error.what()));
  }
}

Response Server::response_to(const Reply& reply) const {
  Response response{
      .claims = json::Document::object(), .is_bare_refusal = reply.refused, .notes = reply.notes};
  for (const auto& [given, value] : reply.fields) {
    if (!is_snapshot_field(given)) continue;
    const std::string field(given == "score" ? penalty_name(game_) : given);
    auto& place = response.claims.contains(field) ? response.repeated : response.claims;
    place[field] = json::to_document(value);
  }
  return response;
}

Setup Server::shown_in(const Reply& reply) const {
  const std::array<CallSummary, 1> start{{{.line = 1, .move_type = "none", .reply = &reply}}};
  Notes unused;
  try {
    return *reply_rules(game_).learn_setup(start, nullptr, dialect_, unused).setup;
  } catch (const ReadError& error) {
    throw Untestable(fmt::format("cannot learn the {}: {}", setup_key(game_), error.what()));
  }
}

/// Solves its way through a run, as far as the server lets it. Whatever stops it early is left for
/// the games to find.
laser::Levels Server::survey_levels() {
  laser::Levels levels;
  for (std::optional<OwnedReply> reply = init(0); reply; reply = solve_and_go_on(levels.back())) {
    levels.push_back(std::get<laser::Levels>(shown_in(*reply)).front());
    if (levels.size() == laser::max_levels) break;
  }
  return levels;
}

/// The reply that shows the next level, if there is one.
std::optional<Server::OwnedReply> Server::solve_and_go_on(const laser::Level& level) {
  auto moves = laser::solve(level.board);
  if (!moves) return std::nullopt;
  moves->push_back(laser::Action::next_level());
  OwnedReply reply;
  try {
    for (const Action move : *moves) {
      reply = act(to_json(move));
      if (reply.refused) return std::nullopt;
    }
  } catch (const Misbehaviour&) {
    return std::nullopt;
  }
  if (reply.says_game_over() || reply.text("phase") == "finished") return std::nullopt;
  return reply;
}

}  // namespace beamcheck::conform
