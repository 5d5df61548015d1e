"""Opponents who play as people do: by a few rules of thumb in turn, and not always attending.

They share nothing with the network or with the expert's picture of people, so they are a fair test
of both. The people themselves are in people.py.
"""

cimport cython
from pisti_fast._core.bitboard cimport (
    ACES, GOOD_TEN, GOOD_TWO, JACK, JACKS, NO_CARD, CardSet, bit, count, lowest, of_rank, rank_of,
)
from pisti_fast._core.random cimport random_card, random_unit
from pisti_fast._core.rules cimport CENTRE, deal_start, seat_at, side_at
from pisti_fast._core.states cimport Record, unseen
from pisti_fast._core.table cimport Table, best_rival
from solver._players.player cimport Player, Turn

cdef enum:
    MOST_CONCERNS = 5
    UPSET_AT = 4  # points behind in the round, or four times as many in the match

# In the order of CONCERNS.
cdef enum Concern:
    NOTHING, SAFE, SAFE_IF_BARE, GUARD, THRIFT, PAIR, ECHO, PASSED, LOW, HIGH
    FOLLOW, MIDDLE, RISKY, SHED

CONCERNS = ("", "safe", "safe_if_bare", "guard", "thrift", "pair", "echo", "passed", "low", "high",
            "follow", "middle", "risky", "shed")

cdef struct Nature:  # see people.py
    int memory
    float jack_price
    float jack_whim
    float overlooks
    float feints
    float slips
    float attention
    int concerns[MOST_CONCERNS]


cdef inline bint happens(Turn* turn, float chance) noexcept nogil:
    return random_unit(&turn.random) < chance


cdef CardSet fallen(const Record* record, int how_many) noexcept nogil:
    """The latest cards to have come to the table."""
    cdef int end = CENTRE + record.table.ply, place
    cdef CardSet cards = 0
    for place in range(max(0, end - how_many), end):
        if record.laid[place] != NO_CARD:
            cards |= bit(record.laid[place])
    return cards


cdef CardSet passed_by_next(const Record* record) noexcept nogil:
    """The cards that the next seat has played on in this deal, without matching them."""
    cdef int now = record.table.ply, ply, under, over
    cdef CardSet cards = 0
    for ply in range(max(1, deal_start(&record.rules, now)), now):
        under, over = record.laid[CENTRE + ply - 1], record.laid[CENTRE + ply]
        if seat_at(&record.rules, ply) == seat_at(&record.rules, now + 1) and under != NO_CARD:
            cards |= bit(under) if rank_of(under) != rank_of(over) else 0
    return cards


cdef CardSet played_opposite(const Record* record) noexcept nogil:
    """The cards played in this deal by the seat two before: the partner, if there is one."""
    cdef int ply = record.table.ply - 2
    cdef CardSet cards = 0
    while ply >= deal_start(&record.rules, record.table.ply):
        if record.laid[CENTRE + ply] != NO_CARD:
            cards |= bit(record.laid[CENTRE + ply])
        ply -= record.rules.players
    return cards


cdef int appeal(const Turn* turn, const Nature* nature, int concern, int card) noexcept nogil:
    """The higher, the sooner someone with this concern lays the card."""
    cdef const Record* record = &turn.view.record
    cdef CardSet rank = of_rank(rank_of(card)), hand = turn.view.hand
    if concern == SAFE or (concern == SAFE_IF_BARE and record.table.pile == 0):
        if nature.memory >= 52:
            return -count(rank & unseen(&turn.view))
        return count(rank & (hand | fallen(record, nature.memory)))
    if concern == GUARD:
        return not bit(card) & (GOOD_TWO | GOOD_TEN)
    if concern == THRIFT:
        return not bit(card) & (ACES | GOOD_TWO | GOOD_TEN)
    if concern == PAIR:
        return count(rank & hand) > 1
    if concern == ECHO:
        return rank & fallen(record, 4) != 0
    if concern == PASSED:
        return rank & passed_by_next(record) != 0
    if concern == FOLLOW:
        return rank & played_opposite(record) != 0
    if concern == MIDDLE:
        return -abs(rank_of(card) - 6)
    if concern == RISKY:  # to keep the safe cards for a bare table
        return -count(rank & (hand | fallen(record, nature.memory)))
    if concern == SHED:
        return bit(card) & (ACES | GOOD_TWO | GOOD_TEN) != 0
    return rank_of(card) * ((concern == HIGH) - (concern == LOW))


cdef int discard(Turn* turn, const Nature* nature, CardSet cards) noexcept nogil:
    """Each concern that comes to mind narrows the choice."""
    cdef CardSet rest, kept
    cdef int at, best, liking
    for at in range(MOST_CONCERNS):
        if not happens(turn, nature.attention):
            continue
        rest, kept, best = cards, 0, -52
        while rest:
            liking = appeal(turn, nature, nature.concerns[at], lowest(rest))
            if liking > best:
                kept, best = 0, liking
            kept |= bit(lowest(rest)) if liking == best else 0
            rest &= rest - 1
        cards = kept
    return random_card(&turn.random, cards)


cdef bint spends_jack(Turn* turn, const Nature* nature) noexcept nogil:
    """A jack comes cheaper as the hand runs down, and with a second one."""
    cdef const Table* table = &turn.view.record.table
    cdef int spare = count(turn.view.hand) - count(turn.view.hand & JACKS)
    cdef double worth = 2 * table.pile_points + min(table.pile, 10)
    worth += nature.jack_whim * (random_unit(&turn.random) - random_unit(&turn.random))
    return spare == 0 or worth >= nature.jack_price * (1 + spare) / 4


cdef int choose_by(Turn* turn, const Nature* nature) noexcept nogil:
    cdef const Table* table = &turn.view.record.table
    cdef CardSet hand = turn.view.hand, matches = hand & of_rank(table.top)
    cdef CardSet others = hand & ~(matches | JACKS)
    if others and happens(turn, nature.slips):
        return random_card(&turn.random, hand)
    if matches and others and table.pile > 1 and table.top != JACK and (
        happens(turn, nature.overlooks) or (not table.pile_points and happens(turn, nature.feints))
    ):
        return discard(turn, nature, others)
    if matches:
        return lowest(matches & (GOOD_TWO | GOOD_TEN) or matches)
    if hand & JACKS and (not others or (table.pile and spends_jack(turn, nature))):
        return lowest(hand & JACKS)
    return discard(turn, nature, others)


@cython.final
cdef class Person(Player):
    cdef Nature[2] natures  # when calm, and when losing
    cdef Player mentor
    cdef float insight

    def __cinit__(self, Nature calm, Nature losing, Player mentor=None, float insight=0):
        """With the chance `insight`, it sees the card that `mentor` would play."""
        self.natures[0], self.natures[1] = calm, losing
        self.mentor, self.insight = mentor, 0 if mentor is None else insight

    cdef int choose(self, Turn* turn) noexcept nogil:
        cdef const Record* record = &turn.view.record
        cdef int side = side_at(&record.rules, record.table.ply)
        cdef int behind = best_rival(record.table.points, side) - record.table.points[side]
        cdef int least_need = 1 << 30, other
        if self.insight and happens(turn, self.insight):
            return self.mentor.choose(turn)
        if turn.in_match:
            for other in range(record.rules.sides):
                least_need = least_need if other == side else min(least_need, turn.needs[other])
            behind += (turn.needs[side] - least_need) // 4
        return choose_by(turn, &self.natures[behind >= UPSET_AT])
