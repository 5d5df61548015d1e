"""Fillings, or cards for all the gaps of a view: drawing one, finding one, and counting them."""

import math

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from pisti_fast._core.bitboard cimport (
    JACKS, CardSet, bit, count, list_cards, lowest, of_rank, rank_of,
)
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport Random, random_below, random_card, seeded, swap
from solver._worlds.fit cimport (
    Fit, dealers_missed, follows_a_gap, gap_faults, has, last_hands, options, prepare_fit,
)

NO_BOTTOM = -1
TOO_FEW = -2

cdef enum:
    COUNTING_TRIES = 200_000


cdef void limit_options(
    const Fit* fit, int first, CardSet cards, unsigned char* limits
) noexcept nogil:
    """For each gap from `first` on, the most of `cards` that the gaps before it can leave it."""
    cdef int left = count(cards), jacks = count(cards & JACKS), others = left - jacks, gap, limit
    cdef CardSet admitted
    for gap in range(first, fit.gap_count):
        admitted = fit.gaps[gap].cards & cards
        limit = min(jacks, count(admitted & JACKS)) + min(others, count(admitted & ~JACKS))
        if follows_a_gap(fit, gap) and has(fit.record.took, fit.gaps[gap].place):
            limit = min(limit, jacks + 3)
        limits[gap] = max(0, min(limit, left))
        left -= 1
        jacks -= not admitted & ~JACKS
        others -= not admitted & JACKS


cdef bint try_filling(
    const Fit* fit, int first, CardSet cards, const unsigned char* limits, Random* random,
    unsigned char* missed,
) noexcept nogil:
    """Fill the gaps from `first` on, or fail. A filling has one chance in the limits' product."""
    cdef CardSet fitting
    cdef int gap
    for gap in range(first, fit.gap_count):
        fitting = options(fit, gap, missed) & cards
        if random_below(random, limits[gap]) >= count(fitting):
            return False
        missed[gap] = random_card(random, fitting)
        cards ^= bit(missed[gap])
    return True


cdef int ways_on(const Fit* fit, const unsigned char* missed) noexcept nogil:
    """How many last hands of the dealer's go with a filling."""
    cdef CardSet rest = fit.unseen
    cdef int gap
    for gap in range(fit.gap_count):
        rest ^= bit(missed[gap])
    return last_hands(fit, dealers_missed(fit, missed), rest, fit.last_hand_size)


cdef int faults(const Fit* fit, const unsigned char* missed) noexcept nogil:
    return gap_faults(fit, missed) + (not ways_on(fit, missed))


cdef bint find_filling(const Fit* fit, unsigned char* missed) noexcept nogil:
    """Fill the gaps as in some world that fits, by exchanging cards until no fault is left."""
    cdef Random random = seeded(0, 0)
    cdef unsigned char[52] cards
    cdef int size = list_cards(fit.unseen, cards), now = faults(fit, cards), after, gap, other, _
    for _ in range(MENDING_STEPS if fit.gap_count else 0):
        if not now:
            break
        gap, other = random_below(&random, fit.gap_count), random_below(&random, size)
        swap(cards, gap, other)
        after = faults(fit, cards)
        if is_kept(now, after, &random):
            now = after
        else:
            swap(cards, gap, other)
    memcpy(missed, cards, fit.gap_count)
    return not now


cdef uint64_t count_from(
    const Fit* fit, int gap, CardSet cards, unsigned char* missed, long long* steps
) noexcept nogil:
    """Count on from a gap while `steps` are left. One card is tried for all that fit alike."""
    if gap == fit.gap_count:
        return ways_on(fit, missed)
    cdef CardSet fitting = options(fit, gap, missed) & cards, alike
    cdef uint64_t ways = 0
    while fitting and steps[0] >= 0:
        steps[0] -= 1
        missed[gap] = lowest(fitting)
        alike = fitting & of_rank(rank_of(missed[gap]))
        alike &= fit.needed if fit.needed & bit(missed[gap]) else ~fit.needed
        ways += count(alike) * count_from(fit, gap + 1, cards ^ bit(missed[gap]), missed, steps)
        fitting ^= alike
    return ways


cdef tuple count_fillings(const Fit* fit, long long steps):
    """The pairs of a filling and a last hand for the dealer that fit, and whether that is exact.

    If counting takes more than `steps`, the number is estimated from how many tries succeed.
    """
    cdef unsigned char[52] missed, limits
    cdef Random random = seeded(0, 0)
    cdef uint64_t ways
    cdef int _
    memset(missed, 0, sizeof(missed))
    ways = count_from(fit, 0, fit.unseen, missed, &steps)
    if steps >= 0:
        return ways, True
    limit_options(fit, 0, fit.unseen, limits)
    ways = 0
    for _ in range(COUNTING_TRIES):
        if try_filling(fit, 0, fit.unseen, limits, &random, missed):
            ways += ways_on(fit, missed)
    return math.prod(limits[:fit.gap_count]) * (ways or 1) // COUNTING_TRIES, False


def misfit(ViewState view not None):
    """None if a world fits. Else the place of a gap that no card fits, NO_BOTTOM or TOO_FEW."""
    cdef unsigned char[52] missed
    cdef Fit fit
    cdef int gap
    prepare_fit(&fit, &view.c)
    if find_filling(&fit, missed):
        return None
    for gap in range(fit.gap_count):
        if not fit.gaps[gap].cards:
            return fit.gaps[gap].place
    fit.has_need = False
    return NO_BOTTOM if find_filling(&fit, missed) else TOO_FEW
