"""Immutable Python handles on the C structs.

Every constructor checks the invariants that compiled code relies on and raises ValueError, so
any handle that exists is safe to search. Messages for people come from the Python layer.
Cards are ints and card sets are bitboards. Sides count from 0, and seats and deals from 1.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport (
    DECK, JACKS, NO_CARD, NO_RANK, CardSet, bit, count, rank_of, set_points,
)
from pisti_fast._core.random cimport Random, seeded
from pisti_fast._core.rules cimport (
    CENTRE, HANDS, NO_SEAT, PLAYS, SEEN_BY_NOBODY, cards_held, deal_length, hand_index,
    hand_size_at, last_capturer, last_hand_plies, seat_at, sees_hidden, set_seating, side_of,
)
from pisti_fast._core.states cimport (
    Places, Record, awaited_bottom, captured_cards, deal, known_table, may_deal, observe,
    observe_missed, open_table, pending_bottom, played_at, shuffle_deck, start_record, try_plays,
    unseen, view_of,
)

cdef enum:
    MOST_POINTS = 1000  # far above any real round; keeps sums inside small integer types

cdef object _CHECKED = object()  # passed by the constructors here, so no blank handle can be made


cdef int require(bint holds, str what) except -1:
    if not holds:
        raise ValueError(what)
    return 0


cdef CardSet checked_set(bytes cards) except? 0:
    cdef CardSet found = 0
    cdef unsigned char card
    for card in cards:
        require(card < 52 and not found & bit(card), "not distinct cards")
        found |= bit(card)
    return found


cdef dict table_fields(Table table, const Rules* rules):
    """The struct as a dict, without the sides that the game lacks."""
    cdef dict fields = table
    for key in ("cards", "points", "pistis"):
        del fields[key][rules.sides:]
    return fields


@cython.final
cdef class RulesState:
    def __cinit__(
        self, int players, int jack_pisti, bint last_card_pisti, int hidden_seen_by,
        bint show_bottom, bint count_majority=True, int sides=2,
    ):
        require((players, sides) in ((4, 2), (2, 2), (3, 3), (4, 4)), "no such game")
        require(jack_pisti in (0, 10, 20), "jack_pisti must be 0, 10 or 20")
        require(0 <= hidden_seen_by <= SEEN_BY_NOBODY, "unknown hidden_seen_by")
        set_seating(&self.c, players, sides)
        self.c.jack_pisti = jack_pisti
        self.c.last_card_pisti = last_card_pisti
        self.c.hidden_seen_by = hidden_seen_by
        self.c.show_bottom = show_bottom
        self.c.majority = 3 if count_majority else 0

    def seat_at(self, int ply):
        return seat_at(&self.c, ply) + 1

    def side_of(self, int seat):
        return side_of(&self.c, seat - 1)

    def last_capturer(self, int ply, int pile):
        return last_capturer(&self.c, ply, pile)

    def deal_at(self, int ply):
        """The last deal, once the round is over."""
        return min(ply, PLAYS - 1) // deal_length(&self.c) + 1

    def hand_size_at(self, int ply):
        return hand_size_at(&self.c, ply)

    def hand_index(self, int ply):
        return hand_index(&self.c, ply)

    def last_hand_plies(self):
        """When the dealer's last hand, which has the bottom card, is played."""
        return [ply for ply in range(PLAYS) if last_hand_plies(&self.c) >> <int>ply & 1]

    def sees_hidden(self, int first_taker, int seat):
        """`first_taker` is 0 until somebody has captured."""
        return sees_hidden(&self.c, first_taker - 1, seat - 1)


cdef RecordState wrap_record(const Record* record):
    cdef RecordState state = RecordState.__new__(RecordState, _CHECKED)
    state.c = record[0]
    return state


@cython.final
cdef class RecordState:
    """What every seat has seen."""

    def __cinit__(self, token):
        require(token is _CHECKED, "use from_start or from_snapshot")

    @staticmethod
    def from_start(RulesState rules not None, bytes turned not None, int bottom):
        """Before the first play; `turned` is any jacks and then the card that is no jack."""
        cdef Record record
        cdef CardSet cards = checked_set(turned)
        require(0 < len(turned) <= CENTRE, "one to four cards are turned")
        require(cards & ~JACKS == bit(turned[len(turned) - 1]), "only jacks are turned over")
        require(NO_CARD <= bottom < 52, "no such bottom card")
        require(bottom == NO_CARD or not cards & bit(bottom), "the bottom card was turned")
        start_record(&record, &rules.c, turned, len(turned), bottom)
        return wrap_record(&record)

    @staticmethod
    def from_snapshot(
        RulesState rules not None, *, int ply, list pile not None, CardSet gone,
        tuple cards not None, tuple points not None, int bottom,
    ):
        """A position without its history.

        In `pile`, -1 is a card that was not seen. `gone` is the captured cards remembered.
        `cards` and `points` are by side, seat 0's first.
        """
        cdef Record record
        cdef CardSet in_pile = checked_set(bytes([card for card in pile if card != NO_CARD]))
        cdef int side, at, lowest_place
        memset(&record, 0, sizeof(Record))
        require(0 <= ply < PLAYS and len(pile) <= CENTRE + ply, "sizes out of range")
        require(NO_CARD <= bottom < 52, "no such card")
        require(not gone & (in_pile | ~DECK), "a captured card is in the pile")
        record.rules = rules.c
        record.seen = in_pile | gone
        record.bottom = bottom
        record.table.ply = record.first_ply = ply
        memset(record.laid, NO_CARD, sizeof(record.laid))
        lowest_place = CENTRE + ply - len(pile)
        record.took = <Places>1 << lowest_place >> 1
        for at in range(lowest_place, CENTRE + ply):
            record.laid[at] = pile[at - lowest_place]
            record.missed |= <Places>(record.laid[at] == NO_CARD) << at
        record.table.top = rank_of(played_at(&record, ply - 1)) & NO_RANK
        record.table.pile = len(pile)
        record.table.pile_points = set_points(in_pile)
        require(len(cards) == len(points) == rules.c.sides, "not one figure for each side")
        for side in range(rules.c.sides):
            record.table.cards[side], record.table.points[side] = cards[side], points[side]
            require(0 <= record.table.cards[side] <= 52, "card counts out of range")
            require(0 <= record.table.points[side] <= MOST_POINTS, "points out of range")
        require(sum(cards) + record.table.pile == CENTRE + ply, "the cards do not add up")
        require(count(gone) <= sum(cards), "more cards remembered than were captured")
        side = last_capturer(&rules.c, ply, len(pile))
        record.table.first_taker = side if sum(cards) else NO_SEAT
        record.before_trail = record.table
        return wrap_record(&record)

    def after(self, int card, bint took=False):
        """The record after a play; -1 is a card that was not seen, and captured if `took`."""
        cdef RecordState state = wrap_record(&self.c)
        require(self.c.table.ply < PLAYS, "the round is over")
        if card == NO_CARD:
            require(self.c.table.pile or not took, "nothing to capture")
            observe_missed(&state.c, took)
        else:
            require(0 <= card < 52 and not self.c.seen & bit(card), "not an unplayed card")
            observe(&state.c, card)
        return state

    @property
    def table(self):
        return table_fields(self.c.table, &self.c.rules)

    @property
    def seen(self):
        return self.c.seen

    @property
    def bottom(self):
        return self.c.bottom

    @property
    def laid(self):
        """The centre and the plays so far; -1 is a card that was not seen."""
        return [self.c.laid[place] for place in range(CENTRE + self.c.table.ply)]


@cython.final
cdef class ViewState:
    """What the seat to move knows; `hidden` is as many of the hidden cards as it has seen."""

    def __cinit__(self, RecordState record not None, CardSet hand, CardSet hidden):
        cdef int ply = record.c.table.ply
        cdef CardSet bottom = awaited_bottom(&record.c)
        require(ply < PLAYS, "the round is over")
        require(count(hand) == hand_size_at(&record.c.rules, ply), "wrong hand size")
        require(count(hidden) <= record.c.hidden_count, "too many hidden cards")
        require(not (hand | hidden) & (record.c.seen | ~DECK), "a card is in two places")
        require(not hidden & (hand | bottom), "a card is in two places")
        if hand_index(&record.c.rules, ply) == HANDS - 1:
            require(not pending_bottom(&record.c) & ~hand, "the dealer lacks the bottom card")
        else:
            require(not bottom & hand, "the bottom card is not the dealer's")
        self.c.record = record.c
        self.c.hand = hand
        self.c.hidden = hidden

    @property
    def record(self):
        return wrap_record(&self.c.record)

    @property
    def hidden(self):
        return self.c.hidden

    @property
    def ply(self):
        return self.c.record.table.ply

    @property
    def unseen(self):
        return unseen(&self.c)

    @property
    def captured(self):
        return captured_cards(&self.c)

    @property
    def table(self):
        return table_fields(known_table(&self.c), &self.c.record.rules)


cdef RoundState blank_round():
    return RoundState.__new__(RoundState, _CHECKED)


@cython.final
cdef class RoundState:
    """A round with every card's place known."""

    def __cinit__(self, token):
        require(token is _CHECKED, "use from_deck or from_hands")

    @staticmethod
    def from_deck(RulesState rules not None, bytes deck not None):
        cdef RoundState state = blank_round()
        require(checked_set(deck) == DECK, "not a whole deck")
        require(may_deal(&rules.c, deck), "four jacks in the centre, or one at the bottom")
        deal(&state.c, &rules.c, deck)
        return state

    @staticmethod
    def from_hands(RecordState record not None, hands, CardSet hidden):
        """`hands` is the round's twelve hands in dealing order, without the cards played."""
        cdef RoundState state = blank_round()
        cdef CardSet placed = record.c.seen | hidden, hand
        cdef int index
        require(len(hands) == HANDS, "a round has twelve hands")
        require(count(hidden) == record.c.hidden_count, "wrong number of hidden cards")
        require(not hidden & (record.c.seen | ~DECK), "a card is in two places")
        require(record.c.table.top != NO_RANK or not record.c.table.pile, "unknown top card")
        for index in range(HANDS):
            hand = hands[index]
            require(not hand & (placed | ~DECK), "a card is in two places")
            require(count(hand) == cards_held(&record.c.rules, record.c.table.ply, index),
                    "wrong hand size")
            placed |= hand
            state.c.hands[index] = hand
        require(not pending_bottom(&record.c) & ~state.c.hands[HANDS - 1],
                "the bottom card is not the dealer's")
        state.c.record = record.c
        state.c.hidden = hidden
        return state

    def after(self, bytes cards not None):
        """The round after these plays."""
        cdef RoundState state = blank_round()
        state.c = self.c
        require(try_plays(&state.c, cards, len(cards)), "a card was not held")
        return state

    def view(self):
        cdef View view
        require(self.c.record.table.ply < PLAYS, "the round is over")
        view_of(&self.c, &view)
        return ViewState(wrap_record(&view.record), view.hand, view.hidden)

    @property
    def record(self):
        return wrap_record(&self.c.record)

    @property
    def table(self):
        """The table with the hidden cards' points counted, and scored if the round is over."""
        return table_fields(open_table(&self.c), &self.c.record.rules)

    @property
    def ply(self):
        return self.c.record.table.ply

    @property
    def played(self):
        """The plays since the start, or since the snapshot."""
        return (<const char*>self.c.record.laid)[CENTRE + self.c.record.first_ply:CENTRE + self.ply]


def shuffled_deck(RulesState rules not None, uint64_t seed, uint64_t index):
    """The `index`th deck of a seed, as 52 bytes."""
    cdef unsigned char[52] deck
    cdef Random random = seeded(seed, index)
    shuffle_deck(&random, &rules.c, deck)
    return deck[:52]
