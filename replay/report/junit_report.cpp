#include <array>
#include <cstdio>

#include "replay/report/junit.hpp"
#include "replay/report/reports.hpp"
#include "replay/report/words.hpp"
#include "replay/text/error.hpp"

namespace beamcheck {
namespace {

junit::Status status_of(Judgement::Result result) {
  if (result == Judgement::Result::pass) return junit::Status::passed;
  return result == Judgement::Result::unreadable ? junit::Status::error : junit::Status::failure;
}

/// The totals come first in the file, so the cases wait in a temporary one.
class JunitReport final : public Report {
 public:
  explicit JunitReport(std::string setup_options) : style_{{}, std::move(setup_options)} {
    check(cases_ != nullptr);
  }

  [[nodiscard]] std::string render(const Judgement& verdict) const override {
    return junit::rest_of({.status = status_of(verdict.result),
                           .type = std::string(name(verdict.result)),
                           .message = verdict.message,
                           .details = to_text(verdict, style_)});
  }

  void add(const Judgement& verdict, const Leaderboard::Receipt& /*receipt*/,
           std::string_view rendered, const Write& /*write*/) override {
    counts_.add(status_of(verdict.result));
    const std::string xml = junit::start_of({.group = junit::class_name(*verdict.source),
                                             .name = unique_(title_of(verdict)),
                                             .file = *verdict.source})
                                .append(rendered);
    check(std::fwrite(xml.data(), 1, xml.size(), cases_.get()) == xml.size());
  }

  void finish(const Leaderboard& /*leaderboard*/, const Write& write) override {
    check(std::fseek(cases_.get(), 0, SEEK_SET) == 0);
    write(junit::opening(counts_));
    std::array<char, 1 << 16> buffer{};
    while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), cases_.get()))
      write({buffer.data(), size});
    check(std::ferror(cases_.get()) == 0);
    write(junit::closing);
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  static void check(bool worked) {
    if (!worked) throw io::Error("cannot keep the JUnit report in a temporary file");
  }

  TextStyle style_;
  std::unique_ptr<std::FILE, Close> cases_{std::tmpfile()};
  junit::Counts counts_;
  junit::UniqueNames unique_;
};

}  // namespace

std::unique_ptr<Report> junit_report(std::string setup_options) {
  return std::make_unique<JunitReport>(std::move(setup_options));
}

}  // namespace beamcheck
