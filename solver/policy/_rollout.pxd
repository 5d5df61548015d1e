# Playing lanes by the policy. A temperature is in 256ths of a point: cards are chosen with
# chances proportional to exp(score / temperature), and 0 always takes the best.

from pisti_fast._random cimport Random
from solver.policy._lanes cimport Lanes
from solver.policy._network cimport Network, Scores

cdef void score_cards(const Network* network, const Lanes* lanes, Scores* scores) noexcept nogil
cdef void choose_slots(
    const Lanes* lanes, const Scores* scores, int temperature, Random* random, int* slots
) noexcept nogil
cdef void play_until(
    const Network* network, Lanes* lanes, int ply, int temperature, Random* random
) noexcept nogil
cdef int lane_value(const Network* network, const Lanes* lanes, int lane) noexcept nogil
