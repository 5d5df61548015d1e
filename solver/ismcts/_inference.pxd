from pisti_fast._random cimport Random
from solver.ismcts._worlds cimport Sampler
from solver.policy._network cimport Network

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

# How people are assumed to choose: by a softmax of the policy's scores, or now and then at random.
cdef struct Temperament:
    float temperature  # points
    float oddness      # the chance of a random card
    float strangeness  # the chance that an opponent has a stranger's style; less for a partner


cdef void weigh_holdings(
    Inference* inference, Sampler* sampler, const Network* network, Temperament temperament,
    Random* random,
) noexcept nogil
cdef float draw_likely_hands(
    const Inference* inference, Sampler* sampler, Random* random
) noexcept nogil


cdef inline int kind_of(int card) noexcept nogil:
    """Cards of one kind play alike: 0 to 12 is a rank, 13 the good two, 14 the good ten."""
    return 13 if card == 4 else 14 if card == 37 else card >> 2
