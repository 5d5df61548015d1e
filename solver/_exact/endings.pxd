# The parts of a search that leave nobody a choice: the last trick of a deal, and the final score.

from libc.stdint cimport uint64_t

from pisti_fast._core.bitboard cimport NO_RANK, CardSet, bit, lowest, rank_of
from pisti_fast._core.rules cimport Rules
from pisti_fast._core.table cimport captures, majority_points, pisti_points
from solver._exact.plan cimport Plan
from solver._exact.standing cimport (
    AMPLE, LANE, WON, ZERO, Standing, Verdict, choose, every_lane, lanes, swap_takers, taken,
)

cdef struct Trick:  # what a last trick leaves, for the team that led it
    CardSet left
    int top
    int pile
    Standing standing
    bint any_taker
    bint they_took_first


cdef inline Trick play_last_trick(
    const Rules* rules, const unsigned char* points, const Plan* plan, CardSet left, int top,
    int pile, Standing standing,
) noexcept nogil:
    """Play each seat's one card, without a branch. `points` is each card's points."""
    cdef int laid = 0, won = 0  # each is points + (cards << 16), as in half of a standing
    cdef int takers = 0, seat, card, taking
    cdef Trick trick
    for seat in range(rules.players):
        card = lowest(left & plan[seat].hand)
        taking = -captures(pile, top, rank_of(card))
        laid += points[card] + (1 << 16)
        won += taking & (laid + pisti_points(rules, plan.ply + seat, pile, top, rank_of(card)))
        won = -won
        takers |= taking & (1 << seat)
        laid &= ~taking
        pile = (pile + 1) & ~taking
        top = rank_of(card) | (taking & NO_RANK)
        left ^= bit(card)
    trick.left, trick.top, trick.pile = left, top, pile
    trick.any_taker = takers != 0
    trick.they_took_first = lowest(takers | 16) & 1
    standing = choose(takers != 0, taken(standing >> (32 * trick.they_took_first), won), standing)
    trick.standing = standing + <uint64_t>laid - (<uint64_t>laid << 32)
    return trick


cdef inline Verdict final_verdict(const Rules* rules, int pile, Standing standing) noexcept nogil:
    """The verdict for seat 0's team once the last card is played."""
    cdef int they_sweep = ~pile & 1  # every play since the last capture has grown the pile
    cdef Standing swept = standing >> (32 * they_sweep)
    cdef int lead = <int>(swept >> 16 & LANE) - ZERO
    cdef int spare = (<int>(swept & LANE) - ZERO
                      + majority_points(rules, lead, 0) - majority_points(rules, 0, lead))
    cdef int lost = -<int>(spare < 0)
    spare, lead = spare ^ lost, (lead ^ lost) - lost  # now the winner's
    # A winner who is behind in cards can spare them all: as unsigned, that lead is huge.
    cdef unsigned int spare_cards = (lead - (lead > 0)) | -<int>(rules.majority == 0)
    cdef Verdict verdict = lanes(spare, min(spare_cards, <unsigned int>AMPLE), AMPLE, AMPLE)
    verdict |= every_lane(WON) & ~<uint64_t>lost
    return choose(they_sweep, swap_takers(verdict), verdict)
