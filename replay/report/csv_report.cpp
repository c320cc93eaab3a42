#include "replay/report/csv.hpp"
#include "replay/report/reports.hpp"
#include "replay/verify/judgement_json.hpp"

namespace beamcheck {
namespace {

/// Each column's name, and where the JSON report has it.
constexpr std::array<std::pair<const char*, const char*>, 42> csv_columns{{
    {"source", "/source"},
    {"line", "/line"},
    {"id", "/id"},
    {"agent", "/agent"},
    {"game", "/game"},
    {"verdict", "/verdict"},
    {"levelsFrom", "/levelsFrom"},
    {"levelsId", "/levelsId"},
    {"levelCount", "/levelCount"},
    {"steps", "/steps"},
    {"checked", "/checked"},
    {"fields", "/fields"},
    {"refused", "/refused"},
    {"complete", "/complete"},
    {"score", "/score"},
    {"strikes", "/strikes"},
    {"mismatchStep", "/mismatch/step"},
    {"mismatchField", "/mismatch/field"},
    {"claimed", "/mismatch/claimed"},
    {"actual", "/mismatch/actual"},
    {"levelsSolved", "/grade/levelsSolved"},
    {"par", "/grade/par"},
    {"excess", "/grade/excess"},
    {"best", "/grade/best"},
    {"wasted", "/grade/wasted"},
    {"blunders", "/grade/blunders"},
    {"edgesRight", "/grade/edgesRight"},
    {"edges", "/grade/edges"},
    {"message", "/message"},
    {"notes", "/notes"},
    {"format", "/format"},
    {"inferred", "/inferred"},
    {"epoch", "/epoch"},
    {"statement", "/statement/text"},
    {"statementHolds", "/statement/holds"},
    {"statementTruth", "/statement/truth"},
    {"set", "/set"},
    {"tier", "/tier"},
    {"suite", "/suite/id"},
    {"movesId", "/movesId"},
    {"seenGame", "/seenGame"},
    {"ranked", "/ranked"},
}};

class CsvReport final : public Report {
 public:
  [[nodiscard]] std::string heading() const override {
    json::Document names;
    for (const auto& [column, pointer] : csv_columns) names.push_back(column);
    return csv_record(names);
  }

  [[nodiscard]] std::string render(const Judgement& verdict) const override {
    json::Document whole = to_json(verdict);
    json::Document values;
    for (const auto& [column, pointer] : csv_columns) {
      values.push_back(whole[json::Document::json_pointer(pointer)]);
    }
    return csv_record(values);
  }
};

}  // namespace

std::unique_ptr<Report> csv_report() { return std::make_unique<CsvReport>(); }

}  // namespace beamcheck
