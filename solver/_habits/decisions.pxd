# Plays whose whole hand has since been seen, and so tell of the player.

from pisti_fast._core.bitboard cimport JACK, CardSet, count, rank_of
from pisti_fast._core.rules cimport sees_hidden
from pisti_fast._core.states cimport Record
from solver._policy.lanes cimport Lanes
from solver._policy.network cimport Weights
from solver._policy.player_types cimport CUES

cdef enum:
    MOST_DECISIONS = 18  # of one seat in a round

cdef struct Decision:
    float cues[4][CUES]  # the card played comes first
    int size
    int alike            # one bit for each card that plays as it does
    int akin             # one for each of its manner: a match, a jack, or a plain discard
    float blur           # see chance_of_play

cdef struct Decisions:
    Decision each[MOST_DECISIONS]
    int count


# `by_chair[0]` gets the choices of the seat after `seat`, and so on round the table.
cdef void find_decisions(
    Weights weights, const Record* record, CardSet hidden, int seat, Decisions* by_chair
) noexcept nogil


cdef inline int manner_of(int card, int top) noexcept nogil:
    return (rank_of(card) == top) + 2 * (rank_of(card) == JACK)


cdef inline float blur_for(
    const Lanes* lanes, int seat, const Record* record, CardSet hidden
) noexcept nogil:
    """A seat that has seen cards which we have not counts them otherwise than we think."""
    cdef bint saw_more = count(hidden) < record.hidden_count and sees_hidden(
        &lanes.rules, lanes.first_taker[0], seat)
    return 0.25 if saw_more or not record.is_whole else 0.02


cdef inline float chance_of_play(
    float alike, float akin, int alike_count, int akin_count, int size, float blur
) noexcept nogil:
    """From the chances that the habits give to cards alike and akin.

    One play in a hundred is any card at all, and with the chance `blur` it is any card of the
    manner that the habits call for. So no play is impossible, and one lapse changes little.
    """
    return (<float>0.99 - blur) * alike + alike_count * (
        blur * akin / akin_count + <float>0.01 / size)
