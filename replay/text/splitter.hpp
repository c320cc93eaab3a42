#pragma once

#include <memory>
#include <optional>

#include "replay/text/record.hpp"
#include "replay/text/text_input.hpp"

namespace beamcheck::json {

/// Cuts a stream of text into records, holding only one in memory. Whatever is neither a record
/// nor harmless filler comes out as a record with a `problem`, so nothing is skipped in silence.
/// A HAR or an Inspect log comes out as its entries or samples, and then as the document without
/// them.
class Splitter {
 public:
  explicit Splitter(io::TextInput input);
  Splitter(Splitter&& other) noexcept;
  Splitter& operator=(Splitter&& other) noexcept;
  ~Splitter();

  std::optional<Record> next();

  /// While an Inspect log's samples come out, the members that stand before them.
  [[nodiscard]] std::optional<Record> heading() const;

  /// Whether a comment or a code fence has been passed between records.
  [[nodiscard]] bool skipped_comments() const;
  [[nodiscard]] bool gzipped() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace beamcheck::json
