"""Doors for the tests into compiled code that Python does not otherwise reach."""

from libc.stdint cimport uint64_t

from pisti_fast._core.handles cimport RoundState, ViewState, table_fields
from pisti_fast._core.random cimport Random, seeded
from pisti_fast._core.rules cimport PLAYS, hand_size_at
from pisti_fast._core.table cimport Table
from solver._habits.opponent_model cimport TableModel, model_table
from solver._ismcts.baselines.sequence cimport play_sequence
from solver._ismcts.inference cimport (
    Inference, draw_likely_hands, set_threshold, tabulate_likelihoods,
)
from solver._policy.cues cimport Cues
from solver._policy.lanes cimport (
    LANES, Lanes, Standing, find_standing, hand_row, load_round, play_slots, set_forgotten,
)
from solver._policy.network cimport Scores, Weights
from solver._policy.player_types cimport CUES, TypeInputs, strangers
from solver._policy.rollout cimport best_slots, final_margins, read_cues, score_cards
from solver._worlds.narrowing cimport WhatIfs, narrowing_of
from solver._worlds.sampler cimport Sampler, draw, prepare_sampler, world_hidden, world_table


cdef class LaneGames:
    """Sixteen freshly dealt rounds, one to a lane."""

    cdef Lanes lanes

    def __cinit__(self, rounds):
        for lane in range(LANES):
            load_round(&self.lanes, lane, &(<RoundState?>rounds[lane]).c)

    cdef list hand(self, int lane):
        cdef int size = hand_size_at(&self.lanes.rules, self.lanes.ply)
        return [self.lanes.cards[hand_row(&self.lanes) + slot][lane] for slot in range(size)]

    def hands(self):
        return [self.hand(lane) for lane in range(LANES)]

    def tables(self):
        return [self.table(lane) for lane in range(LANES)]

    cdef dict table(self, int lane):
        cdef const Lanes* lanes = &self.lanes
        cdef Standing standing
        find_standing(lanes, &standing)
        sides, taker = range(lanes.rules.sides), lanes.first_taker[lane]
        pile_points = lanes.pile_points[lane] + lanes.hidden_points[lane] * (taker < 0)
        return {
            "points": [standing.points[side][lane] for side in sides],
            "cards": [standing.cards[side][lane] for side in sides],
            "pistis": [lanes.pistis[side][lane] for side in sides],
            "pile": lanes.pile[lane] * (lanes.ply < PLAYS),
            "pile_points": pile_points * (lanes.ply < PLAYS),
            "first_taker": taker,
        }

    def play(self, cards):
        cdef int[LANES] slots = [self.hand(lane).index(cards[lane]) for lane in range(LANES)]
        play_slots(&self.lanes, slots)

    def forget(self, int viewer, cards):
        """In each lane, the viewer has missed this card, which has been played."""
        self.lanes.viewer = viewer
        for lane in range(LANES):
            self.lanes.seen[cards[lane] >> 5][lane] &= ~<int>(1U << <int>(cards[lane] & 31))
            set_forgotten(&self.lanes, lane, 1 << cards[lane])

    def margins(self, Weights weights not None, int side):
        cdef float[LANES] margins
        final_margins(&weights.c, &self.lanes, side, margins)
        return margins

    def choices(self, Weights weights not None):
        """For each lane, the policy's card, and every card's score and cues."""
        cdef TypeInputs type_inputs = strangers(&weights.types)
        cdef int[LANES] slots
        cdef Scores scores
        cdef Cues cues
        type_inputs.low_first = 64
        score_cards(&weights.c, &self.lanes, &type_inputs, &scores)
        read_cues(&weights.c, &self.lanes, &type_inputs, &cues)
        best_slots(&self.lanes, &scores, slots)
        found = []
        for lane, hand in enumerate(self.hands()):
            found.append((hand[slots[lane]], {}))
            for at, card in enumerate(hand):
                found[lane][1][card] = [scores.by_slot[at][lane]] + [
                    cues.by_slot[at][cue][lane] for cue in range(CUES)]
        return found


def sequence_score(ViewState view not None, bytes cards not None):
    """The final points and card counts when `cards` are the remaining plays."""
    cdef Table table = view.c.record.table
    cdef bytes row = bytes(1 + table.ply) + cards
    if len(row) != 1 + PLAYS or max(cards) > 51:
        raise ValueError("not the remaining plays")
    play_sequence(&table, &view.c.record.rules, <const unsigned char*>row + 1)
    fields = table_fields(table, &view.c.record.rules)
    return fields["points"], fields["cards"]


def sample_worlds(ViewState view not None, uint64_t seed, int count, Weights weights=None):
    """(cards by ply, hidden cards, weight) of each world; uniform without `weights`."""
    cdef Random random = seeded(seed, 0)
    cdef Inference inference
    cdef Sampler sampler
    cdef TableModel table_model
    prepare_sampler(&sampler, &view.c, NULL)
    inference.seat_count = 0
    if weights is not None:
        model_table(&table_model, NULL, weights, &view.c, True)
        tabulate_likelihoods(&inference, &sampler, weights, &table_model)
        set_threshold(&inference, &sampler, &random)
    worlds = []
    for _ in range(count):
        weight = draw_likely_hands(&inference, &sampler, &random)
        draw(&sampler, &random, sampler.hand_draws, sampler.all_draws)
        cards = sampler.world[view.c.record.table.ply:PLAYS]
        worlds.append((cards, world_hidden(&sampler), weight))
    return worlds


def whole_worlds(
    ViewState view not None, uint64_t seed, int count, int redraws=1, WhatIfs what_ifs=None
):
    """(cards by ply, hidden cards, missed cards, table) of uniform worlds, drawn in stages."""
    cdef Random random = seeded(seed, 0)
    cdef Sampler sampler
    prepare_sampler(&sampler, &view.c, narrowing_of(what_ifs))
    worlds = []
    for _ in range(count):
        draw(&sampler, &random, 0, sampler.hand_draws)
        for _ in range(redraws):
            draw(&sampler, &random, sampler.hand_draws, sampler.deal_draws)
        draw(&sampler, &random, sampler.deal_draws, sampler.all_draws)
        cards = sampler.world[view.c.record.table.ply:PLAYS]
        missed = sampler.world[PLAYS + sampler.hidden_draws:PLAYS + 52][:sampler.fit.gap_count]
        table = table_fields(world_table(&sampler), &view.c.record.rules)
        worlds.append((cards, world_hidden(&sampler), missed, table))
    return worlds
