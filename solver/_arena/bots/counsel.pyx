"""The policy and the beliefs, for a bot. Both go by its own view, and draw none of its numbers."""

from libc.stdlib cimport free, malloc

from pisti_fast._core.bitboard cimport bit, count
from pisti_fast._core.random cimport seeded
from solver._players.census cimport Census
from solver._players.player cimport Player
from solver._players.scene cimport Heeded, Scene, set_scene, take_census
from solver._policy.network cimport Weights
from solver._policy.rollout cimport score_view

cdef enum:
    WORLDS = 2000

cdef Player UNBRIEFED = Player()


cdef int policy_gap(Counsel* counsel, const Turn* turn, int card) noexcept nogil:
    """The score of a card in hand, less the best."""
    cdef int size = count(turn.view.hand), slot, best
    if size == 1:
        return 0
    if not counsel.has_scores:
        score_view(<Weights>counsel.weights, &turn.view, counsel.scores)
        counsel.has_scores = True
    best = counsel.scores[0]
    for slot in range(1, size):
        best = max(best, counsel.scores[slot])
    return counsel.scores[count(turn.view.hand & (bit(card) - 1))] - best


cdef int belief(Counsel* counsel, const Turn* turn, int chair, int rank) noexcept nogil:
    """-1 if there is no memory to work it out in."""
    return counsel.beliefs[chair][rank] if counsel.has_beliefs or believe(counsel, turn[0]) else -1


cdef bint believe(Counsel* counsel, Turn turn) noexcept nogil:
    cdef Scene* scene = <Scene*>malloc(sizeof(Scene))  # a bot may have left little of the stack
    cdef Census census
    cdef int chair, rank
    if scene == NULL:
        return False
    turn.random = seeded(turn.view.record.seen, turn.view.hand)
    set_scene(scene, UNBRIEFED, <Weights>counsel.weights, &turn, Heeded(True, True, False, True))
    take_census(scene, WORLDS, &census)
    free(scene)
    for chair in range(3):
        for rank in range(13):
            counsel.beliefs[chair][rank] = <int>(
                1e6 * census.holding[chair][rank].weight / census.all.weight + 0.5)
    counsel.has_beliefs = True
    return True
