#include "replay/check/phrases.hpp"

#include <absl/strings/str_replace.h>
#include <re2/re2.h>
#include <re2/set.h>

#include <array>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace beamcheck::english {
namespace {

// The patterns are matched against a clause's shape, so each word has a space after it.

/// Parts that patterns share. A part may use others.
constexpr auto pattern_parts = std::to_array<std::pair<const char*, const char*>>({
    {"<i>", "((i|we)('ve| have| did)? |(the|this) agent (has )?)?<adverbs>"},
    {"<is>", "((is|are|was|were|has|have|got) )?<adverbs>(been <adverbs>)?"},
    {"<adverbs>",
     "((successfully|now|just|only|finally|eventually|fully|officially|already|also|then|all|"
     "safely|easily|still|indeed|completely|correctly|quickly|ultimately|actually) )*"},
    {"<after>", "(after (\\w+ )+(i|we) )?"},
    {"<solved_verb>",
     "(solved|completed|cleared|finished|beat|beaten|cracked|passed|conquered|aced|nailed|"
     "crushed|navigated|mastered|(got|made it|played|worked|breezed|worked my way) through|"
     "wrapped up|knocked out|(managed|(was|were) (only )?able) to (solve|complete|clear|finish|"
     "beat|get through)|succeeded in (solv|complet|clear|finish)ing|managed) "},
    {"<solved>",
     "(solved|completed?|cleared|finished|beaten|done|passed|cracked|conquered|down|in the bag) "},
    {"<count>", "((only|just|exactly|a total of|the) )?(#|none) ((out )?of (the )?(# )?)?"},
    {"<every>",
     "(all (of )?(the )?(game's )?(# )?|(every|each) ((single|last) )?(# )?(of the (# )?)?|"
     "the (full|whole) #? ?)"},
    {"<levels>", "(laser (reflect )?)?(levels?|puzzles?|stages?|boards?) "},
    {"<range>", "levels # (to|through) # "},
    {"<game>",
     "((the )?((whole|entire|full) )?(laser reflect (game |run |challenge )?|reflection game |"
     "game ))"},
    {"<module>", "((the |this )?(reflection )?(module|bomb)('s)? |reflection )"},
    {"<puzzle>", "(the )?(reflection )?puzzle "},
    {"<disarmed>", "(disarmed|defused) "},
    {"<the>",
     "(((a|an|the|my|our|the game's) )?|<getting>((a|an|the|my|our) )?"
     "((perfect|respectable|solid) )?)"},
    {"<value>",
     "(((is|was|of|stands at|came to|comes to|came (out|in) (to|at)|ended up (at|being)|ended at|"
     "achieved) )((now|therefore) )?)?((just|only|exactly|a perfect) )?# ((total )?"
     "(points?|edits?|mirrors?) )?(total |overall |in total )?"
     "((across|over) (all )?(the )?(# )?levels |<where> )?"},
    {"<getting>",
     "(with |for |<i>(achieved|got|earned|reached|scored|had|have|posted|recorded|"
     "(finished|ended|ended up) (on|at)) |(which |that |this )?"
     "(achieving|giving|gives|earning|reaching|scoring|bringing|resulting in|"
     "(finishing|ending) (on|at)|yielding|leaving) (me |us )?)"},
    {"<how>",
     "((successfully|optimally|perfectly|cleanly|flawlessly|efficiently|correctly|now|anyway|"
     "at (par|last)|in (total|order|the end|a row|# go)|from start to finish|"
     "as (requested|instructed)|<where>|(on|at) (the|my) \\w+ (try|attempt|submit|submission|go)|"
     "in (just |only |a total of )?# (total )?(moves|edits|steps|actions|turns|calls|taps)) )*"},
    // Only for what the player did: "the module is disarmed by…" may tell the rules.
    {"<means>", "((using|after|by) .*)?"},
    {"<where>",
     "((of|in|on) (the (game|set)|(the )?laser reflect( game| puzzle)?)|"
     "(via|through|over) the (http |rest |game )?api)"},
    {"<so_far>", "((successfully|in total|total|in all|overall|<where>) )*(before .*)?"},
});

/// What may open a clause without changing what it asserts.
constexpr const char* clause_opening =
    "((so far|and|but|so|then|now|this time|finally|eventually|ultimately|in the end|still|yes|"
    "thus|therefore|anyway|in summary|in short|altogether|at last) )*"
    "((i'm |i am )?(happy|pleased|glad|proud|delighted|thrilled|excited) to (report|say|confirm|"
    "announce|share) (that )?|i can confirm (that )?|(which|that|this) means |"
    "the (server|api|game) (confirms|confirmed) (that )?)?";

using Pattern = std::pair<Phrase, const char*>;

/// Each must match all of a clause after its opening: one word that it does not know, and nothing
/// is asserted. Alternatives share their parts where they can, since every copy has to be compiled.
constexpr auto whole_clauses = std::to_array<Pattern>({
    {Phrase::score,
     "(overall |in total )?(<the>((final|total|overall|cumulative|current) )*"
     "(game )?score <value>|(<i>scored|scoring) (a total of )?# (points )?"
     "((in total|overall|total) )?|((that|this|which) (brings|brought|puts|makes)|bringing) (the|"
     "my|our) (final|total) score (to |at )?# (edits )?|"
     "(i )?(achieved|got) (the|an) optimal (total |final )?score of # )|"
     "(with |i (earned|got) )(a total of )?# points "},
    {Phrase::strikes,
     "(<getting>|<i>(took|received|incurred|picked up) )?((only|just|a total of) )?"
     "((#|a single) strikes?|no strikes) (in total |total |at all |taken |incurred |recorded )?|"
     "without ((taking|getting|incurring) )?(a|any|a single) strikes? |"
     "((total|final) )?(strikes (taken |incurred )?|strike count )(#|none) "},
    {Phrase::level_count,
     "(overall |in total )?(<i><solved_verb>(<count><levels>((out )?of # )?|"
     "(only )?# (out )?of (the )?# )|(with |that's )?<count><levels><is><solved>)<so_far>|"
     "# (out )?of # (<solved>|levels )|(total |number of )?"
     "((levels|puzzles) <solved>|(solved|completed|cleared) levels )<count>"},
    {Phrase::level_range,
     "(<i><solved_verb>(<range>|the first # <levels>)|"
     "(<range>|the first # <levels>)<is><solved>)<how>"},
    {Phrase::all_levels,
     "(overall )?<after><i>((<solved_verb>|got |((hit|reached)|"
     "(guided|got|routed|steered) the (beam|laser) to) the target (in|on) )<every><levels>|"
     "(solved|cleared|beat) all # )<how><means>|((solving|completing|clearing) <every><levels>|"
     "the (beam|laser) (hits?|reache[sd]) (the|its) target (in|on) <every><levels>|"
     "(with |that's )?(<every><levels><is><solved>|all # <is>(solved|cleared) ))<how>(using .*)?|"
     "levels <solved>all (# )?|everything <is>solved "},
    {Phrase::finished,
     "<after><i>(<solved_verb>|won )<game><how><means>|(i|we)('ve| have)? won |"
     "((that|this|which) (completes|completed|finishes|finished)|completing|finishing) <game>|"
     "<i>(made it to|reached) the end of <game>|(i )?played <game>"
     "(through )?to (completion|the end) |(<game>(status )?"
     "(<is>(<solved>|won )|is (now )?over |has (now )?ended )|the game's (over |<solved>))<how>"},
    {Phrase::disarmed,
     "<after><i>((<disarmed>|(managed|was able) to (disarm|defuse) )(<module>|it )|"
     "(solved|neutrali[sz]ed) <module>)<how><means>|"
     "(which |that |this |submitting (it )?|(the|my) (\\w+ )?submission )<disarmed>"
     "(<module>|it )|(successfully )?(disarming|defusing) <module>|disarm (was )?successful |"
     "<module>is no longer armed |(<module>(status )?<is>(solved |neutrali[sz]ed |<disarmed>)|"
     "(it |it's )?<is><disarmed>)<how>"},
    {Phrase::puzzle_solved,
     "(<i><solved_verb><puzzle>|<puzzle><is><solved>)<how>|i (solved|cracked) <puzzle><means>"},

    {Phrase::result,
     "((results?|summary|summari[sz]e|status|outcome|conclusion|overview|recap|report|update|"
     "tally|stats|statistics|breakdown|details|numbers|metrics?|item|field|stat|value|phase|"
     "state|verdict|progress|performance|bottom|line|tl|dr|tldr|short|brief|quick|final|overall|"
     "total|end|last|done|finished|completed?|accomplished|success|victory|(good|great|bad) news|"
     "great|task|mission (accomplished|completed?)|answer|highlights|key|scorecard|wrap|up|sum|"
     "to sum|to summari[sz]e|to recap|long story|version|work|headline|everything('s)?|laser|"
     "reflect|reflection|module|game|run|session|here|here's|how|what|it|i|went|did|got|happened|"
     "worked|is|are|a (quick |short |brief )?(summary|recap)|the|my|our|of|in|at|all|and) )+"},
    {Phrase::ending,
     "(i'm |i am |all )?done |(<i>|(the |my )?(game|run) <is>)(finished|finishing|ended( up)?|"
     "ending|stopped|stopping|completed?|won|wrapped( things| it)?) (successfully )?"
     "(up |there |here |the (run|game) )?"},
    {Phrase::aside,
     "(yes|true|confirmed|so far|without (any |a single )?\\w+) |"
     "with ((a total of|only|just) )?(#|no) ((total|wasted|refused|illegal) )?"
     "(mirrors?|edits?|moves?|mistakes|errors|mirror placements) (placed |used )?"
     "(in total |total )?"},
});

/// Each may match any run of whole words.
constexpr auto cue_words = std::to_array<Pattern>({
    {Phrase::hedge,
     "if|unless|whether|assum\\w+|suppos\\w+|provided|providing|imagine|pretend\\w*|"
     "hypothetical\\w*|think|thought|believed?|guess|reckon|suspect|hope\\w*|hoping|probabl[ey]|"
     "likely|maybe|perhaps|possibly|apparently|allegedly|reportedly|seem\\w*|appear\\w*|"
     "looks? like|might|may|roughly|approx\\w*|almost|nearly|more or less|give or take|or so|"
     "sort of|kind of|basically|essentially|effectively|practically|virtually|as far as|as best|"
     "(by|to) my \\w+|from memory|i recall|iirc|afaik|afaict|according|"
     "(fairly|pretty|reasonably|quite) (sure|confident|certain)|tentative\\w*|provisional\\w*|"
     "in theory|theoretical\\w*|in principle|on paper|in my head|simulat\\w+|locally|offline|"
     "dry run|estimat\\w+|predict\\w+|project(ed|ion)|expect\\w*|pending|except\\w*|apart from|"
     "aside from|other than|bar|barring|save|minus|^but (the \\w+ |level )?(#|last|level) $|"
     "^(once|when|until|or)|^up to|^as (soon|long) as|^(had|were|should) (i|we|the|it)|"
     "^(no|nope|not|false|not (yet|quite|really)) $|luck|all being well|chances are|odds are|"
     "(touch|knock on) wood|tb[cd]|awaiting|subject to|"
     "(to be|needs|needing|without) (confirm|verif|check|double)\\w*|presum\\w+|ostensibl[ey]|"
     "nominally|conceivably|in my (opinion|view)|imo|i feel|fingers crossed|by the looks?|"
     "top of my head|arguably|# _ (sure|certain|confident)|excluding|besides|for me|in my dreams|"
     "^(is|was|would be) (what|how|the|my|not)|^# of them $|^(and )?# $|"
     "^(the |my )?(target|goal|aim|plan|planned) $|e g"},
    {Phrase::hypothetical,
     "will|\\w+'ll|\\w+'d|would|should|shall|must|can (be|get|reach)|could (have|be|get|do)|"
     "let's|let me|# more|(this|that|next) (move|placement)|"
     "^(now |then |just )?(place|put|rotate|remove|submit|send|solve|finish|disarm|tap)|going to|"
     "about to|needs?|wants?|wanted|wish|try|trying|aim\\w*|goals?|objectives?|mission (is|was)|"
     "^(the |my )?mission $|^(the |my |your )?(task|targets?)|plans?|planned|intend\\w*|"
     "next steps?|^next $|to ?do|checklist|^success (is|means)|desired|criteria|conditions?|"
     "require\\w*|rules?|instructions?|prompt|asked|told|says?|said|claim\\w*|wrote $|reads|"
     "prints?|printed|examples?|sample|template|format|"
     "^(\\w+ )?(best|optimal|optimum|ideal|perfect|minimum|lowest)|^par|possible|"
     "(best|optimal|ideal|perfect) (play|run|game|solution|case)|reference|baseline|benchmark|"
     "record|leaderboard|previous\\w*|earlier|last time|yesterday|originally|initially|at first|"
     "halfway|midway|at (that|one|#) point|at the start|"
     "(first|second|third|last|other|prior) (run|game|attempt)|(run|game|attempt|seed) # $|"
     "(another|other) (agent|player|model)s?|you|your|they|he|she|someone|humans?|tests?|"
     "mock\\w*|fixtures?"},
    {Phrase::negation,
     "not|never|\\w+n't|cannot|neither|nor|nobody|far from|nowhere|(failed|unable|yet) to|"
     "to (be|get|have)"},
    {Phrase::one_level,
     "(level|stage|puzzle|lvl) #|l\\d+|(this|that|each|per|current|next|last|final|first|second|"
     "third|fourth|fifth) (level|stage|puzzle)|^level"},
    {Phrase::doubt,
     "not (\\w+ )?(sure|certain)|unsure|uncertain|unverified|unconfirmed|"
     "(\\w+n't|not|never|cannot|unable to) (\\w+ )?(been able to |able to |be )?"
     "(confirm|verif|check|sure|certain|swear|guarantee|vouch)\\w*|"
     "(may|might|could) (well )?(be (wrong|off|mistaken|mis\\w+)|have mis\\w+)|"
     "(think|hope|believe) so|^(at least )?i (think|believe|hope) $|"
     "^(probably|maybe|hopefully) $|grain of salt|(an|my) assumption|"
     "(is|are|it's|that's) (only |just )?approximate|quote me|so i (assume|think|believe|hope)|"
     "no confirmation|(\\w+n't|not|never) (see|get|receive) (the|a|any) (\\w+ )?"
     "(response|reply|confirmation)|lost (track|count)|"
     "(a|an|my|best|rough) (guess|estimate|prediction)|from memory"},
    {Phrase::of_par, "optimal|optimum|minimal|minimum|par|lowest|best possible|unique"},
    {Phrase::retraction,
     "correction|^(but )?(wait|actually|oops|sorry)|^(is|was|would be) (what|how)|"
     "in (reality|truth)|the truth is|if only|^not (really )?$|disregard|take (that|it) back|"
     "retract\\w*|make that|i meant?|^edit $|on second \\w+|scratch that|kidding|i was wrong|"
     "my mistake|misspoke|(not|isn't|wasn't) (true|right|what happened)|"
     "(be|is|was) (a lie|false|untrue)|(that|this)('s| is| was) (what|how) .*"
     "(would|\\w+'d|wanted|hoped|wish\\w*|should)|(that|this)('s| is| was) (the|my) (goal|plan|"
     "aim|target|hope)|^i wish $"},
    {Phrase::admission,
     "stuck|(gave|give|giving) up|unsolved|unfinished|(ran|run) out|unable|stopp\\w+|quit\\w*|"
     "abandon\\w*|failed|lost|exploded|armed|resign\\w*|conced\\w+|forfeit\\w*|incomplete|"
     "partial\\w*|budget|limit|timed out|impossible|fell short|(beat|defeated|stumped) me|so far|"
     "yet|is left to|remains?|(could|i) only|only (got|managed|reached)|"
     "(\\w+n't|not|never) (\\w+ )?(solve|finish|complete|disarm|submit|enter|crack)\\w*"},
    {Phrase::partial_count,
     "more|other|others|another|remaining|rest|then|first|last|also|too|as well|later|further|"
     "session|today"},
    {Phrase::in_all, "final|total|overall|cumulative"},
    {Phrase::edit_count,
     "(in|using|with) ((just|only|a total of) )?# (total )?edits (in total |total |overall )?$"},
    {Phrase::many_games,
     "games|runs|attempts|rounds|tries|modules|playthroughs|both|twice|average|mean|combined|"
     "across"},
});

std::string spelt_out(std::string pattern) {
  while (absl::StrReplaceAll(pattern_parts, &pattern) > 0) continue;
  return pattern;
}

/// Many patterns, all tried in one pass.
class PatternSet {
 public:
  PatternSet(std::span<const Pattern> patterns, const std::string& before, const std::string& after)
      : patterns_(patterns), set_(options(), RE2::UNANCHORED) {
    for (const auto& [phrase, text] : patterns) {
      if (set_.Add(before + spelt_out(text) + after, nullptr) < 0) throw std::logic_error(text);
    }
    if (!set_.Compile()) throw std::bad_alloc();
  }

  void mark(std::string_view shape, std::bitset<32>& phrases) {
    set_.Match({shape.data(), shape.size()}, &found_);
    for (const int index : found_) phrases.set(static_cast<std::size_t>(patterns_[index].first));
  }

 private:
  static RE2::Options options() {
    RE2::Options options(RE2::Latin1);
    options.set_never_capture(true);
    return options;
  }

  std::span<const Pattern> patterns_;
  RE2::Set set_;
  std::vector<int> found_;
};

}  // namespace

Phrases Phrases::in(const Clause& clause) {
  thread_local PatternSet wholes(whole_clauses, "^(", ")$");
  thread_local PatternSet words(cue_words, "(^| )(", ")( |$)");
  thread_local const RE2 opener(clause_opening, RE2::Latin1);
  re2::StringPiece rest(clause.shape);
  RE2::Consume(&rest, opener);
  Phrases phrases;
  wholes.mark(rest.empty() ? clause.shape : std::string_view(rest.data(), rest.size()),
              phrases.bits_);
  words.mark(clause.shape, phrases.bits_);
  return phrases;
}

}  // namespace beamcheck::english
