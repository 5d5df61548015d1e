from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.rules cimport PLAYS
from pisti_fast._core.table cimport Table
from solver._habits.opponent_model cimport TableModel
from solver._ismcts.holdings cimport HoldingSums
from solver._ismcts.inference cimport Inference
from solver._players.player cimport Others, Player, Turn
from solver._policy.lanes cimport LANES, Lanes
from solver._policy.network cimport Weights
from solver._policy.rollout cimport Style
from solver._worlds.sampler cimport Sampler

cdef enum:
    MOST_BATCHES = 16  # that are drawn at once

# What the worlds and the model of the others may rest on. All are on but in benchmarks.
cdef struct Sources:
    bint inference    # the plays of this deal
    bint habits       # the finished deals of this round
    bint history      # earlier rounds
    bint type_inputs  # the network is told the players' types

cdef struct World:
    unsigned char cards[PLAYS]  # by ply: a card of the hand that plays then
    CardSet hidden
    CardSet forgotten
    Table table
    int types[3]  # by chair
    float weight

# All that is needed to draw worlds for one turn, those drawn last, and the sixteen loaded last.
cdef struct Determinizer:
    Turn* turn
    TableModel model  # of the other players
    Others others     # how they are to play
    Sampler sampler
    Inference inference
    int side      # ours
    int deal_end  # the ply at which this deal ends
    int horizon   # the ply at which a rollout can be valued
    int end       # the worlds have the cards for every play before this ply
    World drawn[MOST_BATCHES * LANES]
    unsigned char order[MOST_BATCHES * LANES]  # in which they are loaded
    Lanes root
    float weights[LANES]
    Style styles[4]        # by seat, for the rest of this deal
    Style later_styles[4]  # for the later deals, in which all follow the policy


cdef void prepare_determinizer(
    Determinizer* determinizer, Player player, Weights network, Turn* turn, Sources sources,
    const TableModel* judged, const Inference* tables,
) noexcept nogil
cdef void draw_worlds(Determinizer* determinizer, int batches, int end) noexcept nogil
cdef void load_worlds(Determinizer* determinizer, Weights network, int batch) noexcept nogil
cdef CardSet known_cards(const Determinizer* determinizer, int chair) noexcept nogil
cdef void hands_in_lane(const Determinizer* determinizer, int lane, CardSet* hands) noexcept nogil
cdef void sum_holdings(Determinizer* determinizer, int worlds, HoldingSums* sums) noexcept nogil
