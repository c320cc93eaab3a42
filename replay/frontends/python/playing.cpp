// One game at a time: in play, written down, or behind the server's API.

#include <fmt/format.h>

#include <memory>
#include <new>

#include "replay/frontends/http/api.hpp"
#include "replay/frontends/http/call_log.hpp"
#include "replay/frontends/http/served_game.hpp"
#include "replay/frontends/python/conversions.hpp"
#include "replay/frontends/python/interruptible.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck::python {
namespace {

Attempt move_in(GameKind game, std::string_view text) {
  return read_json(text, [game](Element action) {
    Notes unused;
    return read_action(game, action, unused);
  });
}

std::string transcript_of(const HeldSetup& held, std::vector<std::string> actions) {
  return run_interruptibly([held, actions = std::move(actions)](const Abandoned& /*abandoned*/) {
    const auto* const forms = std::get_if<PuzzleForms>(held.setup.get());
    TranscriptWriter writer(forms ? share(PuzzleForms{forms->puzzle}) : held.setup);
    for (const std::string& action : actions)
      writer.play(move_in(game_of(*held.setup), action), action);
    return writer.line();
  });
}

/// What the HTML report draws a state from.
std::string picture_of(const Session& session) {
  json::Document picture = snapshot(session);
  picture.update(session.spec().scene(session));
  session.spec().add_to_frame(picture, session);
  return json::write(picture);
}

/// The rules, but for the last, which is how to call the server.
std::string instructions_for(std::string_view game) {
  json::Document instructions = serve::served(game_called(game)).instructions();
  instructions["rules"].erase(instructions["rules"].size() - 1);
  return json::write(instructions);
}

struct HeldLog {
  std::shared_ptr<serve::CallLog> log;
};

/// The API, with no HTTP, for one setup.
class Server {
 public:
  Server(const HeldSetup& held, const std::optional<HeldLog>& log)
      : game_(game_of(*held.setup)),
        api_(BoundSetups(held.setup), log ? recorder_for(log->log) : nullptr) {}

  [[nodiscard]] std::pair<int, std::string> init(const std::string& agent) const {
    return answer({"GET", "init", {{"agent", agent}}});
  }

  [[nodiscard]] std::pair<int, std::string> act(const std::string& body) const {
    return answer({"POST", "action", {}, body});
  }

 private:
  static serve::Recorder recorder_for(const std::shared_ptr<serve::CallLog>& log) {
    return [log](std::string line) { return log->append(std::move(line)); };
  }

  [[nodiscard]] std::pair<int, std::string> answer(serve::Request request) const {
    request.path = fmt::format("/api/games/{}/{}", name(game_), request.path);
    serve::Response response = api_.answer(request);
    return {response.status, std::move(response.json)};
  }

  GameKind game_;
  serve::Api api_;
};

}  // namespace

void bind_playing(nb::module_& module) {
  nb::class_<Session>(module, "Session")
      .def("__init__", [](Session* self, const HeldSetup& held) { new (self) Session(held.setup); })
      .def("copy", [](const Session& self) { return self; })
      .def("play",
           [](Session& self, std::string_view action) { self.play(move_in(self.kind(), action)); })
      .def_prop_ro("over", &Session::over)
      .def_prop_ro("score", &Session::penalty)
      .def_prop_ro("reason",
                   [](const Session& self) { return self.refusal() ? self.refusal_message() : ""; })
      .def("snapshot", [](const Session& self) { return json::write(snapshot(self)); })
      .def("legal_actions",
           [](const Session& self) { return json::write(field_value(self, "legalActions")); })
      .def("visible_setup",
           [](const Session& self) {
             return json::write(serve::served(self.kind()).visible_setup(self));
           })
      .def("drawing", [](const Session& self) { return self.spec().draw(self, {}); })
      .def("picture", picture_of);
  module.def("transcript", transcript_of);
  module.def("instructions", instructions_for);

  nb::class_<HeldLog>(module, "Log").def("__init__", [](HeldLog* self, const nb::bytes& path) {
    new (self) HeldLog{std::make_shared<serve::CallLog>(std::string(path.c_str(), path.size()))};
  });
  nb::class_<Server>(module, "Server")
      .def(nb::init<const HeldSetup&, const std::optional<HeldLog>&>(), nb::arg("setup"),
           nb::arg("log").none())
      .def("init", &Server::init)
      .def("act", &Server::act);
}

}  // namespace beamcheck::python
