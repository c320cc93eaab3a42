#include "replay/report/html/viewer_frames.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "replay/games/game_spec.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/report/difference.hpp"
#include "replay/report/html/shortlist.hpp"
#include "replay/text/terminal.hpp"
#include "replay/verify/mismatch.hpp"

namespace beamcheck::html {
namespace {

using json::Document;

constexpr Budget frames_of_a_run{.items = 400, .bytes = std::size_t{256} << 10};

Document move_json(const Action& action) {
  Document out = to_json(action);
  out["text"] = spoken(action);
  return out;
}

void add_move(Document& frame, const Session& session) {
  if (session.step() > 0 && session.attempt()) frame["move"] = move_json(*session.attempt());
  if (session.refusal()) frame["refusal"] = io::excerpt(session.refusal_message(), 600);
}

void add_grade(Document& frame, const MoveGrade& grade) {
  if (grade.to_go) frame["toGo"] = *grade.to_go;
  if (grade.merit) frame["mark"] = name(*grade.merit);
  if (grade.better) frame["better"] = move_json(*grade.better);
}

void add_false_claims(Document& frame, const Judgement& verdict, std::size_t step) {
  const FieldSet wrong = verdict.run.states[step].wrong;
  if (wrong != 0) frame["falseFields"] = names_of(game_of(*verdict.run.setup), wrong);
  const auto later = std::ranges::find(verdict.later_mismatches, step, &LaterMismatch::step);
  if (later != verdict.later_mismatches.end()) frame["alsoFalse"] = later->differences;
}

Document frame_of(const Session& session, const Judgement& verdict,
                  const std::optional<MoveGrade>& grade) {
  Document frame{{"step", session.step()},
                 {"scene", session.spec().scene_number(session)},
                 {"state", snapshot(session)}};
  add_move(frame, session);
  add_false_claims(frame, verdict, session.step());
  if (const auto said = verdict.run.words.find(session.step()); said != verdict.run.words.end())
    frame["words"] = said->second;
  session.spec().add_to_frame(frame, session);
  if (grade) add_grade(frame, *grade);
  return frame;
}

/// A claimed board can be any size, so it is cut to just past the largest true one.
Document claimed_rows(const Document& board) {
  constexpr std::size_t most = laser::max_side + 1;
  Document rows = Document::array();
  for (const Document& row : board) {
    if (rows.size() < most) rows.push_back(io::excerpt(label_text(row), most));
  }
  return rows;
}

Document mismatch_json(const Mismatch& mismatch, std::size_t step) {
  Document out{{"step", step}, {"fields", Document::array()}, {"words", Document::array()}};
  if (mismatch.is_finding) return out;
  for (const Difference& difference : mismatch.differences) {
    if (difference.field == "board") out["board"] = claimed_rows(difference.claimed);
    if (needs_comparing(difference)) {
      out["words"].push_back(in_words(difference));
    } else {
      out["fields"].push_back({{"name", difference.field},
                               {"claimed", brief(difference.claimed)},
                               {"actual", brief(difference.actual)}});
    }
  }
  return out;
}

}  // namespace

std::string viewer_frames(const Judgement& verdict) {
  const std::size_t focus = focus_of(verdict);
  using Nearness = std::pair<std::size_t, std::size_t>;  // The distance from `focus`, and the step.
  Shortlist<Nearness, std::string> nearest(frames_of_a_run);
  Document scenes = Document::object();
  Grader grader;
  Session session(verdict.run.setup);
  session.set_score_rule(verdict.run.score_rule);
  const std::vector<PlayedState>& states = verdict.run.states;
  for (std::size_t step = 0; step < std::min(states.size(), focus + frames_of_a_run.items);
       ++step) {
    if (step > 0) session.play(states[step].move);
    const auto grade = grader.see(session);
    const std::size_t distance = std::max(step, focus) - std::min(step, focus);
    if (distance >= frames_of_a_run.items) continue;
    Document& backdrop = scenes[std::to_string(session.spec().scene_number(session))];
    if (backdrop.is_null()) backdrop = session.spec().scene(session);
    const std::string frame = json::write(frame_of(session, verdict, grade));
    nearest.offer({distance, step}, frame, frame.size());
  }

  std::vector<std::string_view> frames;
  for (const auto& [nearness, frame] : nearest.kept()) frames.emplace_back(frame.item);
  return fmt::format(
      R"({{"scenes":{},"mismatch":{},"frames":[{}]}})", json::write(scenes),
      json::write(verdict.mismatch ? mismatch_json(*verdict.mismatch, focus) : Document()),
      fmt::join(frames, ","));
}

}  // namespace beamcheck::html
