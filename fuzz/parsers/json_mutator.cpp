// Changing bytes nearly always breaks a log's syntax, and so tests little beyond the parser. Most
// of the time, this changes one value of one of its lines instead.

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <vector>

#include "beamcheck/random.hpp"
#include "replay/text/document.hpp"
#include "replay/text/parser.hpp"

// Weak, because only a fuzzing engine has it, and only a fuzzing engine calls the mutator.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                                      std::size_t max_size);

namespace beamcheck::fuzz {
namespace {

using json::Document;

/// One change in so many is to the bytes, even where the syntax could be kept.
constexpr int bytes_odds = 8;

void collect(Document& value, std::vector<Document*>& values) {
  values.push_back(&value);
  if (!value.is_structured()) return;
  for (Document& item : value) collect(item, values);
}

std::string mutated_bytes(std::string text) {
  constexpr std::size_t room = 16;
  const std::size_t size = text.size();
  text.resize(size + room);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

Document odd_value(Random& random) {
  constexpr std::array spellings{"null", "null", "true", "[]",    "{}",         R"("")",      "-1",
                                 "2.0",  "0.5",  "NaN",  "1e999", "2147483648", R"("\ud800")"};
  return json::read_verbatim(random.pick(spellings));
}

/// Drops or repeats one of an array's items or an object's members.
template <class Item>
void mutate_list(std::vector<Item>& list, Random& random) {
  const int size = static_cast<int>(list.size());
  const int chosen = random.below(size);
  const int before = random.one_in(3) ? -1 : random.below(size);
  std::vector<Item> changed;
  for (int i = 0; i < size; ++i) {
    if (i == before) changed.push_back(list[chosen]);
    if (i != chosen || before >= 0) changed.push_back(list[i]);
  }
  list.swap(changed);
}

std::optional<std::string> with_changed_value(std::string_view log, Random& random);

/// A chat keeps its moves and replies as JSON inside strings, which is changed in the same way.
std::string mutated_text(const std::string& text, Random& random) {
  auto changed = with_changed_value(text, random);
  return changed ? std::move(*changed) : mutated_bytes(text);
}

void mutate_in_kind(Document& value, Random& random) {
  if (value.is_string()) {
    value = mutated_text(value.get_ref<std::string&>(), random);
  } else if (value.is_number()) {
    value = random.below(12) - 2;
  } else if (value.is_array() && !value.empty()) {
    mutate_list(value.get_ref<Document::array_t&>(), random);
  } else if (value.is_object() && !value.empty()) {
    mutate_list(value.get_ref<Document::object_t&>(), random);
  } else {
    value = odd_value(random);
  }
}

void mutate(Document& document, Random& random) {
  std::vector<Document*> values;
  collect(document, values);
  Document& value = *random.pick(values);
  switch (random.below(6)) {
    case 0: value = odd_value(random); break;
    case 1: value = *random.pick(values); break;
    default: mutate_in_kind(value, random);
  }
}

/// Nothing if the bytes are to be changed instead, as when the line that it picks is not JSON. A
/// longer line is picked more often.
std::optional<std::string> with_changed_value(std::string_view log, Random& random) {
  if (random.one_in(bytes_odds) || log.empty()) return std::nullopt;
  const std::size_t spot = random.below(static_cast<int>(log.size()));
  const std::size_t start = log.substr(0, spot).rfind('\n') + 1;
  const std::string_view line = log.substr(start, log.find('\n', spot) - start);
  static json::Parser parser;
  if (!json::Store(parser).parse(line)) return std::nullopt;
  Document document = json::read_verbatim(line);
  do {
    mutate(document, random);
  } while (random.one_in(2));
  return std::string(log).replace(start, line.size(), json::write(document));
}

}  // namespace
}  // namespace beamcheck::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace beamcheck::fuzz;
  beamcheck::Random random(seed);
  const std::string_view log(reinterpret_cast<const char*>(data), size);
  const auto changed = with_changed_value(log, random);
  if (!changed || changed->size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(*changed, data);
  return changed->size();
}
