# Sixteen rounds played in step. Every seat plays once a turn whatever it holds, so all lanes are
# at the same ply with hands of the same size, and each loop over lanes becomes vector code.
#
# A set of cards takes two rows: word 0 holds cards 0 to 31, and word 1 the rest.

from libc.string cimport memcpy

from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.rules cimport HAND_SIZE, MOST_SIDES, PLAYS, Rules, hand_index, rivals
from pisti_fast._core.states cimport Record, Round, View

cdef enum:
    LANES = 16
    GOOD_TWO_CARD = 4
    GOOD_TEN_CARD = 37
    NIBBLES = 0x11111111  # the lowest bit of each
    TRAIL = 12            # the plays of a deal that can come before a choice

# A play on the trail is a word of these fields, each named for its lowest bit. 0 is a play unseen.
cdef enum:
    TRAIL_RANK = 0     # 4 bits: of the card
    TRAIL_TOP = 4      # 4 bits: the rank that it was played on
    TRAIL_PILE = 8     # 2 bits: the pile was bare, a lone card, poor or rich
    TRAIL_MANNER = 10  # 5 bits: see `note_trail`

# What the plays of this deal have told everybody about one seat.
cdef struct Tells:
    int passed[2][LANES]  # the cards of every rank that it did not match
    int thrown[LANES]     # one bit for each rank that it laid without capturing
    int refused[LANES]    # the worth of the richest pile that it left lying
    int boldest[LANES]    # the greatest risk that it ran with a card laid
    int gave[LANES]       # the most points on a card that it laid
    int jacks[LANES]      # how many it played
    # Beside a card that it laid: the ranks of which more had been seen, and those of which as many
    # had been seen and that are lower, or higher. Bit 3 of a rank's nibble stands for the rank.
    int safer[2][LANES]
    int lower[2][LANES]
    int higher[2][LANES]

cdef struct Lanes:
    int cards[PLAYS][LANES]  # four rows a hand, by hand_index; the cards still held come first
    Tells tells[4]
    int trail[TRAIL][LANES]  # this deal's plays, in order
    int top[LANES]
    int pile[LANES]
    int pile_points[LANES]
    int captured[MOST_SIDES][LANES]
    int points[MOST_SIDES][LANES]
    int pistis[MOST_SIDES][LANES]
    int bonuses[MOST_SIDES][LANES]  # points for piştis, since the lanes were loaded
    int first_taker[LANES]
    int seen[2][LANES]
    int recent[LANES]        # the ranks of the last eight cards, a nibble each, the latest lowest
    int hidden[2][LANES]
    int hidden_points[LANES]
    int bottom[LANES]        # NO_CARD unless shown
    # Cards out of play that one seat, the viewer, missed or forgot. Every other seat saw them,
    # unless they lay face down.
    int forgotten[2][LANES]
    int viewer
    Rules rules
    int ply

# By side: with the hidden cards' points counted, and scored if the round is over.
cdef struct Standing:
    int cards[MOST_SIDES][LANES]
    int points[MOST_SIDES][LANES]
    int majority[MOST_SIDES][LANES]  # the part of the points that is for most cards


cdef void load_before_trail(Lanes* lanes, const Record* record) noexcept nogil
cdef void load_record(Lanes* lanes, const Record* record) noexcept nogil
cdef void load_views(Lanes* lanes, const View** views) noexcept nogil
cdef void load_round(Lanes* lanes, int lane, const Round* round) noexcept nogil
cdef void set_hidden(Lanes* lanes, int lane, CardSet hidden) noexcept nogil
cdef void set_forgotten(Lanes* lanes, int lane, CardSet cards) noexcept nogil
cdef void clear_trail(Lanes* lanes) noexcept nogil
cdef void observe(Lanes* lanes, const int* cards) noexcept nogil
cdef void observe_all(Lanes* lanes, int card) noexcept nogil
cdef void play_slots(Lanes* lanes, const int* slots) noexcept nogil
cdef void play_slot(Lanes* lanes, int slot) noexcept nogil
cdef void find_standing(const Lanes* lanes, Standing* standing) noexcept nogil


cdef inline int hand_row(const Lanes* lanes) noexcept nogil:
    """The first row in `cards` of the hand to move."""
    return HAND_SIZE * hand_index(&lanes.rules, lanes.ply)


cdef inline void copy_but_hands(Lanes* lanes, const Lanes* other) noexcept nogil:
    cdef size_t hands = sizeof(lanes.cards)  # they come first
    memcpy(<char*>lanes + hands, <const char*>other + hands, sizeof(Lanes) - hands)


cdef inline CardSet lane_seen(const Lanes* lanes, int lane) noexcept nogil:
    return <unsigned int>lanes.seen[0][lane] | <CardSet>lanes.seen[1][lane] << 32


cdef inline int lane_lead(
    const int* by_side, const Rules* rules, int side, int lane
) noexcept nogil:
    """As `lead`, of a figure by side and lane."""
    return rules.sides * by_side[LANES * side + lane] - (
        by_side[lane] + by_side[LANES + lane] + by_side[2 * LANES + lane]
        + by_side[3 * LANES + lane])


cdef inline void find_margins(
    const int* by_side, const Rules* rules, int side, float* margins
) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        margins[lane] = <float>lane_lead(by_side, rules, side, lane) / rivals(rules)


# Helpers for loops over lanes: 32 bits wide and free of branches.

cdef inline int when(int condition, int value) noexcept nogil:
    return value & -condition


cdef inline int points_of(int card) noexcept nogil:
    return ((card < 4) + (card >> 2 == 10)
            + when(card == GOOD_TWO_CARD, 2) + when(card == GOOD_TEN_CARD, 3))


cdef inline int in_word(int word, int card, int pattern) noexcept nogil:
    """The part in `word` of a set made by shifting `pattern` up to `card`."""
    return when(card >> 5 == word, <int>(<unsigned int>pattern << (card & 31)))


cdef inline int count_cards(unsigned int low, unsigned int high) noexcept nogil:
    low = count_by_rank(low) + count_by_rank(high)
    low = (low & 0x0F0F0F0FU) + ((low >> 4) & 0x0F0F0F0FU)
    return <int>((low * 0x01010101U) >> 24)


cdef inline int points_in(int low, int high) noexcept nogil:
    """The points in a set, jacks aside."""
    return (count_suits(low & 15) + 2 * ((low >> GOOD_TWO_CARD) & 1)
            + 3 * ((high >> (GOOD_TEN_CARD - 32)) & 1))


cdef inline int pair(int low, int high) noexcept nogil:
    """Two int16 in one word, as dense.h takes its inputs."""
    return <int>((<unsigned int>low & 0xFFFFU) | <unsigned int>high << 16)


cdef inline int suits_of(int low, int high, int rank) noexcept nogil:
    """The nibble of `rank` in a set."""
    return ((low ^ when(rank > 7, low ^ high)) >> (4 * rank & 31)) & 15


cdef inline int count_suits(int suits) noexcept nogil:
    return suits - (suits >> 1) - (suits >> 2) - (suits >> 3)


cdef inline unsigned int count_by_rank(unsigned int cards) noexcept nogil:
    """In each nibble of one word of a set, how many cards it had."""
    cards -= (cards >> 1) & 0x55555555U
    return (cards & 0x33333333U) + ((cards >> 2) & 0x33333333U)


cdef inline unsigned int ranks_with(unsigned int counts, int least) noexcept nogil:
    """Bit 3 of each nibble that counts at least so many."""
    return (counts + <unsigned int>NIBBLES * (8 - least)) & 0x88888888U


cdef inline int times_among(unsigned int ranks, int rank, unsigned int which) noexcept nogil:
    """How many nibbles are `rank`, of those whose lowest bit is in `which`."""
    ranks ^= <unsigned int>NIBBLES * rank
    ranks |= ranks >> 2
    return <int>(((~(ranks | ranks >> 1) & which) * <unsigned int>NIBBLES) >> 28)
