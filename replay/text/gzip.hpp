#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "replay/text/source.hpp"

struct z_stream_s;

namespace beamcheck::io {

/// How the messages start that say that the text so far may be wrong, or not all.
inline constexpr std::string_view gzip_is_damaged = "the gzip data is ";

inline constexpr std::string_view gzip_magic = "\x1F\x8B";

/// Whether a name ends in `.gz`, in any letter case.
bool has_gzip_extension(std::string_view name);

/// A name in lower case and without any `.gz`, so that its extension tells what the file holds.
std::string unpacked_name(std::string_view name);

/// Inflates one gzip member after another. Truncation, corruption and trailing bytes throw
/// io::Error.
std::unique_ptr<Source> gunzip(std::unique_ptr<Source> packed);

/// Writes one gzip member, a piece at a time.
class Gzipper {
 public:
  Gzipper();
  Gzipper(const Gzipper&) = delete;
  Gzipper& operator=(const Gzipper&) = delete;
  ~Gzipper();

  /// Compresses `text`, and returns the output that is ready so far. `last` ends the member.
  std::string pack(std::string_view text, bool last);

 private:
  std::unique_ptr<z_stream_s> stream_;
};

}  // namespace beamcheck::io
