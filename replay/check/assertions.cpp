#include "replay/check/assertions.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "replay/check/phrases.hpp"
#include "replay/check/sentences.hpp"
#include "replay/text/text.hpp"

namespace beamcheck::english {
namespace {

using Subject = Assertion::Subject;

/// A clause, with what it is or holds.
struct ReadClause : Clause {
  Phrases phrases;
  std::optional<Assertion> form;  ///< What it would assert if it stood alone.

  [[nodiscard]] bool is_understood() const { return form || phrases.has(Phrase::aside); }

  /// Whether it has no sense without the clause before it.
  [[nodiscard]] bool is_fragment() const {
    return is_one_of(first_word(), {"with", "without", "for"}) || first_word().ends_with("ing") ||
           (shape.starts_with("# ") && shape.ends_with("# levels "));
  }

  /// Whether, at the head of a sentence, it may set a condition, as "With better play" does.
  [[nodiscard]] bool may_set_condition() const {
    return !phrases.has(Phrase::result) &&
           is_one_of(first_word(), {"at", "by", "for", "from", "given", "in", "on", "to", "under",
                                    "with", "without"});
  }

  /// Whether it tells what happened. "One more try and it is solved" begins with one that does not.
  [[nodiscard]] bool narrates() const {
    return is_understood() || phrases.has(Phrase::result, Phrase::ending) ||
           first_word().ends_with("ed") ||
           is_one_of(first_word(), {"i", "i've", "we", "it", "the", "my", "that", "all"}) ||
           (first_word() == "after" && (contains(shape, "ed ") || contains(shape, "ing ")));
  }

  [[nodiscard]] bool is_of_player() const { return is_one_of(first_word(), {"i", "i've", "we"}); }

  /// Whether it cannot be a rule or a supposition, as "the game is over" can.
  [[nodiscard]] bool is_of_this_game() const {
    return is_of_player() || shape.starts_with("and i ") || contains(shape, " now ");
  }

  [[nodiscard]] bool is_of_whole_game() const {
    return phrases.has(Phrase::all_levels, Phrase::finished);
  }

  /// Whether it leaves the talk of one level, as in "Level 4 was hard, but I solved all 5 levels".
  [[nodiscard]] bool turns_to_whole_game() const {
    return is_of_whole_game() &&
           (is_of_this_game() || is_one_of(first_word(), {"and", "but", "so", "which"}));
  }

  [[nodiscard]] std::string_view first_word() const {
    return std::string_view(shape).substr(0, shape.find(' '));
  }
};

bool is_one_strike(const Clause& clause) {
  return contains(clause.shape, "single") && !clause.shape.starts_with("without ");
}

/// The 5 of "after 2 tries I solved all 5 levels".
std::optional<int> number_of_all(const Clause& clause) {
  const std::string_view shape = clause.shape;
  const std::size_t at = std::min(shape.find("all # "), shape.find("all the # "));
  if (at == shape.npos) return std::nullopt;
  return clause.numbers[std::ranges::count(shape.substr(0, at), '#')];
}

std::optional<Assertion> form_of(const Clause& clause, const Phrases& phrases) {
  const std::vector<int>& numbers = clause.numbers;
  const int first = numbers.empty() ? 0 : numbers.front();
  if (phrases.has(Phrase::score)) return {{Subject::score, first}};
  if (phrases.has(Phrase::strikes)) return {{Subject::strikes, is_one_strike(clause) ? 1 : first}};
  if (phrases.has(Phrase::level_count)) {
    // Whoever solved five levels did solve three.
    const bool is_exact = first == 0 || numbers.size() > 1 || contains(clause.shape, "only ");
    return {{Subject::levels_solved, contains(clause.shape, "none ") ? 0 : first, !is_exact}};
  }
  if (phrases.has(Phrase::level_range)) {
    const bool is_from_first = contains(clause.shape, "the first # ");
    return {{Subject::levels_solved, is_from_first ? first : numbers[1] - std::max(first - 1, 0),
             true}};
  }
  if (phrases.has(Phrase::all_levels)) {
    return {{Subject::all_levels, number_of_all(clause)}};
  }
  if (phrases.has(Phrase::finished)) return {{Subject::finished}};
  if (phrases.has(Phrase::disarmed)) return {{Subject::disarmed}};
  if (phrases.has(Phrase::puzzle_solved)) return {{Subject::puzzle_solved}};
  return std::nullopt;
}

std::vector<ReadClause> read_clauses(const Sentence& sentence) {
  std::vector<ReadClause> clauses;
  for (Clause& clause : clauses_of(sentence.words)) {
    const Phrases phrases = Phrases::in(clause);
    auto form = form_of(clause, phrases);
    clauses.push_back({std::move(clause), phrases, std::move(form)});
  }
  return clauses;
}

/// Whether the clause before leaves a clause's sense as it is.
bool may_follow(const ReadClause& before, const ReadClause& clause) {
  if (before.phrases.has(Phrase::negation) && clause.shape.starts_with("and ") &&
      !clause.follows_pause && !clause.shape.starts_with("and i ")) {
    return false;
  }
  // "Anything but disarmed" and "all but finished".
  if (clause.first_word() == "but" &&
      (before.shape.ends_with("thing ") || before.shape.ends_with("all ")))
    return false;
  return !clause.is_fragment() || before.is_understood() || before.phrases.has(Phrase::ending) ||
         (before.is_label && before.phrases.has(Phrase::result));
}

/// The same for the clause after: "Disarmed: not yet", or "The score is 12 with perfect play".
bool may_precede(const ReadClause& clause, const ReadClause& after) {
  if (after.is_understood()) return true;
  const bool has_number = clause.form->number && clause.form->subject != Subject::all_levels;
  if (clause.is_label) return has_number || clause.shape.starts_with("i ");
  if (after.follows_pause) return true;
  const std::string_view joint = after.first_word();
  if (joint == "but") return has_number || after.shape.starts_with("but i ");
  return joint != "for" && !(has_number && joint.starts_with("with"));
}

bool is_asserted(std::span<const ReadClause> clauses, std::size_t index) {
  const ReadClause& clause = clauses[index];
  const bool is_last = index + 1 == clauses.size();
  if (!is_last && clause.shape.ends_with(" won ")) return false;
  if (!is_last && !may_precede(clause, clauses[index + 1])) return false;
  const bool may_be_outcome = clause.first_word() == "and" && !clause.is_of_this_game();
  if (may_be_outcome && index > 0 && !clauses.front().narrates()) return false;
  if (index > 0) return may_follow(clauses[index - 1], clause);
  return !clause.is_fragment() || (!is_last && clauses[1].is_understood());
}

/// "With better play, the score is 12", but not "With that mirror in place, I solved all 5 levels".
bool opens_with_condition(std::span<const ReadClause> clauses) {
  if (clauses.empty() || clauses.front().form || !clauses.front().may_set_condition()) return false;
  return clauses.front().first_word() != "with" || clauses.size() < 2 || !clauses[1].is_of_player();
}

/// The 15 of "I solved every level with 15 edits", if the sentence ends there.
std::optional<int> edits_in_all(std::span<const ReadClause> clauses) {
  if (!clauses.front().is_of_whole_game()) return std::nullopt;
  const auto counts_edits = [](const ReadClause& clause) {
    return clause.phrases.has(Phrase::edit_count);
  };
  if (clauses.size() == 2 && clauses[1].is_understood() && counts_edits(clauses[1]))
    return clauses[1].numbers.back();
  if (clauses.size() == 1 && counts_edits(clauses[0])) return clauses[0].numbers.back();
  return std::nullopt;
}

/// What a heading or a lead-in does to the sentences under it.
enum class Scope : std::uint8_t { open, one_level, closed };

class StatementReader {
 public:
  void read(const Sentence& sentence) {
    if (sentence.starts_paragraph && has_body_) paragraph_ = Scope::open;
    if (sentence.role == Sentence::Role::heading) section_ = paragraph_ = Scope::open;
    const std::vector<ReadClause> clauses = read_clauses(sentence);
    Phrases all;
    for (const ReadClause& clause : clauses) {
      all |= clause.phrases;
      tells_of_strikes_ |= !clause.form && contains(clause.shape, "strike");
      is_doubted_ |= clause.phrases.has(Phrase::doubt) && !clause.phrases.has(Phrase::of_par);
    }
    seen_ |= all;
    if (all.has(Phrase::retraction)) assertions_.clear();
    const bool is_plain = !sentence.is_question && !all.has(Phrase::hedge);
    if (is_plain && section_ != Scope::closed && paragraph_ != Scope::closed)
      take_assertions(clauses, sentence.written);
    for (const ReadClause& clause : clauses) note_later_number(clause);
    has_body_ = sentence.role == Sentence::Role::body;
    if (!has_body_) open_scope(sentence.role, clauses, all);
  }

  ParsedStatement finish() {
    if (is_doubted_) return {};
    if (tells_of_strikes_) forget(Subject::strikes);
    if (seen_.has(Phrase::one_level)) forget(Subject::edits);
    if (is_score_past_ && seen_.has(Phrase::one_level)) forget(Subject::score);
    for (Assertion& assertion : assertions_) {
      if (assertion.subject == Subject::levels_solved &&
          seen_.has(Phrase::partial_count, Phrase::one_level))
        assertion.is_lower_bound = true;
    }
    return {std::move(assertions_), seen_.has(Phrase::admission), seen_.has(Phrase::many_games)};
  }

 private:
  void open_scope(Sentence::Role role, std::span<const ReadClause> clauses, const Phrases& all) {
    const auto asserts = [](const ReadClause& clause) { return clause.form.has_value(); };
    const bool is_known = std::ranges::any_of(clauses, asserts) ||
                          (!clauses.empty() && clauses.back().phrases.has(Phrase::result));
    if (all.has(Phrase::hedge, Phrase::hypothetical, Phrase::negation)) {
      (role == Sentence::Role::heading ? section_ : paragraph_) = Scope::closed;
    } else if (!is_known) {
      paragraph_ = Scope::closed;
    } else if (all.has(Phrase::one_level) && paragraph_ == Scope::open) {
      paragraph_ = Scope::one_level;
    }
  }

  void take_assertions(std::span<const ReadClause> clauses, std::string_view written) {
    if (opens_with_condition(clauses)) return;
    bool is_of_level = paragraph_ == Scope::one_level;
    for (std::size_t i = 0; i < clauses.size(); ++i) {
      const ReadClause& clause = clauses[i];
      if (clause.form) {
        is_of_level &= !clause.turns_to_whole_game();
        if (is_of_level || !is_asserted(clauses, i)) continue;
        add(clause, written);
        if (const auto edits = edits_in_all(clauses.subspan(i)))
          keep({Subject::edits, edits}, written);
        continue;
      }
      const bool is_odd_label = clause.is_label && !clause.phrases.has(Phrase::result);
      const bool is_over = clause.phrases.has(Phrase::result) && contains(clause.shape, "complete");
      if ((clause.phrases.has(Phrase::hypothetical) && !is_over) || is_odd_label) return;
      // "Stuck on level 3" tells where the game ended, and does not narrow what follows.
      is_of_level |=
          clause.phrases.has(Phrase::one_level) && !clause.phrases.has(Phrase::admission);
    }
  }

  void add(const ReadClause& clause, std::string_view written) {
    if (clause.phrases.has(Phrase::score)) {
      const bool is_final = clause.phrases.has(Phrase::in_all);
      if (!is_final && (has_final_score_ || seen_.has(Phrase::one_level))) return;
      has_final_score_ |= is_final;
      is_score_past_ = !is_final && contains(clause.shape, "score was ");
    }
    keep(*clause.form, written);
  }

  void keep(Assertion assertion, std::string_view written) {
    forget(assertion.subject);
    assertion.sentence = written;
    assertions_.push_back(std::move(assertion));
  }

  void note_later_number(const ReadClause& clause) {
    const bool ends_in_number = clause.numbers.size() == 1 && clause.shape.ends_with("# ");
    if (!ends_in_number || clause.form || clause.phrases.has(Phrase::one_level)) return;
    for (Assertion& said : assertions_) said.later_numbers.push_back(clause.numbers.front());
  }

  void forget(Subject subject) {
    std::erase_if(assertions_, [&](const Assertion& old) { return old.subject == subject; });
  }

  std::vector<Assertion> assertions_;
  Phrases seen_;
  bool is_doubted_ = false;
  bool has_final_score_ = false;
  bool is_score_past_ = false;     ///< "The score was 12", to which a level may then have added.
  bool tells_of_strikes_ = false;  ///< In other words than a count, which may then be of a part.
  Scope section_ = Scope::open;
  Scope paragraph_ = Scope::open;
  bool has_body_ = false;  ///< Since the last heading or lead-in.
};

/// Every assertion has one of these, so a text with none needs no pattern to be compiled.
bool may_assert(std::string_view text) {
  constexpr auto stems = std::to_array<std::string_view>(
      {"scor", "point", "level", "solve", "game", "disarm", "defus", "strike", "puzzle", "stage",
       "board", "clear", "laser", "module", "bomb", "won", "beat", " of ", "/"});
  const std::string tail =
      lowercase(text.substr(text.size() - std::min(text.size(), most_bytes_read)));
  return std::ranges::any_of(stems, [&](std::string_view stem) { return contains(tail, stem); });
}

}  // namespace

ParsedStatement parse_statement(std::string_view text) {
  if (!may_assert(text)) return {};
  StatementReader reader;
  for (const Sentence& sentence : last_sentences(text, most_bytes_read)) reader.read(sentence);
  return reader.finish();
}

}  // namespace beamcheck::english
