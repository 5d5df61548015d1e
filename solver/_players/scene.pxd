# A turn as the expert imagines it: the people, the likely worlds, and sixteen of those in lanes.

from pisti_fast._core.bitboard cimport CardSet
from pisti_fast._core.random cimport Random
from solver._habits.impressions cimport Picture
from solver._players.census cimport Census
from solver._players.inference cimport Inference
from solver._players.player cimport Others, Player, Turn
from solver._policy.lanes cimport LANES, Lanes
from solver._policy.network cimport Weights
from solver._policy.rollout cimport Style
from solver._worlds.sampler cimport Sampler

cdef struct Heeded:  # see Ingredients in registry.py
    bint inference
    bint habits
    bint history
    bint company

cdef struct Scene:
    Turn* turn
    Picture picture
    Sampler sampler
    Inference inference
    Others others
    int side
    int deal_end
    int horizon  # the ply at which a rollout can be valued
    # The worlds in hand:
    Lanes root
    float weights[LANES]
    Style styles[4]  # by seat, for the rest of this deal
    Style equals[4]  # and for the later deals


cdef void set_scene(
    Scene* scene, Player player, Weights weights, Turn* turn, Heeded heeded
) noexcept nogil
cdef void draw_worlds(Scene* scene, Weights weights, int end) noexcept nogil  # to the ply `end`
cdef void roll_out(
    const Scene* scene, Weights weights, Lanes* lanes, int end, Random* random
) noexcept nogil  # to the ply `end`
cdef void value_lanes(
    const Scene* scene, Weights weights, const Lanes* lanes, float* points
) noexcept nogil  # for the side to move, at the horizon
cdef CardSet known_cards(const Scene* scene, int chair) noexcept nogil
cdef void hands_in_lane(const Scene* scene, int lane, CardSet* hands) noexcept nogil  # by chair
cdef void take_census(Scene* scene, int worlds, Census* census) noexcept nogil
