# A person's habits are one weight for each cue. They play a card with a chance in proportion to
# exp(the sum of its cues, each times its weight).

from pisti_fast._core.random cimport Random, random_unit

cdef enum Cue:
    SCORE          # the network's, less the best in hand, in points
    MATCH          # captures by rank
    PISTI
    MATCH_POINTS   # on the card itself
    JACK_TAKES     # with no match in hand
    JACK_POINTS    # that, times the pile's points
    JACK_PILE      # times its size
    JACK_HAND      # times the cards in hand, beyond two
    JACK_THROWN    # on a bare table
    COPIES         # from here on, of a card laid that is no jack: the unseen cards of its rank
    COPIES_BARE    # the same, on a bare table
    COPIES_POINTS  # the same, times the pile's points
    DEAD           # there are none
    CARD_POINTS
    TWIN           # another of its rank is in hand
    TWIN_BARE
    ORDER          # how high it is among the cards in hand
    ECHO           # its rank was among the last three cards
    RECENT         # how many of the last eight were of its rank
    PASSED         # the next seat has let its rank lie in this deal

cdef enum:
    CUES = 20
    TYPES = 8
    STRONG = 0  # the type that plays by the network alone

# The types of player that a network was trained against, and how common each is taken to be.
cdef struct PlayerTypes:
    float habits[TYPES][CUES]
    float shares[TYPES]

# Whom a seat believes that it sits with, as inputs for the network: 64 stands for 1.
cdef struct TypeInputs:
    int next[TYPES]      # the chance that the next seat is of each type
    int partner_strong
    int previous_strong
    int low_first        # from -1 to 1: the next seat lays its high cards first, or its low ones


cdef inline float partner_share(const PlayerTypes* types, int type_) noexcept nogil:
    """A partner is likelier than an opponent to play as we do."""
    return 0.65 * (type_ == STRONG) + 0.35 * types.shares[type_]


cdef inline float low_first(const float* habits) noexcept nogil:
    return max(-1.0, min(1.0, -habits[<int>ORDER]))


cdef inline TypeInputs strangers(const PlayerTypes* types) noexcept nogil:
    """Nothing says which way they go through the ranks, so ranks that stand alike score alike."""
    cdef TypeInputs type_inputs
    cdef int type_
    for type_ in range(TYPES):
        type_inputs.next[type_] = <int>(64 * types.shares[type_])
    type_inputs.partner_strong = <int>(64 * partner_share(types, STRONG))
    type_inputs.previous_strong = type_inputs.next[<int>STRONG]
    type_inputs.low_first = 0
    return type_inputs


cdef inline int draw_type(const float* odds, Random* random) noexcept nogil:
    cdef double left = 0
    cdef int type_
    for type_ in range(TYPES):
        left += odds[type_]
    left *= random_unit(random)
    for type_ in range(TYPES - 1):
        left -= odds[type_]
        if left < 0:
            return type_
    return TYPES - 1
