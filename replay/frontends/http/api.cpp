#include "replay/frontends/http/api.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "replay/frontends/http/call_log.hpp"
#include "replay/frontends/http/players.hpp"
#include "replay/frontends/http/served_game.hpp"
#include "replay/frontends/http/state.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/games/members.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/lexer.hpp"

namespace beamcheck::serve {
namespace {

constexpr std::string_view games_path = "/api/games";

/// Well under the limit for files, so that a log which holds the body can still be read.
constexpr int max_body_depth = 64;

std::string path_of(GameKind game, std::string_view call) {
  return fmt::format("{}/{}/{}", games_path, name(game), call);
}

json::Document list_of_games(const std::string& origin) {
  json::Document games;
  for (const GameKind game : all_games) {
    json::Document& item = games.emplace_back();
    item = {{"id", name(game)},
            {"slug", name(game)},
            {"name", for_game(game, "Laser Reflect", "Reflection")},
            {"goal", served(game).instructions()["goal"]}};
    for (const char* const call : {"init", "action"}) item[call] = origin + path_of(game, call);
    for (const char* const call : {"init", "action", "docs"})
      item[fmt::format("{}Url", call)] = origin + path_of(game, call);
  }
  return {{"games", games}};
}

Response wrong_method(const Request& request, const std::string& allowed) {
  Response response =
      response_to({405, fmt::format("{} takes {}, not {}", request.path, allowed, request.method)});
  response.allow = allowed;
  return response;
}

std::string query_value(const Request& request, const std::string& key) {
  const auto [first, end] = request.query.equal_range(key);
  if (first == end) return "";
  if (std::count(first, end, *first) != std::distance(first, end)) given_twice(key);
  return first->second;
}

std::uint64_t seed_in(const Request& request) {
  const std::string text = query_value(request, "seed");
  if (text.empty()) return 0;
  if (const auto seed = whole_number<std::uint64_t>(text)) return *seed;
  throw ReadError(fmt::format("seed: expected a number from 0 to {}, found {}",
                              std::numeric_limits<std::uint64_t>::max(), in_quotes(text)));
}

std::string agent_in(const Request& request) {
  try {
    return checked_label(query_value(request, "agent"));
  } catch (const ReadError& error) {
    throw ReadError(fmt::format("agent: {}", error.what()));
  }
}

void refuse_deep_nesting(std::string_view text) {
  using enum json::Token::Kind;
  json::Lexer lexer(text);
  int depth = 0;
  for (json::Token token = lexer.next(); token.kind != end; token = lexer.next()) {
    if (token.kind == close) --depth;
    if (token.kind == open && ++depth > max_body_depth) {
      throw ReadError(fmt::format("the body is nested more than {} deep", max_body_depth));
    }
  }
}

json::Document observation_of(const Session& session) {
  json::Document observation = snapshot(session);
  observation.update(served(session.kind()).visible_setup(session));
  return observation;
}

/// Only the reply to an init has a `spec`.
json::Document reply_to(const Session& session, const Labels& labels, json::Document spec = {}) {
  json::Document reply;
  if (const auto accepted = session.accepted()) reply["ok"] = *accepted;
  if (const auto refusal = session.refusal()) {
    reply["error"] = name(*refusal);
    reply["reason"] = session.refusal_message();
    reply["legalActions"] = field_value(session, "legalActions");
    return reply;
  }
  reply["state"] = state_of(session, labels);
  reply["observation"] = observation_of(session);
  reply["legalActions"] = field_value(session, "legalActions");
  if (!spec.is_null()) reply["spec"] = std::move(spec);
  reply["score"] = session.penalty();
  reply["gameOver"] = session.over();
  return reply;
}

/// A body's state and action, with every value as it was sent.
json::Document as_received(const std::string& body) {
  json::Document sent = json::read_verbatim(body);
  return {{"state", std::move(sent["state"])}, {"action", std::move(sent["action"])}};
}

}  // namespace

/// What is known so far of a call, for the log.
struct Api::Call {
  GameKind game;
  Labels labels = {};
  json::Document request = json::Document::object();

  [[nodiscard]] std::string log_line(const Response& response) const {
    json::Document line;
    if (!labels.run.empty()) line["run"] = labels.run;
    line["game"] = name(game);
    if (!labels.agent.empty()) line["agent"] = labels.agent;
    line["status"] = response.status;
    line["request"] = request;
    line["response"] = json::Document::binary({response.json.begin(), response.json.end()});
    return json::write(line);
  }
};

Response response_to(const Rejection& rejection) {
  return {rejection.status, json::write({{"ok", false}, {"reason", rejection.reason}})};
}

Api::Api(BoundSetups setups, Recorder recorder, std::shared_ptr<Players> players)
    : setups_(std::move(setups)), recorder_(std::move(recorder)), players_(std::move(players)) {
  for (const GameKind game : all_games) {
    if (const SharedSetup setup = spec_of(game).default_setup(); setup && !setups_.of(game))
      setups_.bind(setup);
  }
}

Response Api::answer(const Request& request) const {
  std::string_view path = request.path;
  if (path.ends_with('/')) path.remove_suffix(1);
  const std::string& method = request.method;
  const auto page = [&](const json::Document& content) {
    return method == "GET" || method == "HEAD" ? Response{200, json::write(content)}
                                               : wrong_method(request, "GET, HEAD");
  };
  if (path == games_path) return page(list_of_games(request.origin));
  for (const GameKind game : all_games) {
    if (path == path_of(game, "docs")) return page(spec_for(game));
    const bool is_init = path == path_of(game, "init");
    if (!is_init && path != path_of(game, "action")) continue;
    const std::string allowed = is_init ? "GET" : "POST";
    return method == allowed ? answer_call(game, request) : wrong_method(request, allowed);
  }
  return response_to({404, fmt::format("there is nothing at {}; GET {} lists the games",
                                       in_quotes(request.path), games_path)});
}

Response Api::answer_call(GameKind game, const Request& request) const {
  Call call{game};
  if (players_) {
    // It is not logged, or a stranger could fill the disk.
    const auto player = players_->bearer_of(request.authorization);
    if (!player) return response_to({401, "send a player's token, as Authorization: Bearer TOKEN"});
    call.labels.agent = *player;
  }
  const bool is_init = request.method == "GET";
  Response response;
  try {
    if (is_init) {
      response.json = json::write(init(call, request));
    } else if (request.body) {
      response = act(call, *request.body);
    } else {
      response = response_to(request.body.error());
    }
  } catch (const ReadError& error) {
    response = response_to({400, error.describe()});
  }
  if (!recorder_ || recorder_(call.log_line(response))) return response;
  return response_to({500, "the call could not be logged, so it does not count"});
}

json::Document Api::spec_for(GameKind game) const {
  json::Document spec = served(game).instructions();
  if (const SharedSuite& suite = setups_.of(game)) spec["sets"] = suite->size();
  return spec;
}

json::Document Api::init(Call& call, const Request& request) const {
  Labels& labels = call.labels;
  if (!players_) labels.agent = agent_in(request);
  const SharedSuite& suite = setups_.of(call.game);
  const std::uint64_t seed = suite && suite->size() == 1 ? 0 : seed_in(request);
  if (suite && suite->size() > 1) labels.set = static_cast<int>(suite->set_for(seed).number);
  if (recorder_ || players_) labels.run = random_run_id();
  if (players_) players_->add_run(name(call.game), labels.run, labels.agent);
  return reply_to(Session(setups_.setup_for_seed(call.game, seed)), labels, spec_for(call.game));
}

/// Null if the game has no suite, and so keeps its setup in its states.
SharedSetup Api::setup_of(GameKind game, const Labels& labels) const {
  const SharedSuite& suite = setups_.of(game);
  if (!suite) return nullptr;
  const int set = labels.set.value_or(0);
  if (set >= 0 && std::cmp_less(set, suite->size())) return suite->set_for(set).setup;
  throw ReadError(fmt::format("expected a set from 0 to {}", suite->size() - 1), {"set"});
}

Response Api::act(Call& call, const std::string& body) const {
  refuse_deep_nesting(body);
  json::Record record;
  record.text = body;
  json::Parser parser;
  const auto parsed = parser.parse(record);
  if (!parsed) throw ReadError("the body is not JSON: " + parsed.error());
  const Element root = *parsed;
  if (!root.is_object()) wrong_type(R"(a body like {"state": …, "action": …})", root);
  if (recorder_) call.request = as_received(body);

  static constexpr std::array<Key, 2> keys{{{"state"}, {"action"}}};
  Notes unused;
  const auto given = read_members<keys>(root, unused);
  Labels labels = read_required("state", given[0], read_labels);
  if (players_) {
    labels.agent = call.labels.agent;
    if (!players_->began(labels.agent, name(call.game), labels.run))
      return response_to({403, "the state's run is not one that you began"});
  }
  call.labels = labels;
  Session session =
      within("state", [&] { return resume(call.game, *given[0], setup_of(call.game, labels)); });
  session.play(within("action", [&] { return read_action(call.game, given[1], unused); }));
  return {200, json::write(reply_to(session, labels))};
}

}  // namespace beamcheck::serve
