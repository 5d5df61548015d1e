from pisti_fast._core.random cimport Random
from solver._habits.impressions cimport Picture
from solver._policy.network cimport Weights
from solver._policy.sorts cimport SORTS
from solver._worlds.sampler cimport Sampler

cdef enum:
    CODES = 4096    # up to three unknown cards, four bits a kind of card
    HOLDINGS = 680  # the same in any order

# How well each holding of one other seat explains its plays in this deal.
cdef struct Witness:
    float likelihood[CODES]
    unsigned short holding[CODES]
    float by_sort[HOLDINGS][SORTS]  # each sort's part of the likelihood
    int chair
    int first_draw  # its unknown cards are these draws of the sampler
    int end_draw

cdef struct Inference:
    Witness witnesses[3]
    int witness_count
    float threshold  # worlds less likely than this are thinned out, not given small weights


cdef void weigh_holdings(
    Inference* inference, Sampler* sampler, Weights weights, const Picture* picture, Random* random
) noexcept nogil
cdef float draw_likely_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil
# The sort of the player in each chair, given the hands just drawn.
cdef void draw_sorts(
    const Inference* inference, const Sampler* sampler, const Picture* picture, Random* random,
    int* sorts,
) noexcept nogil
