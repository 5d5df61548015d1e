from pisti_fast._core.random cimport Random
from solver._players.habits cimport Habits, Leeway
from solver._policy.network cimport Network
from solver._worlds.sampler cimport Sampler

cdef enum:
    HOLDINGS = 4096  # up to three unknown cards, four bits a kind of card

# How well each holding of one other seat explains its plays in this deal.
cdef struct Witness:
    float likelihood[HOLDINGS]
    int first_draw  # its unknown cards are these draws of the sampler
    int end_draw

cdef struct Inference:
    Witness witnesses[3]
    int witness_count
    float threshold  # worlds less likely than this are thinned out, not given small weights


cdef void weigh_holdings(
    Inference* inference, Sampler* sampler, const Network* network, const Habits* habits,
    Leeway leeway, Random* random,
) noexcept nogil
cdef float draw_likely_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil
