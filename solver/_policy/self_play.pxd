from libc.stdint cimport uint64_t

from pisti_fast._core.rules cimport PLAYS, Rules
from solver._policy.features cimport Features
from solver._policy.lanes cimport LANES, Lanes
from solver._policy.network cimport VALUE_BLOCKS, VALUE_TERMS, Network
from solver._policy.player_types cimport PlayerTypes

# What sixteen rounds of self-play teach. training/_samples.py reads this layout.
cdef struct Samples:
    Features features[PLAYS]        # where the seat to move held two cards or more
    int outcomes[PLAYS][4][LANES]   # each card's final margin for its side, in 256ths
    int cells[VALUE_BLOCKS][LANES][VALUE_TERMS]  # see value_terms
    int amounts[VALUE_BLOCKS][LANES][VALUE_TERMS]
    int gains[VALUE_BLOCKS][LANES]  # what the side went on to add to its `lead`
    int learners[PLAYS]             # by ply: 0 for people, whose plays teach nothing


cdef void self_play(
    const Network* network, const PlayerTypes* types, int players, int sides, uint64_t seed,
    uint64_t batch, float temperature, Samples* samples,
) noexcept nogil
