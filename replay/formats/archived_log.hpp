#pragma once

#include <memory>
#include <optional>
#include <string>

#include "replay/formats/log_format.hpp"
#include "replay/text/archive.hpp"

namespace beamcheck {

/// Streams the parts of a zip archive: one for each member that is a log.
class ArchivedLog {
 public:
  /// The names of the members tell the format, unless one is given.
  ArchivedLog(Input input, const LogFormat* format);

  /// Throws io::Error for a fault of the archive as a whole, after the parts that it spares.
  std::optional<Part> next();

 private:
  Part read_member(io::ArchiveReader& members, std::string_view name) const;
  [[nodiscard]] json::Document agent_in_heading() const;

  std::shared_ptr<const std::string> source_;
  std::shared_ptr<const io::Archive> archive_;
  const LogFormat* format_;
  std::shared_ptr<const FileContext> file_context_;
  io::ArchiveReader members_;
  bool gave_any_ = false;
  bool last_was_damaged_ = false;
};

}  // namespace beamcheck
