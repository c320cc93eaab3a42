#include <fmt/format.h>

#include "replay/conform/server.hpp"
#include "replay/conform/summary.hpp"
#include "replay/conform/tracer.hpp"
#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/inputs.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/overwriting.hpp"
#include "replay/frontends/cli/scope_options.hpp"
#include "replay/frontends/cli/setup_options.hpp"
#include "replay/text/output.hpp"

namespace beamcheck::cli {
namespace {

class Conform final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"conform",
            "Find the bugs in another implementation of a game",
            {"beamcheck conform laser-reflect --exec 'python3 my_game.py' -o failure.json",
             "beamcheck conform reflection --exec 'python3 my_tracer.py' --tracer --size 4-8",
             "beamcheck conform reflection --url http://localhost:8080 --runs 10",
             "beamcheck conform laser-reflect --exec 'python3 my_game.py' --replay goldens"}};
  }

  void declare(Arguments& arguments) override {
    arguments.operand("GAME", "laser-reflect or reflection", choice(game_, game_names));
    arguments.option("--exec", "CMD", "A shell command that speaks the line protocol",
                     text(command_));
    arguments.option("--url", "URL", "A server of the HTTP API", text(url_));
    arguments.option("--seed", "N", "Picks the games (default: 1)", number_from(seed_, 0));
    arguments.option("--runs", "N",
                     "Games to play (default: 100; 1000 for a tracer; 3 on a remote host)",
                     number(runs_, 1, 1'000'000'000));
    arguments.option("--seconds", "N", "Go on playing games until then",
                     number(seconds_, 0.001, 1e7));
    arguments.option("--timeout", "SECONDS", "The longest wait for one reply (default: 10)",
                     number(timeout_, 0.001, 86'400.0));
    arguments.option("--pause", "MS",
                     "Between HTTP calls (default: 0; 250 with any host but loopback)",
                     number(pause_, 0, 3'600'000));
    scope_options_.declare(arguments);
    arguments.option("--report", "FORM", "text, json or junit", choice(form_, forms));
    arguments.option("-o,--output", "FILE", "Save the shrunk failing transcript", text(output_));
    arguments.flag("--replay", "Play the transcripts in each PATH in place of generated games",
                   replay_);
    inputs_.declare_reading(arguments);
    setup_options_.declare(arguments);
    arguments.exclusive({"--exec", "--url"});
    arguments.exclusive({"--exec", "--pause"});
    arguments.exclusive({"--replay", "--runs"});
    arguments.exclusive({"--replay", "--seed"});
    arguments.exclusive({"--replay", "--seconds"});
  }

  Status run() override {
    if (command_.empty() && url_.empty()) throw Failure("give --exec CMD or --url URL");
    if (!replay_ && !inputs_.paths.empty()) {
      throw Failure(in_quotes(inputs_.paths.front()) +
                    " needs --replay, or quotes around the command");
    }
    options_ = setup_options_.load_for(game_, inputs_.options);
    scope_ = scope_options_.scope_for(game_, options_.dialect);
    if (replay_) replayed_ = inputs_.files(setup_options_.files(), {output_});
    protect_inputs(setup_options_.files(), output_);
    std::optional<io::Output> saved;
    if (!output_.empty()) saved.emplace(output_);
    const conform::Findings findings = investigate();
    print(findings);
    const conform::Counterexample* example = findings.first_counterexample();
    if (example != nullptr && saved) {
      saved->write(conform::saved_text(*example));
      saved->commit();
      tell(fmt::format("Saved as {}; --replay plays it again.", output_));
    }
    if (findings.has_trouble()) return Status::trouble;
    return example == nullptr ? Status::passed : Status::failed;
  }

 private:
  enum class Form : std::uint8_t { text, json, junit };
  static constexpr std::array<std::pair<std::string_view, Form>, 3> forms{
      {{"text", Form::text}, {"json", Form::json}, {"junit", Form::junit}}};

  [[nodiscard]] conform::Findings investigate() const {
    const conform::Seconds timeout(timeout_);
    if (scope_.support.only_traces) {
      if (!url_.empty()) throw Failure("a tracer is tested with --exec, and not over HTTP");
      conform::Tracer tracer(command_, options_.dialect, timeout);
      return put_to_test(tracer, adjusted({.runs = 1000}));
    }
    if (url_.empty()) {
      conform::Program program(command_, options_.dialect, timeout);
      return put_to_test(program, adjusted({}));
    }
    const auto url = conform::parse_url(url_);
    if (!url) throw Failure("--url: expected http://HOST[:PORT][/PATH], found " + in_quotes(url_));
    const conform::Pace pace = adjusted(conform::pace_for(url->host));
    conform::Server server(*url, game_, options_.dialect, timeout, pace.pause);
    return put_to_test(server, pace);
  }

  [[nodiscard]] conform::Pace adjusted(conform::Pace pace) const {
    pace.runs = runs_.value_or(seconds_ ? std::numeric_limits<int>::max() : pace.runs);
    if (seconds_) pace.duration = conform::Seconds(*seconds_);
    if (pause_) pace.pause = std::chrono::milliseconds(*pause_);
    return pace;
  }

  conform::Findings put_to_test(conform::Implementation& theirs, const conform::Pace& pace) const {
    conform::Campaign campaign(theirs, game_, scope_, pace);
    if (replay_) {
      PartStream saved(replayed_, format_for(inputs_.options));
      campaign.play_saved(saved, options_);
    } else {
      campaign.play_generated(seed_, options_.bound);
    }
    return campaign.findings();
  }

  void print(const conform::Findings& findings) const {
    io::Output report("-");
    switch (form_) {
      case Form::text:
        report.write(text_summary(findings, io::Palette(report.is_terminal())));
        break;
      case Form::json: report.write(json_summary(findings)); break;
      case Form::junit: report.write(junit_summary(findings)); break;
    }
    report.commit();
  }

  GameKind game_ = GameKind::laser_reflect;
  std::string command_;
  std::string url_;
  std::uint64_t seed_ = 1;
  std::optional<int> runs_;
  std::optional<int> pause_;
  double timeout_ = 10;
  std::optional<double> seconds_;
  ScopeOptions scope_options_;
  conform::Scope scope_;
  Form form_ = Form::text;
  std::string output_;
  bool replay_ = false;
  Inputs inputs_;
  ReadOptions options_;
  std::vector<Input> replayed_;
  SetupOptions setup_options_;
};

}  // namespace

std::unique_ptr<Command> conform_command() { return std::make_unique<Conform>(); }

}  // namespace beamcheck::cli
