#include "replay/text/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <new>
#include <utility>

#include "replay/text/error.hpp"
#include "replay/text/text.hpp"

namespace beamcheck::io {
namespace {

constexpr int gzip_window_bits = MAX_WBITS + 16;  // zlib's way to ask for a gzip wrapper.
constexpr int default_memory_level = 8;

using Buffer = std::array<char, chunk_bytes>;

void set_input(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

void set_output(z_stream& stream, Buffer& buffer) {
  stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
  stream.avail_out = static_cast<uInt>(buffer.size());
}

std::string_view output(const z_stream& stream, const Buffer& buffer) {
  return {buffer.data(), buffer.size() - stream.avail_out};
}

/// Calls zlib directly. Boost.Iostreams drops the text before a cut, skips the length check and
/// waits for a full buffer, which holds up a pipe; `gzread` ignores trailing garbage.
class Gunzip final : public Source {
 public:
  explicit Gunzip(std::unique_ptr<Source> packed) : packed_(std::move(packed)) {
    if (inflateInit2(&stream_, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  }
  ~Gunzip() override { inflateEnd(&stream_); }

 private:
  std::string_view produce() override {
    set_output(stream_, buffer_);
    while (output(stream_, buffer_).empty()) {
      if (status_ == Z_STREAM_END && !start_member()) break;
      // zlib asks for input only once it has given all that it can.
      if (status_ == Z_BUF_ERROR && !has_input())
        throw Error(std::string(gzip_is_damaged) + "cut short");
      if (status_ != Z_OK && status_ != Z_BUF_ERROR) {
        throw Error(std::string(gzip_is_damaged) +
                    "corrupt: " + (stream_.msg != nullptr ? stream_.msg : zError(status_)));
      }
      status_ = inflate(&stream_, Z_NO_FLUSH);
    }
    return output(stream_, buffer_);
  }

  bool has_input() {
    if (stream_.avail_in == 0) set_input(stream_, packed_->next());
    return stream_.avail_in > 0;
  }

  bool start_member() {
    if (!has_input()) return false;
    if (*stream_.next_in != gzip_magic.front()) throw Error("other bytes follow the gzip data");
    status_ = inflateReset(&stream_);
    return true;
  }

  std::unique_ptr<Source> packed_;
  z_stream stream_{};
  int status_ = Z_OK;
  Buffer buffer_;
};

}  // namespace

bool has_gzip_extension(std::string_view name) { return lowercase(name).ends_with(".gz"); }

std::string unpacked_name(std::string_view name) {
  return lowercase(has_gzip_extension(name) ? name.substr(0, name.rfind('.')) : name);
}

std::unique_ptr<Source> gunzip(std::unique_ptr<Source> packed) {
  return std::make_unique<Gunzip>(std::move(packed));
}

Gzipper::Gzipper() : stream_(std::make_unique<z_stream>()) {
  if (deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits,
                   default_memory_level, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

Gzipper::~Gzipper() { deflateEnd(stream_.get()); }

std::string Gzipper::pack(std::string_view text, bool last) {
  std::string packed;
  Buffer buffer;
  do {
    set_input(*stream_, text.substr(0, chunk_bytes));  // zlib counts in 32 bits.
    text.remove_prefix(stream_->avail_in);
    do {
      set_output(*stream_, buffer);
      deflate(stream_.get(), last && text.empty() ? Z_FINISH : Z_NO_FLUSH);
      packed += output(*stream_, buffer);
    } while (stream_->avail_out == 0);
  } while (!text.empty());
  return packed;
}

}  // namespace beamcheck::io
