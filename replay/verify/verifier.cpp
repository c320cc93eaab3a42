#include <filesystem>

#include "beamcheck/verify.hpp"
#include "replay/verify/judge.hpp"
#include "replay/verify/options.hpp"
#include "replay/verify/pipeline.hpp"

namespace beamcheck {

struct Verifier::Settings {
  ReadOptions read;
  const LogFormat* format;
  Criteria criteria;
  int jobs;
  io::Search search;  ///< For any folder.

  explicit Settings(const VerifyOptions& options)
      : read(read_options_for(options)),
        format(format_for(options)),
        criteria{options.require, options.grade, options.keep_moves},
        jobs(options.jobs),
        search{{}, options.exclude, {}} {
    read.only_to_judge = true;
    read.keeps_words = options.keep_moves;
    if (jobs < 0) throw OptionError(read.dialect.option("jobs") + ": expected 0 or more");
    for (const auto* const setup : {&options.levels, &options.puzzle}) {
      if (*setup && !(*setup)->content) search.option_files.push_back((*setup)->name);
    }
    if (options.on_skipped) search.on_other_file = search.on_dangling_link = options.on_skipped;
  }

  [[nodiscard]] std::vector<Input> without_folders(std::vector<Input> inputs) const {
    std::vector<Input> files;
    for (Input& input : inputs) {
      if (has_null_in_path(input)) input.problem = null_in_path;
      std::error_code ignored;  // Opening it will tell what is wrong.
      const bool is_path = !input.content && input.problem.empty() && input.name != "-";
      if (!is_path || !std::filesystem::is_directory(input.name, ignored)) {
        files.push_back(std::move(input));
        continue;
      }
      io::Search here = search;
      here.paths = {input.name};
      std::ranges::move(find_logs(std::move(here)), std::back_inserter(files));
    }
    return files;
  }
};

Verifier::Verifier(const VerifyOptions& options) : settings_(std::make_shared<Settings>(options)) {}

void Verifier::verify_in_stages(
    std::vector<Input> inputs, const std::function<std::function<void()>(Verdict)>& prepare) const {
  const Settings& settings = *settings_;
  PartStream parts(settings.without_folders(std::move(inputs)), settings.format);
  run_pipeline(parts, settings.read, settings.jobs, [&](const Transcript& transcript) {
    return prepare(
        Verdict(std::make_shared<const Judgement>(judge(transcript, settings.criteria))));
  });
}

void Verifier::verify(std::vector<Input> inputs,
                      const std::function<void(const Verdict&)>& on_verdict) const {
  verify_in_stages(std::move(inputs), [&](Verdict verdict) {
    return [&on_verdict, verdict = std::move(verdict)] { on_verdict(verdict); };
  });
}

std::vector<Verdict> Verifier::verify(std::vector<Input> inputs) const {
  std::vector<Verdict> verdicts;
  verify(std::move(inputs), [&](const Verdict& verdict) { verdicts.push_back(verdict); });
  return verdicts;
}

}  // namespace beamcheck
