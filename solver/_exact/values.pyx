"""The questions that Python asks of a search: values, each card's value, the best line.

Values are final margins for the team to move. Ties go to the lowest card, so no answer depends
on what the search remembers. Every answer means nothing once the search's stop flag is raised.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from pisti_fast._core.bitboard cimport CardSet, list_cards, lowest
from pisti_fast._core.handles cimport RoundState
from pisti_fast._core.rules cimport CENTRE, HAND_SIZE, PLAYS, Rules, side_at
from pisti_fast._core.states cimport Round, hand_to_move, open_table, play_in_round, try_play
from pisti_fast._core.table cimport Table, lead
from solver._exact.search cimport Search, check_two_sides

cdef struct Pending:
    const Round* round
    int value


cdef int value_after(Search search, const Round* round, int card, int guess) noexcept nogil:
    cdef Round after = round[0]
    play_in_round(&after, card)
    cdef Table table = open_table(&after)
    if table.ply == PLAYS:
        return lead(table.points, &round.record.rules, 1)
    return -search.value(&after, -guess)


cdef bint keeps(Search search, const Round* round, int card, int value) noexcept nogil:
    """Whether `card`, which is not the round's last, is worth at least `value`."""
    cdef Round after = round[0]
    play_in_round(&after, card)
    return not search.reaches(&after, 1 - value)


cdef void value_hand(Search search, const Round* round, int* values) noexcept nogil:
    cdef unsigned char[HAND_SIZE] cards
    cdef Table table = open_table(round)
    cdef const Rules* rules = &round.record.rules
    cdef int at, guess = lead(table.points, rules, side_at(rules, table.ply))
    for at in range(list_cards(hand_to_move(round), cards)):
        guess = values[at] = value_after(search, round, cards[at], guess)


cdef dict card_values(Search search, const Round* round):
    cdef unsigned char[HAND_SIZE] cards
    cdef int[HAND_SIZE] values
    cdef int at
    with nogil:
        value_hand(search, round, values)
    return {cards[at]: values[at] for at in range(list_cards(hand_to_move(round), cards))}


cdef void play_best(Search search, Round* round, int value) noexcept nogil:
    """Play to the end a round that is worth `value` to the team to move."""
    cdef CardSet cards
    while round.record.table.ply < PLAYS:
        cards = hand_to_move(round)
        while cards & (cards - 1) and not keeps(search, round, lowest(cards), value):
            cards &= cards - 1
        play_in_round(round, lowest(cards))
        value = -value


cdef bytes best_line(Search search, Round round, int value):
    cdef int first = CENTRE + round.record.table.ply
    with nogil:
        play_best(search, &round, value)
    return (<const char*>round.record.laid)[first:CENTRE + PLAYS]


cdef const Round* unfinished(RoundState state) except NULL:
    if state is None or state.c.record.table.ply == PLAYS:
        raise ValueError("no card is left to play")
    check_two_sides(&state.c.record.rules)
    return &state.c


def values(Search search not None, states):
    """The value of each RoundState, each new to the search, in one stretch without the GIL."""
    cdef tuple held = tuple(states)
    cdef Py_ssize_t at, length = len(held)
    cdef Pending* pending = <Pending*>PyMem_Malloc(length * sizeof(Pending))
    if not pending:
        raise MemoryError
    try:
        for at in range(length):
            pending[at].round = unfinished(held[at])
        with nogil:
            for at in range(length):
                pending[at].value = search.solve(pending[at].round)
        return [pending[at].value for at in range(length)]
    finally:
        PyMem_Free(pending)


def values_and_line(Search search not None, RoundState state):
    """The value of each card in hand, and the best line."""
    search.load(unfinished(state))
    moves = card_values(search, &state.c)
    return moves, best_line(search, state.c, max(moves.values()))


def values_along(Search search not None, RoundState state, bytes plays not None):
    """The value of each card in hand before each of `plays`."""
    cdef Round round = unfinished(state)[0], before
    cdef unsigned char card
    search.load(&round)
    found = []
    for card in plays:
        before = round
        if not try_play(&round, card):
            raise ValueError("a card was not held")
        found.append(card_values(search, &before))
    return found
