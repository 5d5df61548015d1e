# What people go by when they choose a card. player_types.pxd lists the cues.

from pisti_fast._core.bitboard cimport JACK, rank_of
from pisti_fast._core.rules cimport seat_at
from pisti_fast._core.table cimport captures
from solver._policy.lanes cimport LANES, NIBBLES, Lanes, points_of, suits_of, times_among, when
from solver._policy.network cimport POINT, Scores
from solver._policy.observation cimport Observation
from solver._policy.player_types cimport CUES, Cue
from solver._runtime.maths cimport decay

cdef enum:
    WORST_SCORE = -5 * POINT  # beyond this the network's gaps are only rough

cdef struct Cues:
    float by_slot[4][CUES][LANES]


cdef inline void find_cues(
    const Lanes* lanes, const Observation* observation, Cues* cues
) noexcept nogil:
    """All but the score."""
    cdef int after = seat_at(&lanes.rules, lanes.ply + 1), spare = observation.size - 2
    cdef int slot, lane, cue, card, rank, pile, stake, takes, match, jack, plain, copies, twin
    cdef int[CUES][LANES] out
    cdef int[LANES] cannot_match
    for lane in range(LANES):
        cannot_match[lane] = 1
    for slot in range(observation.size):
        for lane in range(LANES):
            cannot_match[lane] &= rank_of(observation.hand[slot][lane]) != lanes.top[lane]
    for slot in range(observation.size):
        for lane in range(LANES):
            card, pile = observation.hand[slot][lane], lanes.pile[lane]
            rank, stake = rank_of(card), min(lanes.pile_points[lane], 5)
            takes = captures(pile, lanes.top[lane], rank)
            match = rank == lanes.top[lane]
            jack = takes & cannot_match[lane]
            plain = (1 - takes) & (rank != JACK)
            copies = when(
                plain, observation.copies_out[slot][lane] - (rank == observation.bottom_rank[lane]))
            twin = plain & (observation.twins[slot][lane] > 0)
            out[<int>Cue.MATCH][lane] = match
            out[<int>Cue.PISTI][lane] = match & (pile == 1)
            out[<int>Cue.MATCH_POINTS][lane] = when(match, points_of(card))
            out[<int>Cue.JACK_TAKES][lane] = jack
            out[<int>Cue.JACK_POINTS][lane] = when(jack, stake)
            out[<int>Cue.JACK_PILE][lane] = when(jack, min(pile, 8) - 1)
            out[<int>Cue.JACK_HAND][lane] = when(jack, spare)
            out[<int>Cue.JACK_THROWN][lane] = (1 - takes) & (rank == JACK)
            out[<int>Cue.COPIES][lane] = copies
            out[<int>Cue.COPIES_BARE][lane] = when(pile == 0, copies)
            out[<int>Cue.COPIES_POINTS][lane] = copies * stake
            out[<int>Cue.DEAD][lane] = plain & (copies == 0)
            out[<int>Cue.CARD_POINTS][lane] = when(plain, points_of(card))
            out[<int>Cue.TWIN][lane] = twin
            out[<int>Cue.TWIN_BARE][lane] = twin & (pile == 0)
            out[<int>Cue.ORDER][lane] = when(plain, observation.order[slot][lane])
            out[<int>Cue.ECHO][lane] = plain & (times_among(lanes.recent[lane], rank, 0x111) > 0)
            out[<int>Cue.RECENT][lane] = when(plain, times_among(lanes.recent[lane], rank, NIBBLES))
            out[<int>Cue.PASSED][lane] = plain & suits_of(
                lanes.tells[after].passed[0][lane], lanes.tells[after].passed[1][lane], rank)
        for cue in range(1, CUES):
            for lane in range(LANES):
                cues.by_slot[slot][cue][lane] = out[cue][lane]


cdef inline void add_score_cue(const Scores* scores, int size, Cues* cues) noexcept nogil:
    cdef int[LANES] best = scores.by_slot[0]
    cdef int slot, lane
    for slot in range(1, size):
        for lane in range(LANES):
            best[lane] = max(best[lane], scores.by_slot[slot][lane])
    for slot in range(size):
        for lane in range(LANES):
            cues.by_slot[slot][<int>Cue.SCORE][lane] = <float>max(
                scores.by_slot[slot][lane] - best[lane], <int>WORST_SCORE) / <float>POINT


cdef inline void find_odds(
    const Cues* cues, const float* habits, int size, float* odds
) noexcept nogil:
    """By slot and lane: how likely someone with these habits is to play each card, the best 1."""
    cdef float[4][LANES] logits
    cdef float[LANES] most
    cdef int slot, lane, cue
    for lane in range(LANES):
        most[lane] = -1e30
    for slot in range(size):
        for lane in range(LANES):
            logits[slot][lane] = 0
        for cue in range(CUES):
            for lane in range(LANES):
                logits[slot][lane] += habits[cue] * cues.by_slot[slot][cue][lane]
        for lane in range(LANES):
            most[lane] = max(most[lane], logits[slot][lane])
    for slot in range(size):
        for lane in range(LANES):
            odds[LANES * slot + lane] = decay(most[lane] - logits[slot][lane])
