#include <filesystem>

#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/overwriting.hpp"
#include "replay/frontends/cli/setup_options.hpp"
#include "replay/frontends/http/call_log.hpp"
#include "replay/frontends/http/http_server.hpp"
#include "replay/frontends/http/line_protocol.hpp"
#include "replay/frontends/http/players.hpp"
#include "replay/text/output.hpp"

namespace beamcheck::cli {
namespace {

/// Prints each line at once, for a program that is waiting for it.
auto line_printer(io::Output& out) {
  return [&out](const std::string& line) {
    out.write(line + '\n');
    out.flush();
  };
}

class Serve final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"serve",
            "Serve both games over HTTP or the line protocol",
            {"beamcheck serve --port 8080 --log calls.jsonl",
             "beamcheck serve --port 8080 --levels suite.jsonl --players players.json",
             "beamcheck serve --stdio"}};
  }

  void declare(Arguments& arguments) override {
    arguments.option("--port", "N", "0 picks a free one (default 8080)", number(port_, 0, 65535));
    arguments.option("--host", "HOST", "The address to listen on (default 127.0.0.1)", text(host_));
    arguments.option("--levels", "FILE", "Serve these levels or this suite, not the built-in five",
                     text(setup_options_.levels));
    arguments.option("--puzzle", "FILE", "Serve this puzzle or this suite, not generated ones",
                     text(setup_options_.puzzle));
    arguments.option("--players", "FILE", "Admit only these: a JSON object of names and tokens",
                     text(players_path_));
    arguments.option("--log", "FILE", "Append every call here, for `verify`", text(log_path_));
    arguments.flag("--stdio", "Speak the line protocol on standard input and output", stdio_);
    for (const char* option : {"--port", "--host", "--levels", "--puzzle", "--players", "--log"}) {
      arguments.exclusive({"--stdio", option});
    }
  }

  Status run() override {
    io::Output out("-");
    if (stdio_) {
      serve::speak_lines(io::TextInput::open("-"), line_printer(out));
    } else {
      serve_http(out);
    }
    return Status::passed;
  }

 private:
  void serve_http(io::Output& out) const {
    const BoundSetups setups = setup_options_.load().bound;
    const std::shared_ptr<serve::Players> players = load_players();
    std::optional<serve::CallLog> log;
    if (!log_path_.empty()) {
      if (log_path_ == "-") throw Failure("--log needs a file: standard output is for the URL");
      protect_inputs(setup_options_.files(), log_path_);
      protect_inputs({players_path_}, log_path_);
      log.emplace(log_path_);
      if (players && std::filesystem::is_regular_file(log_path_))
        players->add_runs_in(io::TextInput::open(log_path_));
    }
    const serve::Api api(setups, log ? recorder_for(*log) : nullptr, players);
    serve::serve_http(api, host_.value_or("127.0.0.1"), port_, line_printer(out));
    if (log) log->close();
  }

  [[nodiscard]] std::shared_ptr<serve::Players> load_players() const try {
    if (players_path_.empty()) return nullptr;
    return std::make_shared<serve::Players>(io::TextInput::open(players_path_));
  } catch (const std::runtime_error& error) {
    throw Failure(fmt::format("--players {}: {}", players_path_, error.what()));
  }

  /// Play that is not logged could not be verified, so a fault in the log stops the server.
  static serve::Recorder recorder_for(serve::CallLog& log) {
    return [&log](std::string line) {
      const bool kept = log.append(std::move(line));
      if (!kept) serve::stop_serving();
      return kept;
    };
  }

  int port_ = 8080;
  std::optional<std::string> host_;
  SetupOptions setup_options_;
  std::string players_path_;
  std::string log_path_;
  bool stdio_ = false;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace beamcheck::cli
