#include "replay/report/junit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/text/terminal.hpp"

namespace beamcheck::junit {
namespace {

/// XML cannot hold most control characters even as references, nor U+FFFE and U+FFFF.
std::string escaped_line(std::string_view line) {
  const std::string text = io::printable(line);
  std::string xml;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (text.compare(at, 3, "\xEF\xBF\xBE") == 0 || text.compare(at, 3, "\xEF\xBF\xBF") == 0) {
      xml += "\xEF\xBF\xBD";
      at += 2;
    } else if (c == '<' || c == '>' || c == '&' || c == '"') {
      xml += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : "&quot;";
    } else {
      xml += c;
    }
  }
  return xml;
}

std::string escaped_lines(std::string_view text) {
  std::string xml;
  for (std::size_t end = 0; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1)) {
    xml += escaped_line(text.substr(0, end)) + '\n';
  }
  return xml + escaped_line(text);
}

}  // namespace

void Counts::add(Status status) {
  ++tests;
  if (status == Status::failure) ++failures;
  if (status == Status::error) ++errors;
}

std::string opening(const Counts& counts) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n<testsuite {0} "
      "skipped=\"0\">\n",
      fmt::format(R"(name="beamcheck" tests="{}" failures="{}" errors="{}")", counts.tests,
                  counts.failures, counts.errors));
}

std::string class_name(std::string path) {
  std::ranges::replace(path, '.', '_');
  return path;
}

std::string UniqueNames::operator()(std::string name) {
  // To bound memory, later new names are not remembered, and are numbered by their position.
  constexpr std::size_t most_names = 200'000;
  const std::size_t hash = std::hash<std::string>()(name);
  ++total_;
  const bool is_counted = counts_.size() < most_names || counts_.contains(hash);
  const std::size_t number = is_counted ? ++counts_[hash] : total_;
  return number == 1 ? std::move(name) : fmt::format("{} #{}", name, number);
}

std::string start_of(const Case& test) {
  return fmt::format(
      R"(<testcase classname="{}" name="{}"{}>)", escaped_line(test.group), escaped_line(test.name),
      test.file.empty() ? "" : fmt::format(R"( file="{}")", escaped_line(test.file)));
}

std::string rest_of(const Case& test) {
  const std::string details = escaped_lines(test.details);
  const std::string body =
      test.status == Status::passed
          ? fmt::format("<system-out>{}</system-out>", details)
          : fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)",
                        test.status == Status::error ? "error" : "failure", escaped_line(test.type),
                        escaped_line(test.message), details);
  return body + "</testcase>\n";
}

}  // namespace beamcheck::junit
