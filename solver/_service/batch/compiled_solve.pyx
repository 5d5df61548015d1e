"""`solve --batch` without Python, for lines as `pisti deal` writes them.

A whole chunk is read, dealt, solved and answered in one stretch without the GIL. A line that
differs in any way, or has a fault, is left to Python, so the two give the same answers.
Each `put_` function writes JSON at `out`, and returns the place after it.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdio cimport sprintf
from libc.string cimport memcpy, strlen

from pisti_fast._core.bitboard cimport list_cards
from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.rules cimport HAND_SIZE, PLAYS, Rules, seat_at
from pisti_fast._core.states cimport Round, deal, hand_to_move, is_legal_deck, played_at, try_plays
from solver._exact.search cimport Search, check_two_sides
from solver._exact.values cimport play_best, value_hand
from solver._runtime.clock cimport clock
from solver._service.batch.deal_lines cimport DealLine, parse_deal_line

from pisti_fast._reading import files

cdef Py_ssize_t LONGEST_LINE = files.MOST_LINE_BYTES

cdef enum:
    LONGEST_ID = 200       # bytes
    LONGEST_ANSWER = 1000  # bytes, with such an id

cdef struct Task:
    const char* text
    Py_ssize_t length
    char* answer
    char* end  # of the answer; NULL for none


cdef bint replay(Round* round, const Rules* rules, const DealLine* parsed) noexcept nogil:
    """Whether the line is a legal round with a card still to play."""
    if (parsed.deck.count != 52 or not is_legal_deck(rules, parsed.deck.cards)
            or parsed.played.count >= PLAYS):
        return False
    deal(round, rules, parsed.deck.cards)
    return try_plays(round, parsed.played.cards, parsed.played.count)


cdef inline char* put(char* out, const char* text) noexcept nogil:
    memcpy(out, text, strlen(text))
    return out + strlen(text)


cdef char* put_number(char* out, long long number) noexcept nogil:
    """With `sprintf`, an answer would take a twentieth longer."""
    if number < 0:
        out, number = put(out, b"-"), -number
    if number >= 10:
        out = put_number(out, number // 10)
    out[0] = c"0" + number % 10
    return out + 1


cdef inline char* put_card(char* out, int card) noexcept nogil:
    cdef const char* ranks = b"A23456789TJQK"
    cdef const char* suits = b"CDHS"
    out[0], out[1], out[2], out[3] = c'"', ranks[card >> 2], suits[card & 3], c'"'
    return out + 4


cdef char* put_solution(char* out, Search search, Round* round) noexcept nogil:
    """As Solution.to_json."""
    cdef unsigned char[HAND_SIZE] cards
    cdef int[HAND_SIZE] values, order
    cdef int first = round.record.table.ply, size = list_cards(hand_to_move(round), cards)
    cdef int at, other, place
    cdef long long nodes_before = search.context.nodes
    cdef double started = clock(False)
    search.load(round)
    value_hand(search, round, values)
    for at in range(size):
        place = 0
        for other in range(size):
            place += values[other] > values[at] or values[other] == values[at] and other < at
        order[place] = at
    play_best(search, round, values[order[0]])

    out = put_number(put(out, b'"seat": '), 1 + seat_at(&round.record.rules, first))
    out = put_number(put(out, b', "value": '), values[order[0]])
    out = put(put_card(put(out, b', "best": '), cards[order[0]]), b', "moves": [')
    for at in range(size):
        out = put_card(put(put(out, b", ") if at else out, b'{"card": '), cards[order[at]])
        out = put(put_number(put(out, b', "value": '), values[order[at]]), b"}")
    out = put(out, b'], "line": [')
    for at in range(first, PLAYS):
        out = put_card(put(out, b", ") if at > first else out, played_at(&round.record, at))
    out = put_number(put(out, b'], "nodes": '), search.context.nodes - nodes_before)
    cdef int micros = <int>(1e6 * (clock(False) - started) + 0.5)  # %f would heed the locale
    out += sprintf(out, b', "seconds": %d.%06d', micros // 1000000, micros % 1000000)
    return put(out, b', "assumed": []')


cdef char* put_answer(
    char* out, Search search, const Rules* rules, const Task* task, bint value_only
) noexcept nogil:
    """NULL if the line is left to Python."""
    cdef DealLine parsed
    cdef Round round
    if not (task.length <= LONGEST_LINE and parse_deal_line(task.text, task.length, &parsed)
            and (parsed.id == NULL or parsed.id_length <= LONGEST_ID)
            and replay(&round, rules, &parsed)):
        return NULL
    out = put(out, b"{")
    if parsed.id != NULL:
        out = put(out, b'"id": ')
        memcpy(out, parsed.id, parsed.id_length)
        out = put(out + parsed.id_length, b", ")
    if value_only:
        return put(put_number(put(out, b'"value": '), search.solve(&round)), b"}\n")
    return put(put_solution(out, search, &round), b"}\n")


def solve_lines(Search search not None, RulesState rules not None, lines, bint value_only):
    """Each line's answer, or an empty one. No answer holds once the search is stopped."""
    check_two_sides(&rules.c)
    cdef list texts = [line[1] for line in lines]  # keeps the bytes alive
    cdef Py_ssize_t at, length = len(texts)
    cdef bytes text
    cdef Task* tasks = <Task*>PyMem_Malloc(length * (sizeof(Task) + LONGEST_ANSWER))
    if not tasks:
        raise MemoryError
    cdef char* out = <char*>(tasks + length)
    try:
        for at, text in enumerate(texts):
            tasks[at].text, tasks[at].length = text, len(text)
        with nogil:
            for at in range(length):
                tasks[at].answer = out
                tasks[at].end = put_answer(out, search, &rules.c, &tasks[at], value_only)
                out = out if tasks[at].end == NULL else tasks[at].end
        return [
            tasks[at].answer[:tasks[at].end - tasks[at].answer] if tasks[at].end else b""
            for at in range(length)
        ]
    finally:
        PyMem_Free(tasks)
