#include "replay/formats/attached_files.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "replay/text/archive.hpp"
#include "replay/text/error.hpp"

namespace beamcheck {
namespace {

template <class Open>
tl::expected<std::string, std::string> whole_content(Open open) try {
  io::TextInput input = open();
  std::string text;
  while (input.read_into(text)) {
    if (text.size() > json::max_record_bytes) throw io::Error("it is larger than 64 MiB");
  }
  return text;
} catch (const io::Error& error) {
  return tl::unexpected<std::string>(error.what());
}

}  // namespace

void AttachedFiles::want(std::string_view name) {
  if (!name.empty()) files_.emplace(name, tl::unexpected<std::string>("it is missing"));
}

void AttachedFiles::fetch(const Part& part) {
  if (files_.empty()) return;
  if (!part.member.empty()) return fetch_members(part);
  if (part.is_on_disk) fetch_neighbours(*part.source);
}

void AttachedFiles::fetch_members(const Part& part) try {
  const std::string_view folder(part.member.data(), part.member.rfind('/') + 1);
  io::ArchiveReader members(part.file_context->archive);
  while (const auto name = members.next()) {
    if (!name->starts_with(folder)) continue;
    const auto file = files_.find(name->substr(folder.size()));
    if (file == files_.end()) continue;
    file->second = whole_content([&] { return io::TextInput(members.content()); });
  }
} catch (const io::Error& error) {
  for (auto& [name, content] : files_) content = tl::unexpected<std::string>(error.what());
}

void AttachedFiles::fetch_neighbours(const std::string& path) {
  for (auto& [name, content] : files_) {
    // A log may not lead the reader out of its folder, by a path or by a link.
    const auto file = std::filesystem::path(path).parent_path() / "." / name;
    std::error_code ignored;
    if (name.find_first_of(std::string_view("/\0", 2)) != name.npos ||
        !is_regular_file(symlink_status(file, ignored))) {
      continue;
    }
    content = whole_content([&] { return io::TextInput::open(file.string()); });
  }
}

std::string_view AttachedFiles::body(std::string_view name) const {
  const auto& content = files_.find(name)->second;
  if (content) return *content;
  throw ReadError(
      fmt::format("the attached body {} cannot be read: {}", in_quotes(name), content.error()));
}

}  // namespace beamcheck
