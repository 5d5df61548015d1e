"""The short way through `solve --batch --value-only`, for lines as `pisti deal` writes them.

A whole chunk is read, dealt and solved in one stretch without the GIL. A line that differs in any
way, or has a fault, is left to the long way, so the two give the same bytes.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from pisti_fast._core.handles cimport RulesState
from pisti_fast._core.rules cimport PLAYS, Rules
from pisti_fast._core.states cimport Round, deal, is_legal_deck, try_plays
from solver._exact.search cimport Search, check_two_sides
from solver._service.batch.canonical cimport Reading, read_line

from pisti_fast._reading import files

cdef Py_ssize_t LONGEST_LINE = files.MOST_LINE_BYTES

cdef struct Task:
    const char* text
    Py_ssize_t length
    Reading reading
    bint solved
    int value


cdef bint replay(Round* round, const Rules* rules, const Reading* reading) noexcept nogil:
    """Whether the line is a legal round with a card still to play."""
    if (reading.deck.count != 52 or not is_legal_deck(rules, reading.deck.cards)
            or reading.played.count >= PLAYS):
        return False
    deal(round, rules, reading.deck.cards)
    return try_plays(round, reading.played.cards, reading.played.count)


cdef void solve_if_plain(Search search, const Rules* rules, Task* task) noexcept nogil:
    cdef Round round
    task.solved = (task.length <= LONGEST_LINE and read_line(task.text, task.length, &task.reading)
                   and replay(&round, rules, &task.reading))
    if task.solved:
        task.value = search.solve(&round)


cdef bytes answer(const Task* task):
    if task.reading.id == NULL:
        return b'{"value": %d}\n' % task.value
    return b'{"id": %s, "value": %d}\n' % (task.reading.id[:task.reading.id_length], task.value)


def plain_values(Search search not None, RulesState rules not None, lines):
    """Each line's answer, or None. No answer means anything once the search has been stopped."""
    check_two_sides(&rules.c)
    cdef list texts = [line[1] for line in lines]  # keeps the bytes alive
    cdef Py_ssize_t at, length = len(texts)
    cdef bytes text
    cdef Task* tasks = <Task*>PyMem_Malloc(length * sizeof(Task))
    if not tasks:
        raise MemoryError
    try:
        for at, text in enumerate(texts):
            tasks[at].text, tasks[at].length = text, len(text)
        with nogil:
            for at in range(length):
                solve_if_plain(search, &rules.c, &tasks[at])
        return [answer(&tasks[at]) if tasks[at].solved else None for at in range(length)]
    finally:
        PyMem_Free(tasks)
