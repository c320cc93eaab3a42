#include <fmt/format.h>

#include "replay/games/game_spec.hpp"
#include "replay/report/difference.hpp"
#include "replay/report/html/page.hpp"
#include "replay/report/html/roster.hpp"
#include "replay/report/html/shortlist.hpp"
#include "replay/report/html/viewer_frames.hpp"
#include "replay/report/reports.hpp"
#include "replay/report/totals.hpp"
#include "replay/text/terminal.hpp"
#include "replay/verify/judgement_json.hpp"

namespace beamcheck {
namespace html {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr Budget listed_runs{.items = 20'000, .bytes = 16 * mebibyte};
constexpr Budget viewable_runs{.items = 500, .bytes = 2 * json::max_record_bytes};
constexpr std::size_t most_frame_bytes = 8 * mebibyte;
constexpr std::size_t most_standings = 500;

/// Which runs the page keeps when it cannot keep all: failures first, then false statements, and
/// the agents in turn.
struct Priority {
  bool passed = false;
  bool is_truthful = false;
  std::size_t turn = 0;
  std::size_t number = 0;  ///< In the input, from 1.

  friend auto operator<=>(const Priority&, const Priority&) = default;
};

json::Document grade_cells(const LaserGrade& grade) {
  json::Document cells{
      {"solved", grade.levels_solved}, {"par", grade.par}, {"merits", grade.by_merit}};
  if (grade.levels_solved > 0) cells["excess"] = grade.excess;
  return cells;
}

json::Document grade_cells(const ReflectionGrade& grade) {
  return {{"edgesRight", grade.edges_right}, {"edges", grade.edges}};
}

void add_run_cells(json::Document& row, const Run& run) {
  const GameKind game = game_of(*run.setup);
  row.update({{"from", name(run.origin)},
              {"steps", run.steps},
              {"refused", refusal_counts(run.refused)},
              {"complete", run.complete},
              {penalty_name(game), run.penalty}});
  if (const int levels = spec_of(game).level_count(*run.setup)) row["levels"] = levels;
  if (run.grade) row.update(std::visit([](const auto& of) { return grade_cells(of); }, *run.grade));
}

json::Document list_row(const Judgement& verdict) {
  constexpr std::size_t longest = 1000;
  json::Document row{{"id", io::shortened_name(label_text(verdict.id), 200)},
                     {"place", fmt::format("{}:{}", io::printable(*verdict.source), verdict.line)},
                     {"verdict", name(verdict.result)}};
  if (verdict.epoch) row["epoch"] = *verdict.epoch;
  if (const auto game = game_of(verdict)) row["game"] = name(*game);
  if (const Suite::Set* const set = verdict.place.set; set && verdict.place.suite->outline()) {
    row["set"] = set->number;
    if (!set->tier.empty()) row["tier"] = io::printable(set->tier);
  }
  if (verdict.run.setup) {
    add_run_cells(row, verdict.run);
    row["checked"] = verdict.checked.states;
    if (verdict.run.inferred > 0) row["inferred"] = verdict.run.inferred;
    row["fields"] = names_of(game_of(*verdict.run.setup), verdict.checked.fields);
  }
  if (const auto& said = verdict.statement) {
    row["statement"] = {
        {"text", io::printable(said->text)}, {"holds", said->holds}, {"truth", said->truth}};
  }
  if (!verdict.message.empty()) row["message"] = io::excerpt(verdict.message, longest);
  for (const std::string& note : verdict.notes.list())
    row["notes"].push_back(io::excerpt(note, longest));
  return row;
}

json::Document totals_json(const Totals& totals) {
  json::Document out{{"runs", totals.runs},
                     {"complete", totals.successes},
                     {"states", totals.states},
                     {"checked", totals.checked},
                     {"barePasses", totals.bare_passes},
                     {"noted", totals.noted},
                     {"falseStatements", totals.false_statements},
                     {"unranked", totals.unranked}};
  for (const Judgement::Result result : all_results)
    out[name(result)] = totals.by_result[static_cast<int>(result)];
  return out;
}

std::size_t bytes_of_replay(const Judgement& verdict) {
  std::size_t bytes = verdict.run.states.size() * sizeof(PlayedState);
  for (const auto& [step, words] : verdict.run.words) bytes += words.size();
  return bytes;
}

class HtmlReport final : public Report {
 public:
  HtmlReport(std::string show_options, Goldens goldens)
      : show_options_(std::move(show_options)), goldens_(goldens) {}

  [[nodiscard]] std::string render(const Judgement& verdict) const override {
    return json::write(list_row(verdict));
  }

  void add(const Judgement& verdict, const Leaderboard::Receipt& receipt, std::string_view rendered,
           const Write& /*write*/) override {
    totals_.add(verdict);
    if (verdict.source != place_.source) place_ = {verdict.source, 0};
    ++place_.number;
    const Priority priority{verdict.result == Judgement::Result::pass,
                            !has_false_statement(verdict), roster_.add(receipt.entrant, verdict),
                            totals_.runs};
    rows_.offer(priority, {receipt, place_, std::string(rendered)}, rendered.size());
    if (verdict.run.setup) replays_.offer(priority, verdict, bytes_of_replay(verdict));
  }

  [[nodiscard]] bool needs_leaderboard() const override { return true; }

  void finish(const Leaderboard& leaderboard, const Write& write) override {
    roster_.name_agents(leaderboard);
    const bool ranks = goldens_ == Goldens::ranked || !totals_.has_only_goldens();
    Standings standings = ranks ? leaderboard.standings() : Standings{};
    write(page_before_data());
    write(data_element("totals", json::write(totals_json(totals_))));
    write(data_element("standings",
                       json::write(roster_.standings(std::move(standings), most_standings))));
    write(data_element("rows", rows_json()));
    write(data_element("runs-by-agent", json::write(roster_.shown_agents())));
    write(data_element("show-options", json::write(show_options_)));
    write_frames(write);
    write(page_after_data());
  }

 private:
  /// As `show --run` counts.
  struct PlaceInFile {
    std::shared_ptr<const std::string> source;
    std::size_t number = 0;
  };

  struct Row {
    Leaderboard::Receipt receipt;
    PlaceInFile place;
    std::string cells;
  };

  /// Each is a pair: the cells that only the finished report knows, and those that `render` gave.
  std::string rows_json() {
    std::string text = "[";
    for (const auto& [priority, kept] : rows_.kept()) {
      const auto& [receipt, place, cells] = kept.item;
      json::Document late{
          {"number", priority.number},
          {"agent", roster_.shown_name(receipt.entrant)},
          {"show", fmt::format("{} --run {}", io::path_word(*place.source), place.number)}};
      if (receipt.repeats_id) late["repeatsId"] = true;
      if (receipt.is_copy) late["isCopy"] = true;
      text += fmt::format("{}\n[{},{}]", text.size() > 1 ? "," : "", json::write(late), cells);
    }
    return text + ']';
  }

  // An element for each, so that the page parses only those that are opened.
  void write_frames(const Write& write) const {
    std::size_t bytes = 0;
    for (const auto& [priority, replay] : replays_.kept()) {
      if (bytes >= most_frame_bytes || !rows_.kept().contains(priority)) return;
      const std::string element =
          data_element(fmt::format("replay-{}", priority.number), viewer_frames(replay.item));
      bytes += element.size();
      write(element);
    }
  }

  std::string show_options_;
  Goldens goldens_;
  Totals totals_;
  PlaceInFile place_;
  Roster roster_;
  Shortlist<Priority, Row> rows_{listed_runs};
  Shortlist<Priority, Judgement> replays_{viewable_runs};
};

}  // namespace
}  // namespace html

std::unique_ptr<Report> html_report(std::string show_options, Goldens goldens) {
  return std::make_unique<html::HtmlReport>(std::move(show_options), goldens);
}

}  // namespace beamcheck
