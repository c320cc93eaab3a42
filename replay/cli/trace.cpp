#include <nlohmann/json.hpp>

#include "replay/cli/commands.hpp"
#include "replay/cli/results.hpp"

namespace beamcheck::cli {
namespace {

Result traced(const laser::Levels& levels) {
  Result result;
  for (const laser::Level& level : levels) {
    const laser::Beam beam = level.board.trace();
    result.output += json::write({{"board", to_json(level.board.draw())},
                                  {"beamEnd", name(beam.end)},
                                  {"beamLength", beam.length}});
    result.output += '\n';
  }
  return result;
}

class Trace final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"trace", "Print the beam of each level", {"beamcheck trace levels.json"}};
  }

  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    results_.declare(arguments);
  }

  Status run() override {
    results_.open();
    results_.add_each(inputs_, {}, [](const Entry& entry, json::Parser& parser) {
      const auto setup = setup_in(entry, parser);
      if (!setup) return trouble_with(entry, setup.error());
      return std::visit([](const auto& typed) { return traced(typed); }, **setup);
    });
    return results_.finish();
  }

 private:
  Inputs inputs_;
  Results results_;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<Trace>(); }

}  // namespace beamcheck::cli
