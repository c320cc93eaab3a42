#include "replay/formats/archived_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/text/error.hpp"
#include "replay/text/splitter.hpp"

namespace beamcheck {
namespace {

bool has_member(const io::Archive& archive, const LogFormat& format, MemberRole role) {
  return std::ranges::any_of(
      archive.names(), [&](std::string_view name) { return format.role_of_member(name) == role; });
}

const LogFormat* format_of(const io::Archive& archive, const LogFormat* given) {
  if (given && given->role_of_member) return given;
  for (const MemberRole role : {MemberRole::heading, MemberRole::log}) {
    for (const LogFormat* format : log_formats()) {
      if (format->role_of_member && has_member(archive, *format, role)) return format;
    }
  }
  if (!archive.fault().empty()) throw io::Error(archive.fault());
  throw io::Error("this zip archive is neither an Inspect log nor a HAR; unpack the logs in it");
}

}  // namespace

ArchivedLog::ArchivedLog(Input input, const LogFormat* format)
    : source_(std::make_shared<const std::string>(input.name)),
      archive_(std::make_shared<const io::Archive>(std::move(input))),
      format_(format_of(*archive_, format)),
      members_(archive_) {
  file_context_ = std::make_shared<const FileContext>(FileContext{agent_in_heading(), archive_});
}

std::optional<Part> ArchivedLog::next() {
  while (const auto name = members_.next()) {
    const MemberRole role = format_->role_of_member(*name);
    if (role != MemberRole::log && role != MemberRole::stray) continue;
    Part part = read_member(members_, *name);
    gave_any_ = true;
    last_was_damaged_ = !members_.content_fault().empty();
    return part;
  }
  // Where the archive was cut within a member, that member has already said so.
  if (!archive_->fault().empty() && !last_was_damaged_) throw io::Error(archive_->fault());
  if (!gave_any_)
    throw io::Error(fmt::format("this {} holds no game: it is empty", format_->title));
  return std::nullopt;
}

// The checksum comes last, and until then any byte may be wrong.
Part ArchivedLog::read_member(io::ArchiveReader& members, std::string_view name) const {
  Part part{source_, format_, {}, file_context_, std::string(name)};
  json::Splitter splitter{io::TextInput(members.content())};
  while (auto record = splitter.next()) part.records.push_back(std::move(*record));
  if (!members.content_fault().empty() || part.records.empty()) {
    const bool is_empty = members.content_fault().empty();
    part.records.assign(1, {});
    part.records[0].problem = is_empty ? "it is empty" : members.content_fault();
  }
  return part;
}

json::Document ArchivedLog::agent_in_heading() const {
  if (!has_member(*archive_, *format_, MemberRole::heading)) return {};
  io::ArchiveReader members(archive_);
  while (const auto name = members.next()) {
    if (format_->role_of_member(*name) != MemberRole::heading) continue;
    json::Document agent = agent_named_in(read_member(members, *name).records.front(), *format_);
    if (!agent.is_null()) return agent;
  }
  return {};
}

}  // namespace beamcheck
