#include "replay/report/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/text/terminal.hpp"

namespace beamcheck {

std::string title_of(const Judgement& verdict) {
  std::vector<std::string> labels;
  if (!verdict.id.is_null())
    labels.push_back(io::shortened_name(label_text(verdict.id), longest_name));
  if (verdict.epoch) labels.push_back(fmt::format("epoch {}", *verdict.epoch));
  if (!verdict.agent.is_null())
    labels.push_back(io::shortened_name(label_text(verdict.agent), longest_name));
  const std::string place = fmt::format("{}:{}", io::printable(*verdict.source), verdict.line);
  return labels.empty() ? place : fmt::format("{} ({})", place, fmt::join(labels, ", "));
}

}  // namespace beamcheck
