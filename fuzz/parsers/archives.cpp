// A zip archive, or the members to make one of. A changed byte of an archive nearly always fails a
// checksum, so only the second kind of input reaches the readers of its members.

#include <absl/strings/str_split.h>
#include <archive.h>
#include <archive_entry.h>

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "fuzz/parsers/log_checks.hpp"
#include "fuzz/parsers/require.hpp"
#include "fuzz/parsers/thorough.hpp"
#include "replay/text/archive.hpp"

namespace beamcheck::fuzz {
namespace {

la_ssize_t append_to(archive* /*writer*/, void* zip, const void* bytes, std::size_t size) {
  static_cast<std::string*>(zip)->append(static_cast<const char*>(bytes), size);
  return static_cast<la_ssize_t>(size);
}

/// One whose name libarchive will not write is left out.
void add_member(archive* writer, const std::string& name, const std::string& content) {
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                            archive_entry_free);
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  if (archive_write_header(writer, entry.get()) >= ARCHIVE_WARN)
    archive_write_data(writer, content.data(), content.size());
}

/// Form feeds part the members, and the first line of each is its name.
std::string zipped(const std::string& members) {
  std::string zip;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  archive_write_set_format_zip(writer.get());
  // Setting up deflate takes longer than reading a small log.
  if (!is_thorough(members)) archive_write_zip_set_compression_store(writer.get());
  archive_write_set_bytes_per_block(writer.get(), 0);
  archive_write_open(writer.get(), &zip, nullptr, append_to, nullptr);
  for (const auto member : absl::StrSplit(members, '\f')) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(member, absl::MaxSplits('\n', 1));
    add_member(writer.get(), parts.first, parts.second);
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK, "an archive can be made", members);
  return zip;
}

}  // namespace
}  // namespace beamcheck::fuzz

// With no time zone set, the C library looks for one on disk at each member's date.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  return ::setenv("TZ", "UTC0", 0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(data, data + size);
  beamcheck::fuzz::check_log(
      input.starts_with(beamcheck::io::zip_magic) ? input : beamcheck::fuzz::zipped(input));
  return 0;
}
