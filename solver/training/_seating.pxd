# Who sits at a table of self-play.
#
# Among equals, every seat learns. But a policy that only ever meets itself invents private
# conventions, and misreads everybody else. So at other tables one side learns, and the others'
# habits are drawn afresh for each round. The learners are told the chances that those were drawn
# by, and no more, just as the expert can tell them at a real table.

from pisti_fast._core.random cimport Random, random_below, random_unit
from pisti_fast._core.rules cimport Rules, side_of
from solver._policy.lanes cimport LANES
from solver._policy.player_types cimport (
    CUES, STRONG, TYPES, PlayerTypes, TypeInputs, draw_type, low_first, strangers,
)
from solver._policy.rollout cimport Style, begin_style, by_network, set_habits

cdef enum:  # in hundredths
    AMONG_STRANGERS = 35  # of the tables with people; at the rest the learners know more
    SURE_OF_THEM = 60     # of those
    ALIKE = 80            # how often an opponent is of the same type as the one before
    VARIETY = 50          # each habit is up to this much stronger or weaker


cdef inline bint happens(Random* random, int hundredths) noexcept nogil:
    return <int>random_below(random, 100) < hundredths


cdef inline void seat_person(
    Style* style, int lane, const PlayerTypes* types, int type_, Random* random
) noexcept nogil:
    cdef float[CUES] habits
    cdef float sharpness = 1 + random_unit(random) if type_ == STRONG else 1
    cdef int cue
    for cue in range(CUES):
        habits[cue] = types.habits[type_][cue] * sharpness * (
            1 + <int>VARIETY / 100.0 * (random_unit(random) - random_unit(random)))
    set_habits(style, lane, habits)


cdef inline TypeInputs draw_type_inputs(
    const PlayerTypes* types, float* chances, Random* random
) noexcept nogil:
    """What the learners believe, and the chance of each type of opponent that goes with it."""
    cdef TypeInputs type_inputs = strangers(types)
    cdef bint acquainted = not happens(random, AMONG_STRANGERS)
    cdef double doubt = 0 if happens(random, SURE_OF_THEM) else random_unit(random)
    cdef int likeliest = draw_type(types.shares, random), type_
    cdef double order = 0, total = 0
    for type_ in range(TYPES):
        chances[type_] = types.shares[type_]
    if not acquainted:
        return type_inputs
    for type_ in range(TYPES):
        chances[type_] *= 4 * doubt * random_unit(random) * random_unit(random)
        chances[type_] += (1 - doubt) * (type_ == likeliest)
        total += chances[type_]
    for type_ in range(TYPES):
        type_inputs.next[type_] = <int>(64 * chances[type_] / total)
        order += low_first(types.habits[type_]) * chances[type_] / total
    type_inputs.low_first = <int>(64 * order)
    type_inputs.previous_strong = type_inputs.next[<int>STRONG]
    type_inputs.partner_strong = 64 if random_below(random, 4) else random_below(random, 64)
    return type_inputs


cdef inline void seat_people(
    const PlayerTypes* types, const Rules* rules, int learning_side, float temperature,
    Random* random, Style* styles, bint* learns,
) noexcept nogil:
    cdef float[TYPES] chances, partners
    cdef TypeInputs type_inputs = draw_type_inputs(types, chances, random)
    cdef int seat, lane, type_, partner = learning_side + 2 * random_below(random, 2)
    cdef bint with_person = (
        rules.players > rules.sides and random_below(random, 64) >= type_inputs.partner_strong)
    for type_ in range(TYPES):
        partners[type_] = types.shares[type_] * (type_ != STRONG)
    for seat in range(rules.players):
        learns[seat] = side_of(rules, seat) == learning_side and not (
            with_person and seat == partner)
        if learns[seat]:
            by_network(&styles[seat], type_inputs, temperature)
        else:
            begin_style(&styles[seat], strangers(types))
    for lane in range(LANES):
        type_ = draw_type(chances, random)
        for seat in range(rules.players):
            if side_of(rules, seat) != learning_side:
                seat_person(&styles[seat], lane, types, type_, random)
                type_ = type_ if happens(random, ALIKE) else draw_type(chances, random)
            elif not learns[seat]:
                seat_person(&styles[seat], lane, types, draw_type(partners, random), random)


cdef inline void seat_equals(
    const PlayerTypes* types, float temperature, Style* styles, bint* learns
) noexcept nogil:
    """They are not told so, as the policy is not when it plays by itself."""
    cdef int seat
    for seat in range(4):
        by_network(&styles[seat], strangers(types), temperature)
        learns[seat] = True
