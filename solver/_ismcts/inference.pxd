from pisti_fast._core.random cimport Random
from solver._habits.opponent_model cimport TableModel
from solver._policy.network cimport Weights
from solver._policy.player_types cimport TYPES
from solver._worlds.sampler cimport Sampler

cdef enum:
    CODES = 4096    # a code is a seat's unknown cards, up to three, in order: four bits a kind
    HOLDINGS = 680  # a holding is the same cards in any order

# How well each holding of one other seat explains its plays in this deal.
cdef struct SeatLikelihoods:
    float by_code[CODES]
    unsigned short row[CODES]       # of `by_type`
    float by_type[HOLDINGS][TYPES]  # each type's part of the likelihood
    int chair
    int first_draw  # its unknown cards are these draws of the sampler
    int end_draw

cdef struct Inference:
    SeatLikelihoods seats[3]
    int seat_count
    float threshold  # worlds less likely than this are thinned out, not given small weights


cdef void tabulate_likelihoods(
    Inference* inference, Sampler* sampler, Weights network, const TableModel* model
) noexcept nogil
cdef void set_threshold(Inference* inference, Sampler* sampler, Random* random) noexcept nogil
cdef float draw_likely_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil
# The type of the player in each chair, given the hands just drawn.
cdef void draw_types(
    const Inference* inference, const Sampler* sampler, const TableModel* model, Random* random,
    int* types,
) noexcept nogil
