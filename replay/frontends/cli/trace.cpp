#include "replay/puzzles/trace.hpp"

#include <fmt/format.h>

#include "beamcheck/reflection/seed_code.hpp"
#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/puzzles.hpp"

namespace beamcheck::cli {
namespace {

std::vector<std::string> remarks_on_code(PuzzleForms forms, std::string_view place) {
  forms.seed_code = seed_code_of(*forms.answer, forms.edgework);
  if (forms.seed_code) return seed_code_warnings(forms);
  return {fmt::format("{}: {}", place, encode_seed_code(*forms.answer).error())};
}

Result traced(const SharedSetup& setup, std::string_view place) {
  const auto lines = trace_setup(*setup);
  if (!lines) return gap(Status::trouble, place, lines.error());
  Result result{.output = *lines};
  if (const auto* forms = std::get_if<PuzzleForms>(setup.get()))
    result.remarks = remarks_on_code(*forms, place);
  return result;
}

class Trace final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"trace",
            "Print each level's beam, or each Reflection board's clues and seed code",
            {"beamcheck trace levels.json", "beamcheck trace --seed-code '[§AGBLUfK;0MUFA'"}};
  }

  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    results_.declare(arguments);
    arguments.option("--seed-code", "CODE", "Trace the board that this spells",
                     [this](const std::string& code) {
                       const auto board = reflection::decode_seed_code(code);
                       if (!board) throw Failure(board.error());
                       boards_.push_back(*board);
                     });
  }

  Status run() override {
    results_.open();
    for (const reflection::Board& board : boards_) {
      results_.add(traced(share(PuzzleForms{reflection::Puzzle::of(board), board}), "--seed-code"));
    }
    if (boards_.empty() || !inputs_.paths.empty()) add_each_setup(results_, inputs_, traced);
    return results_.finish();
  }

 private:
  Inputs inputs_;
  Results results_;
  std::vector<reflection::Board> boards_;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<Trace>(); }

}  // namespace beamcheck::cli
