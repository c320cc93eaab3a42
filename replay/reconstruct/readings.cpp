#include "replay/reconstruct/readings.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "replay/games/game_spec.hpp"
#include "replay/games/reply_rules.hpp"

namespace beamcheck {
namespace {

using Answers = Reading::Answers;

/// Every combination is tried of only so many unanswered moves, the latest.
constexpr std::size_t max_combined = 8;

/// A reply with no board is tried on every legal move, but only on a board with so few.
constexpr std::size_t max_blind_moves = 600;

/// The fields that report on a move and not on the game, such as `ok` and `probe`.
FieldSet step_fields(const Session& session) {
  const Session start(session.shared_setup(), session.game());
  FieldSet fields = 0;
  for (const std::string_view field : field_names(session.kind())) {
    if (field != "legalActions" && field_value(start, field).is_null()) {
      fields |= field_bit(session.kind(), field);
    }
  }
  return fields;
}

}  // namespace

bool try_unanswered(const Unanswered& unanswered, Session& session, bool& changed) {
  if (!unanswered.changed_nothing && changed) {
    session.play(unanswered.move);
    return true;
  }
  Session before = session;
  session.play(unanswered.move);
  if (session.game() == before.game()) return true;
  if (unanswered.changed_nothing) session = std::move(before);
  changed = changed || !unanswered.changed_nothing;
  return !unanswered.changed_nothing;
}

ReadingSearch::ReadingSearch(const Session& session, std::span<const Unanswered> unanswered,
                             const Call& call, const Evidence& evidence, bool has_stale_state,
                             std::size_t& work)
    : session_(session),
      unanswered_(unanswered),
      call_(call),
      evidence_(evidence),
      has_stale_state_(has_stale_state),
      work_(work) {}

void ReadingSearch::spend(std::size_t work) {
  if (work > work_) throw ReadError("too many calls have no reply to tell which of them ran");
  work_ -= work;
}

Reading ReadingSearch::play_past(std::vector<bool> ran) {
  spend(ran.size() + 1);
  Reading past{Answers::nothing, std::move(ran), session_};
  for (std::size_t i = 0; i < past.ran.size(); ++i) {
    past.ran[i] = past.ran[i] && try_unanswered(unanswered_[i], past.after, past.changed_unseen);
  }
  return past;
}

/// Tries each choice of the unanswered moves that ran: the likely one, then those nearest to it.
template <class Try>
bool ReadingSearch::for_each_past(Try try_after) {
  const std::size_t count = unanswered_.size();
  const auto choose = [&](auto did_run) {
    std::vector<bool> ran;
    for (const Unanswered& one : unanswered_) ran.push_back(std::invoke(did_run, one));
    return ran;
  };
  const std::vector<bool> likely = choose(&Unanswered::is_likely);
  std::vector<unsigned> flips(std::size_t{1} << std::min(count, max_combined));
  std::iota(flips.begin(), flips.end(), 0U);
  std::ranges::stable_sort(flips, {}, [](unsigned bits) { return std::popcount(bits); });
  for (const unsigned bits : flips) {
    std::vector<bool> ran = likely;
    for (std::size_t i = 0; (bits >> i) != 0; ++i) {
      if ((bits >> i & 1) != 0) ran[count - 1 - i].flip();
    }
    if (try_after(play_past(std::move(ran)))) return true;
  }
  if (count <= max_combined) return false;
  return try_after(play_past(
             choose([](const Unanswered& one) { return one.is_likely && !one.call->failed; }))) ||
         try_after(play_past(std::vector<bool>(count, true))) ||
         try_after(play_past(std::vector<bool>(count, false)));
}

void ReadingSearch::measure(Reading& reading) {
  constexpr std::size_t cost_of_comparing = 16;
  spend(cost_of_comparing);
  reading.fit = evidence_.fit(reading.after);
  const FieldSet ok = field_bit(session_.kind(), "ok");
  // A reply that is shown again keeps the `ok` of the move that it answered.
  if (reading.answers == Answers::nothing && !call_.reply->refused &&
      (reading.fit.wrong & ok) != 0) {
    reading.fit.wrong &= ~ok;
    reading.fit.excused |= ok;
  }
  reading.faults =
      std::popcount(reading.fit.wrong) + (has_stale_state_ && !reading.changed_unseen ? 1 : 0);
}

/// A reading that is only a guess may have faults only if the board bears it out.
bool ReadingSearch::offer(Reading reading, bool may_have_faults) {
  const bool is_borne_out =
      reading.fit.wrong == 0 || may_have_faults || evidence_.has_pieces_of(reading.after) == true;
  if (is_borne_out && (!best_ || reading.faults < best_->faults)) best_ = std::move(reading);
  return best_ && best_->faults == 0;
}

bool ReadingSearch::try_own_move(const Attempt& move) {
  const bool may_be_lenient = !move && call_.origin != Call::Origin::wire && call_.was_accepted();
  return for_each_past([&](Reading reading) {
    reading.answers = Answers::own_move;
    reading.after.play(move);
    measure(reading);
    return offer(std::move(reading), !may_be_lenient);
  });
}

/// Offers the reply as the answer to the last of the unanswered moves that ran.
bool ReadingSearch::offer_last_ran(Reading past) {
  const auto last = std::ranges::find(past.ran.rbegin(), past.ran.rend(), true);
  if (last == past.ran.rend()) return false;
  const Call& answered = *unanswered_[past.ran.rend() - last - 1].call;
  past.answers = Answers::last_ran;
  measure(past);
  const bool is_sure = answered.origin <= Call::Origin::command && !answered.failed &&
                       !answered.is_unconfirmed && !call_.may_be_other &&
                       call_.kind != Call::Kind::move;
  return offer(std::move(past), is_sure);
}

/// A move that was only written down is taken to have run only if the reply fits nothing else.
bool ReadingSearch::try_ran_up_to(std::size_t last) {
  const std::vector<bool> all(last + 1, true);
  std::vector<bool> likely = all;
  for (std::size_t i = 0; i < last; ++i) likely[i] = unanswered_[i].is_likely;
  return offer_last_ran(play_past(likely)) || (likely != all && offer_last_ran(play_past(all)));
}

/// Tries each unanswered move but the latest: the likely ones first, each from the earliest.
bool ReadingSearch::try_earlier_moves() {
  for (const bool is_likely : {true, false}) {
    for (std::size_t last = 0; last + 1 < unanswered_.size(); ++last) {
      if (unanswered_[last].is_likely == is_likely && try_ran_up_to(last)) return true;
    }
  }
  return false;
}

bool ReadingSearch::try_last_ran() {
  if (unanswered_.empty()) return false;
  // Of several replies in one result, each is tried on the earliest move first.
  if (call_.more_replies && try_earlier_moves()) return true;
  if (for_each_past([&](Reading past) { return offer_last_ran(std::move(past)); })) return true;
  return !call_.more_replies && try_earlier_moves();
}

bool ReadingSearch::try_nothing() {
  if (call_.reply->refused) return false;
  return for_each_past([&](Reading reading) {
    measure(reading);
    return offer(std::move(reading), call_.shares_result && !evidence_.has_pieces_of(session_));
  });
}

bool ReadingSearch::try_hidden_move() {
  return for_each_past([&](const Reading& past) {
    return call_.reply->refused ? try_refusing(past) : try_inferring(past);
  });
}

bool ReadingSearch::try_refusing(const Reading& past) {
  std::vector<Attempt> moves{tl::unexpected<std::string>("The log does not show the action.")};
  std::ranges::copy(reply_rules(session_.kind()).refusable_moves(past.after),
                    std::back_inserter(moves));
  return std::ranges::any_of(moves, [&](const Attempt& move) {
    Reading reading = past;
    reading.answers = Answers::hidden_refusal;
    reading.after.play(move);
    if (!reading.after.refusal()) return false;
    measure(reading);
    return offer(std::move(reading), true);
  });
}

/// The legal moves that could lead to the reply's board.
std::vector<Action> ReadingSearch::moves_towards_board(const Session& session) const {
  std::vector<Action> moves = session.legal_actions();
  const auto board = (*call_.reply)["board"];
  if (!board || !board->is_array())
    return moves.size() <= max_blind_moves ? moves : std::vector<Action>();
  const auto apart = differing_cells(*board, pieces_of(session));
  const bool may_leave_pieces = reply_rules(session.kind()).states_recur();
  std::erase_if(moves, [&](const Action& move) {
    const auto cell = cell_of(move);
    if (!cell) return false;
    return !apart || (apart->empty() ? !may_leave_pieces : *apart != std::vector{*cell});
  });
  return moves;
}

bool ReadingSearch::try_inferring(const Reading& past) {
  const GameKind game = session_.kind();
  const FieldSet reports = step_fields(session_) & ~field_bit(game, "ok");
  const std::vector<Action> moves = moves_towards_board(past.after);
  const bool is_forced = past.after.legal_actions().size() == 1 && !call_.may_be_other;
  std::optional<Reading> found;
  for (const Action& move : moves) {
    Reading reading = past;
    reading.answers = Answers::inferred_move;
    reading.after.play(move);
    if (!is_forced && evidence_.has_pieces_of(reading.after) == false) continue;
    // A move that changes nothing needs some sign that it was made.
    const bool is_signalled =
        call_.kind == Call::Kind::move || (evidence_.claimed() & reports) != 0;
    if (!is_signalled && reading.after.game() == past.after.game()) continue;
    measure(reading);
    const bool lacks_report =
        call_.reply->has_observation && !call_.reply->is_cut &&
        std::ranges::any_of(names_of(game, reports & ~evidence_.claimed()), [&](auto field) {
          return !field_value(reading.after, field).is_null();
        });
    if (lacks_report) continue;
    if (!found || reading.faults < found->faults) {
      found = std::move(reading);
    } else if (reading.faults == found->faults && reading.after.game() != found->after.game()) {
      found->has_rival = true;
    }
  }
  return found && offer(std::move(*found), is_forced);
}

}  // namespace beamcheck
