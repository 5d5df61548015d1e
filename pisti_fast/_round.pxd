# A round three ways: what all have seen, what one seat knows, and the whole truth.

from libc.string cimport memset

from pisti_fast._bitboard cimport (
    DECK, JACK, NO_CARD, NO_RANK, CardSet, bit, rank_of, set_points,
)
from pisti_fast._random cimport Random, shuffle
from pisti_fast._table cimport (
    CENTRE, HAND_SIZE, HANDS, NO_SEAT, PLAYS, Rules, Table, add_hidden_points, captures,
    deal_start, finish, hand_index, lay, play, seat_at, sees_hidden,
)

cdef enum:
    IN_PILE = 2  # index into Record.missed, after the two teams

cdef struct Record:
    Rules rules
    Table table
    CardSet seen             # turned up or played
    int bottom               # NO_CARD unless shown
    int hidden_count         # face-down centre cards
    int missed[3]            # cards not seen whose points count: taken by each team, in the pile
    Table origin             # the table before the trail
    unsigned char trail[16]  # the latest plays of this deal that are known in order
    int trail_length

cdef struct View:
    Record record
    CardSet hand    # of the seat to move
    CardSet hidden  # the hidden centre cards that this seat has seen

cdef struct Round:
    Record record
    CardSet hands[HANDS]  # cards still to play, by hand_index
    CardSet hidden


cdef inline void restart_trail(Record* record) noexcept nogil:
    record.origin = record.table
    record.trail_length = 0


cdef inline void start_record(
    Record* record, const Rules* rules, const unsigned char* turned, int turned_count, int bottom
) noexcept nogil:
    cdef int at
    memset(record, 0, sizeof(Record))
    record.rules = rules[0]
    for at in range(turned_count):
        record.seen |= bit(turned[at])
    record.bottom = bottom if rules.show_bottom else NO_CARD
    record.hidden_count = CENTRE - turned_count
    record.table.top = rank_of(turned[turned_count - 1])
    record.table.pile = CENTRE
    record.table.pile_points = set_points(record.seen)
    record.table.first_taker = NO_SEAT
    restart_trail(record)


cdef inline void observe(Record* record, int card) noexcept nogil:
    """Note a play."""
    if captures(record.table.pile, record.table.top, rank_of(card)):
        record.missed[record.table.ply & 1] += record.missed[IN_PILE]
        record.missed[IN_PILE] = 0
    play(&record.table, &record.rules, card)
    record.seen |= bit(card)
    record.trail[record.trail_length] = <unsigned char>card
    record.trail_length += 1
    if record.table.ply == deal_start(&record.rules, record.table.ply):
        restart_trail(record)


cdef inline void observe_missed(Record* record) noexcept nogil:
    """Note a play that was not seen and did not capture."""
    lay(&record.table, NO_RANK, 0)
    record.missed[IN_PILE] += 1
    restart_trail(record)


cdef inline void shuffle_deck(
    Random* random, const Rules* rules, unsigned char* deck
) noexcept nogil:
    """Fill `deck` with 52 cards, uniformly over the decks that the rules allow."""
    cdef int card
    for card in range(52):
        deck[card] = <unsigned char>card
    while True:
        shuffle(random, deck, 52, 52)
        if may_deal(rules, deck):
            return


cdef inline bint is_legal_deck(const Rules* rules, const unsigned char* deck) noexcept nogil:
    """Whether any 52 bytes are the 52 cards, in an order that the rules allow."""
    cdef CardSet cards = 0
    cdef int at
    for at in range(52):
        cards |= bit(min(deck[at], 52))
    return cards == DECK and may_deal(rules, deck)


cdef inline bint may_deal(const Rules* rules, const unsigned char* deck) noexcept nogil:
    """Whether the rules allow this order of the 52 cards."""
    return not (rules.show_bottom and rank_of(deck[51]) == JACK) and turned_count(deck) <= CENTRE


cdef inline int turned_count(const unsigned char* deck) noexcept nogil:
    """How many cards are turned until one is no jack: five means a new deal."""
    cdef int turned = 1
    while rank_of(deck[turned - 1]) == JACK:
        turned += 1
    return turned


cdef inline void deal(Round* round, const Rules* rules, const unsigned char* deck) noexcept nogil:
    cdef int at, turned = turned_count(deck)
    start_record(&round.record, rules, deck, turned, deck[51])
    round.hidden = 0
    for at in range(turned, CENTRE):
        round.hidden |= bit(deck[at])
    memset(round.hands, 0, sizeof(round.hands))
    for at in range(PLAYS):
        round.hands[at // HAND_SIZE] |= bit(deck[CENTRE + at])


cdef inline CardSet hand_to_move(const Round* round) noexcept nogil:
    return round.hands[hand_index(&round.record.rules, round.record.table.ply)]


cdef inline void play_in_round(Round* round, int card) noexcept nogil:
    round.hands[hand_index(&round.record.rules, round.record.table.ply)] ^= bit(card)
    observe(&round.record, card)


cdef inline Table open_table(const Round* round) noexcept nogil:
    """The table with the hidden cards' points counted, and scored if the round is over."""
    cdef Table table = round.record.table
    add_hidden_points(&table, set_points(round.hidden))
    if table.ply == PLAYS:
        finish(&table, &round.record.rules)
    return table


cdef inline void view_of(const Round* round, View* view) noexcept nogil:
    """Copy out what the seat to move knows, and nothing more."""
    cdef const Record* record = &round.record
    cdef int seat = seat_at(&record.rules, record.table.ply)
    view.record = round.record
    view.hand = hand_to_move(round)
    view.hidden = round.hidden if sees_hidden(&record.rules, record.table.first_taker, seat) else 0


cdef inline CardSet pending_bottom(const Record* record) noexcept nogil:
    """The bottom card as a set, while it is known and not yet played."""
    return 0 if record.bottom == NO_CARD else bit(record.bottom) & ~record.seen


cdef inline CardSet unseen(const View* view) noexcept nogil:
    """The cards whose place the seat to move does not know."""
    return DECK & ~(view.record.seen | view.hand | view.hidden | pending_bottom(&view.record))
