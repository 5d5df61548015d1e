# A round three ways: what all have seen, what one seat knows, and the whole truth.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport (
    DECK, JACK, NO_CARD, NO_RANK, CardSet, bit, rank_of, set_points,
)
from pisti_fast._core.random cimport Random, shuffle
from pisti_fast._core.rules cimport (
    CENTRE, HAND_SIZE, HANDS, NO_SEAT, PLAYS, Rules, deal_start, hand_index, last_hand_plies,
    seat_at, sees_hidden, side_at,
)
from pisti_fast._core.table cimport Table, add_hidden_points, collect, finish, lay, play

ctypedef uint64_t Places  # one bit for each place of Record.laid

cdef struct Record:
    Rules rules
    Table table
    CardSet seen             # turned up or played
    int bottom               # NO_CARD unless known
    int hidden_count         # face-down centre cards
    # The round's history. The centre lies at 0 to 3, face-down cards first, and each play at
    # CENTRE + ply. A snapshot has only its pile there. NO_CARD is a card that was not seen.
    signed char laid[52]
    Places missed            # plays, and cards of a snapshot's pile, that were not seen
    Places took              # plays that captured; a snapshot has the one before its pile
    int first_ply            # of a snapshot; the order of earlier plays is not known
    bint is_whole            # known from the start, with no play missed
    Table before_trail       # the trail is this deal's plays since any snapshot or missed card

cdef struct View:
    Record record
    CardSet hand    # of the seat to move
    CardSet hidden  # the hidden centre cards that this seat has seen

cdef struct Round:
    Record record
    CardSet hands[HANDS]  # cards still to play, by hand_index
    CardSet hidden


cdef inline int played_at(const Record* record, int ply) noexcept nogil:
    return record.laid[CENTRE + ply]


cdef inline void start_record(
    Record* record, const Rules* rules, const unsigned char* turned, int turned_count, int bottom
) noexcept nogil:
    cdef int at
    memset(record, 0, sizeof(Record))
    record.rules = rules[0]
    record.is_whole = True
    memset(record.laid, NO_CARD, CENTRE)
    for at in range(turned_count):
        record.seen |= bit(turned[at])
        record.laid[CENTRE - turned_count + at] = turned[at]
    record.bottom = bottom
    record.hidden_count = CENTRE - turned_count
    record.table.top = rank_of(turned[turned_count - 1])
    record.table.pile = CENTRE
    record.table.pile_points = set_points(record.seen)
    record.table.first_taker = NO_SEAT
    record.before_trail = record.table


cdef inline void observe(Record* record, int card) noexcept nogil:
    """Note a play."""
    cdef int place = CENTRE + record.table.ply
    record.laid[place] = card
    play(&record.table, &record.rules, card)
    record.took |= <Places>(record.table.pile == 0) << place
    record.seen |= bit(card)
    if record.table.ply == deal_start(&record.rules, record.table.ply):
        record.before_trail = record.table


cdef inline void observe_missed(Record* record, bint took) noexcept nogil:
    """Note a play that was not seen. Its points, and any pişti that it made, are not counted."""
    cdef int ply = record.table.ply
    record.laid[CENTRE + ply] = NO_CARD
    record.missed |= <Places>1 << (CENTRE + ply)
    record.is_whole = False
    lay(&record.table, NO_RANK, 0)
    if took:
        record.took |= <Places>1 << (CENTRE + ply)
        if record.table.first_taker == NO_SEAT:
            record.table.first_taker = seat_at(&record.rules, ply)
        collect(&record.table, side_at(&record.rules, ply))
    record.before_trail = record.table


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
    cdef int bottom = deck[51]
    start_record(&round.record, rules, deck, turned, bottom if rules.show_bottom else NO_CARD)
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


cdef inline bint try_play(Round* round, int card) noexcept nogil:
    """Play any number, if it is a card of the hand to move."""
    if round.record.table.ply == PLAYS or not (0 <= card < 52 and hand_to_move(round) & bit(card)):
        return False
    play_in_round(round, card)
    return True


cdef inline bint try_plays(Round* round, const unsigned char* cards, int length) noexcept nogil:
    cdef int at
    for at in range(length):
        if not try_play(round, cards[at]):
            return False
    return True


cdef inline Table open_table(const Round* round) noexcept nogil:
    """The table with the hidden cards' points counted, and scored if the round is over."""
    cdef Table table = round.record.table
    add_hidden_points(&table, &round.record.rules, set_points(round.hidden))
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


cdef inline Table known_table(const View* view) noexcept nogil:
    """The table with the points of the hidden cards that the seat has seen."""
    cdef Table table = view.record.table
    add_hidden_points(&table, &view.record.rules, set_points(view.hidden))
    return table


cdef inline CardSet captured_cards(const View* view) noexcept nogil:
    """The captured cards that the seat knows of."""
    cdef CardSet cards = view.record.seen | view.hidden
    cdef int end = CENTRE + view.record.table.ply, place
    for place in range(end - view.record.table.pile, end):
        if view.record.laid[place] != NO_CARD:
            cards &= ~bit(view.record.laid[place])
    return cards


cdef inline CardSet awaited_bottom(const Record* record) noexcept nogil:
    """The bottom card as a set, while it is known and has not been seen to fall."""
    return 0 if record.bottom == NO_CARD else bit(record.bottom) & ~record.seen


cdef inline CardSet pending_bottom(const Record* record) noexcept nogil:
    """The same, unless it may have been a missed play: so it is sure to be the dealer's still."""
    if (record.missed >> CENTRE) & last_hand_plies(&record.rules):
        return 0
    return awaited_bottom(record)


cdef inline CardSet unseen(const View* view) noexcept nogil:
    """The cards whose place the seat to move does not know."""
    return DECK & ~(view.record.seen | view.hand | view.hidden | pending_bottom(&view.record))
