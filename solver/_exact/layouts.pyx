"""Each card's exact value in the layouts of the cards that a seat has not seen."""

import math

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from pisti_fast._core.bitboard cimport JACKS, CardSet, bit, count, lowest, set_points
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport Random, random_below, seeded
from pisti_fast._core.rules cimport HAND_SIZE, HANDS, NO_SEAT, cards_held, hand_index, side_of
from pisti_fast._core.states cimport IN_PILE, Round, View, pending_bottom, unseen
from solver._exact.search cimport Search
from solver._exact.values cimport value_hand

cdef enum:  # where an unseen card may be: in one of the twelve hands, or
    TAKEN = HANDS          # taken by either team or in the pile, in the order of Record.missed
    FORGOTTEN = HANDS + 3  # captured, with its points already counted
    PLACES = HANDS + 4


cdef void measure_places(const View* view, int* sizes) noexcept nogil:
    cdef int ply = view.record.table.ply, taker = view.record.table.first_taker, place
    for place in range(HANDS):
        sizes[place] = cards_held(&view.record.rules, ply, place)
    sizes[HANDS - 1] -= count(pending_bottom(&view.record))
    sizes[hand_index(&view.record.rules, ply)] = 0
    for place in range(3):
        sizes[TAKEN + place] = view.record.missed[place]
    place = TAKEN + (IN_PILE if taker == NO_SEAT else side_of(&view.record.rules, taker))
    sizes[place] += view.record.hidden_count - count(view.hidden)
    sizes[FORGOTTEN] = count(unseen(view))
    for place in range(FORGOTTEN):
        sizes[FORGOTTEN] -= sizes[place]


cdef void share_out(
    const View* view, uint64_t number, uint64_t total, Random* random, CardSet* places
) noexcept nogil:
    """Place the unseen cards: the `number`th of `total` ways, or at random if `total` is 0."""
    cdef int[PLACES] sizes
    cdef CardSet cards = unseen(view)
    cdef uint64_t ways
    cdef int place
    measure_places(view, sizes)
    memset(places, 0, PLACES * sizeof(CardSet))
    while cards:
        if not total:
            number = random_below(random, count(cards))
        for place in range(PLACES):
            ways = total * sizes[place] // count(cards) if total else sizes[place]
            if number < ways:
                break
            number -= ways
        total = ways if total else 0
        sizes[place] -= 1
        places[place] |= bit(lowest(cards))
        cards &= cards - 1


cdef bint lay_out(const View* view, const CardSet* places, Round* round) noexcept nogil:
    """Make the round in which the unseen cards lie so, and say whether the rules allow it."""
    cdef int index
    round.record = view.record
    round.hidden = view.hidden
    for index in range(HANDS):
        round.hands[index] = places[index]
    round.hands[HANDS - 1] |= pending_bottom(&view.record)
    round.hands[hand_index(&view.record.rules, view.record.table.ply)] = view.hand
    for index in range(2):
        round.record.table.points[index] += set_points(places[TAKEN + index])
    round.record.table.pile_points += set_points(places[TAKEN + IN_PILE])
    return not (view.record.rules.show_bottom and places[HANDS - 1] == JACKS)


cdef object arrangements(list sizes):
    return math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))


def count_layouts(ViewState view not None):
    """How many layouts have a number, and how many of those the rules allow."""
    cdef int[PLACES] places
    measure_places(&view.c, places)
    cdef list sizes = places
    total, dealers = arrangements(sizes), sizes.pop(HANDS - 1)
    if view.c.record.rules.show_bottom and dealers == HAND_SIZE == count(unseen(&view.c) & JACKS):
        return total, total - arrangements(sizes)
    return total, total


def layout_values(Search search not None, ViewState view not None, numbers, seed):
    """For each of the numbered layouts that can be, the values of the hand, lowest card first.

    With a `seed` that is not None, each number draws a layout at random.
    """
    cdef CardSet[PLACES] places
    cdef int[HAND_SIZE] values
    cdef uint64_t number
    cdef uint32_t total = 0
    cdef Random random
    cdef Round round
    numbered, allowed = count_layouts(view)
    if seed is None:
        total = numbered
    found = []
    for number in numbers:
        if not allowed or 0 < total <= number:
            raise ValueError("no such layout")
        random = seeded(seed or 0, number)
        share_out(&view.c, number, total, &random, places)
        while not total and not lay_out(&view.c, places, &round):
            share_out(&view.c, number, total, &random, places)
        if lay_out(&view.c, places, &round):
            with nogil:
                search.load(&round)
                value_hand(search, &round, values)
            found.append(tuple([values[at] for at in range(count(view.c.hand))]))
    return found
