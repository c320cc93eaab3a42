#include "replay/formats/ktane/module.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "beamcheck/reflection/seed_code.hpp"
#include "replay/games/reflection/edgework.hpp"
#include "replay/games/reflection/puzzle.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/text.hpp"

namespace beamcheck::ktane {
namespace {

constexpr std::string_view seed_opening = "Seed code:";
constexpr std::string_view grid_opening = "Answer grid:";
constexpr std::string_view edges_opening = "Answer edge:";
constexpr std::string_view submission_opening = "Submission:";
constexpr std::string_view wrong_opening = "Your submission of edge";
constexpr std::string_view correct_opening = "Your submission is correct!";

bool is_cut_opening(std::string_view message) {
  constexpr std::array openings{seed_opening,       grid_opening,  edges_opening,
                                submission_opening, wrong_opening, correct_opening};
  return std::ranges::any_of(
      openings, [&](std::string_view opening) { return opening.starts_with(message); });
}

Claim claim_of(std::string_view field, json::Document value) {
  const auto names = field_names(GameKind::reflection);
  return {static_cast<std::size_t>(std::ranges::find(names, field) - names.begin()),
          decltype(Claim::value)(std::in_place_type<json::Document>, std::move(value))};
}

}  // namespace

bool Module::is_restarted_by(std::string_view message) const {
  const bool is_past_grid = answer_ || clues_ || !submissions_.empty();
  if (message.starts_with(grid_opening)) return is_past_grid;
  return message.starts_with(seed_opening) && (is_past_grid || seed_code_ || !fault_.empty());
}

void Module::add(const Line& line, std::string_view message) {
  if (!fault_.empty()) return;
  try {
    if (line.too_long) throw Damage(fmt::format("the line is over {} bytes long", max_line_bytes));
    read(line.number, message);
  } catch (const Damage& damage) {
    fault_ = fault_at(line.number, damage.what());
  }
}

void Module::read(std::size_t line, std::string_view message) {
  if (take(message, seed_opening)) {
    read_seed_code(message);
  } else if (take(message, grid_opening)) {
    answer_ = read_grid(message);
  } else if (take(message, edges_opening)) {
    if (clues_) throw Damage("it has a second \"Answer edge\" line");
    clues_ = read_answer_edges(message);
  } else if (take(message, submission_opening)) {
    submissions_.push_back({line, read_grid(message)});
    steps_ += 2 + reflection::IconList::on(submissions_.back().board).total();
    if (steps_ > max_steps) throw Damage(fmt::format("it takes more than {} steps", max_steps));
  } else if (take(message, wrong_opening)) {
    last_submission().wrong_edges.push_back(read_wrong_edge(message));
    notes_.add("the clues that the log gives for a wrong submission's own board are not checked");
  } else if (take(message, correct_opening)) {
    last_submission().disarmed = true;
  } else {
    pass_over(line, message);
  }
}

void Module::read_seed_code(std::string_view code) {
  const auto board = reflection::decode_seed_code(code);
  if (!board) throw Damage(board.error());
  seed_code_ = code;
}

void Module::pass_over(std::size_t line, std::string_view message) {
  if (is_cut_opening(message)) throw Damage("the line is cut short");
  if (message == "This module is auto-solved.") {
    notes_.add("the module was solved automatically, not by a player");
  } else if (message.find_first_not_of("-0123456789") != std::string_view::npos) {
    notes_.add(fmt::format("line {} was skipped: {}", line, in_quotes(message)));
  }
}

Module::Submission& Module::last_submission() {
  if (submissions_.empty()) throw Damage("it judges a submission that the log does not hold");
  return submissions_.back();
}

std::string Module::fault_at(std::size_t line, std::string_view cause) const {
  return fmt::format("line {}, Reflection #{}: {}", line, number_, cause);
}

std::string Module::first_fault() const {
  if (!fault_.empty()) return fault_;
  if (!answer_) return fault_at(first_line_, "it has no \"Answer grid\" line");
  if (!clues_) return fault_at(first_line_, "it has no \"Answer edge\" line");
  for (const Submission& submission : submissions_) {
    if (submission.disarmed || !submission.wrong_edges.empty()) continue;
    return fault_at(submission.line, "the log does not say what came of this submission");
  }
  return {};
}

void Module::add_submission(const Submission& submission, Transcript& transcript) const {
  std::vector<Step>& steps = transcript.steps;
  steps.push_back({reflection::Action::reset(), {}, {}, submission.line});
  for (const reflection::Action& move : moves_to_submit(submission.board)) {
    steps.push_back({move, {}, {}, submission.line});
  }

  // The board is claimed because taps cannot say where the submission had its warps.
  std::vector<Claim>& claims = steps.back().claims.fields;
  claims.push_back(claim_of("ok", true));
  if (submission.disarmed) claims.push_back(claim_of("phase", "disarmed"));
  claims.push_back(claim_of("board", to_json(submission.board.glyphs())));
  json::Document edges;
  for (const WrongEdge& wrong : submission.wrong_edges) edges.push_back(name(wrong.edge));
  if (!edges.is_null()) claims.push_back(claim_of("wrongEdges", std::move(edges)));

  for (const auto [edge, answer] : submission.wrong_edges) {
    if (answer == (*clues_)[edge]) continue;
    transcript.findings.push_back({steps.size(), "clues",
                                   fmt::format("the log gave the clue at {} as {}, and now as {}",
                                               name(edge), name((*clues_)[edge]), name(answer))});
    break;
  }
}

void Module::add_puzzle(const Bomb& bomb, Transcript& transcript) const {
  GivenPuzzle given;
  json::Document& told = transcript.setup_as_told;
  if (const auto edgework = bomb.edgework()) {
    given.edgework = *edgework;
    told["edgework"] = to_json(*edgework);
  } else {
    transcript.notes.add("the icon list is not checked, as the edgework is uncertain: " +
                         edgework.error());
  }
  given.board = answer_;
  told["board"] = to_json(answer_->glyphs());
  given.clues = clues_;
  told["clues"] = to_json(*clues_);
  if (seed_code_) {
    given.seed_code_board = reflection::decode_seed_code(*seed_code_).value();
    told["seedCode"] = *(given.seed_code = seed_code_);
  }
  // Every run of the game counts its modules from 1, so the number alone would often repeat.
  transcript.id = fmt::format("{}#{}", given.edgework ? given.edgework->serial : "", number_);
  SettledPuzzle settled = within("puzzle", [&] { return settle(given); });
  transcript.own_setup = {share(std::move(settled.forms)), std::move(settled.disagreements)};
}

Transcript Module::transcript(const Bomb& bomb, const ReadOptions& options) const {
  Transcript transcript;
  transcript.line = first_line_;
  transcript.problem = first_fault();
  if (!transcript.problem.empty()) return transcript;

  transcript.notes = notes_;
  try {
    add_puzzle(bomb, transcript);
  } catch (const ReadError& error) {
    transcript.problem = error.describe(first_line_);
    return transcript;
  }
  if (submissions_.empty()) {
    transcript.start.fields.push_back(claim_of("board", to_json(answer_->cleared().glyphs())));
    transcript.notes.add("nothing was submitted, so only the puzzle is checked");
  }
  choose_setup(transcript, GameKind::reflection, options);
  for (const Submission& submission : submissions_) add_submission(submission, transcript);
  return transcript;
}

}  // namespace beamcheck::ktane
