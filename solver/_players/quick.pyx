"""Players that choose without searching."""

cimport cython
from pisti_fast._core.bitboard cimport count, list_cards, lowest
from pisti_fast._core.handles cimport ViewState
from pisti_fast._core.random cimport random_card
from pisti_fast._core.rules cimport HAND_SIZE
from pisti_fast._core.states cimport View, unseen
from solver._players.player cimport Player, Turn
from solver._players.rules_of_thumb cimport counter_card, greedy_card, thumb_card
from solver._policy.lanes cimport LANES, Lanes, hand_row, load_views
from solver._policy.network cimport POINT, Scores, Weights
from solver._policy.player_types cimport TypeInputs, strangers
from solver._policy.rollout cimport best_slots, score_cards, score_view


@cython.final
cdef class RandomPlayer(Player):
    cdef int choose(self, Turn* turn) noexcept nogil:
        return random_card(&turn.random, turn.view.hand)


@cython.final
cdef class Greedy(Player):
    cdef int choose(self, Turn* turn) noexcept nogil:
        return greedy_card(&turn.view.record.table, turn.view.hand)


@cython.final
cdef class Counter(Player):
    cdef int choose(self, Turn* turn) noexcept nogil:
        return counter_card(&turn.view.record.table, turn.view.hand, unseen(&turn.view))


@cython.final
cdef class Thumb(Player):
    cdef int choose(self, Turn* turn) noexcept nogil:
        return thumb_card(&turn.view)


@cython.final
cdef class Policy(Player):
    """The network's best card, for up to sixteen turns at once."""

    cdef Weights weights

    def __cinit__(self, Weights weights not None):
        self.weights = weights

    cdef int choose(self, Turn* turn) noexcept nogil:
        cdef int card
        self.choose_all(turn, 1, &card)
        return card

    cdef void choose_all(self, Turn* turns, int turn_count, int* cards) noexcept nogil:
        cdef const View* views[LANES]
        cdef int[LANES] slots
        cdef TypeInputs type_inputs = strangers(&self.weights.types)
        cdef Scores scores
        cdef Lanes lanes
        cdef int lane
        if count(turns[0].view.hand) == 1:
            for lane in range(turn_count):
                cards[lane] = lowest(turns[lane].view.hand)
            return
        for lane in range(LANES):
            views[lane] = &turns[lane % turn_count].view
        load_views(&lanes, views)
        score_cards(&self.weights.c, &lanes, &type_inputs, &scores)
        best_slots(&lanes, &scores, slots)
        for lane in range(turn_count):
            cards[lane] = lanes.cards[hand_row(&lanes) + slots[lane]][lane]

    def scores(self, ViewState view not None):
        """Each card's score in points; only the differences mean anything."""
        cdef unsigned char[HAND_SIZE] hand
        cdef int[HAND_SIZE] scores = [0, 0, 0, 0]
        cdef int slot, size = list_cards(view.c.hand, hand)
        if size > 1:
            score_view(self.weights, &view.c, scores)
        return {hand[slot]: scores[slot] / <double>POINT for slot in range(size)}
