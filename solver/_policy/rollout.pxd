# Playing lanes by the network and by people's habits.

from pisti_fast._core.random cimport Random
from pisti_fast._core.states cimport View
from solver._policy.cues cimport Cues
from solver._policy.lanes cimport LANES, Lanes
from solver._policy.network cimport Network, Scores, Weights
from solver._policy.player_types cimport CUES, Cue, TypeInputs

# How one seat plays.
cdef struct Style:
    float habits[CUES][LANES]
    bint by_score    # some lane minds the network's score
    bint by_habit    # some lane minds another cue
    TypeInputs type_inputs  # what the network is told


# For these three the seat to move must hold two cards or more.
cdef void score_cards(
    const Network* network, const Lanes* lanes, const TypeInputs* type_inputs, Scores* scores
) noexcept nogil
cdef void read_cues(
    const Network* network, const Lanes* lanes, const TypeInputs* type_inputs, Cues* cues
) noexcept nogil  # with no players' types, the score is left at 0
cdef void score_view(Weights weights, const View* view, int* scores) noexcept nogil  # lowest first
cdef void best_slots(const Lanes* lanes, const Scores* scores, int* slots) noexcept nogil
cdef void draw_slots(const Lanes* lanes, Scores* logits, Random* random, int* slots) noexcept nogil
cdef void choose_slots(
    const Network* network, const Lanes* lanes, const Style* style, Random* random, int* slots
) noexcept nogil
cdef void play_until(
    const Network* network, Lanes* lanes, int ply, const Style* by_seat, Random* random
) noexcept nogil
cdef void play_best_to_end(Weights weights, Lanes* lanes) noexcept nogil
cdef void final_margins(
    const Network* network, const Lanes* lanes, int side, float* margins
) noexcept nogil


cdef inline void begin_style(Style* style, TypeInputs type_inputs) noexcept nogil:
    """Before `set_habits` for every lane."""
    style.by_score = style.by_habit = False
    style.type_inputs = type_inputs


cdef inline void set_habits(Style* style, int lane, const float* habits) noexcept nogil:
    cdef int cue
    for cue in range(CUES):
        style.habits[cue][lane] = habits[cue]
    style.by_score |= habits[<int>Cue.SCORE] != 0
    style.by_habit = True


cdef inline void by_network(Style* style, TypeInputs type_inputs, float temperature) noexcept nogil:
    """Play in proportion to exp(score / temperature)."""
    cdef int lane
    begin_style(style, type_inputs)
    style.by_score = True
    for lane in range(LANES):
        style.habits[<int>Cue.SCORE][lane] = 1 / temperature
