"""A bot is told what View tells, whether it is compiled or not."""

import random

import numba
import numpy as np
import pytest

import solver
from pisti_fast import Card, InputError, Round, Rules, read_view
from solver._arena.bots.bot import _bot_view
from solver._arena.bots.compiler import _jitted
from solver._arena.bots.numba_view import viewer
from solver._arena.bots.queries import BotViewState, Query
from solver._policy.shipped import weights

HOUSES = [
    Rules(),
    Rules(players=2, jack_pisti=10, hidden_seen_by="player", target=51),
    Rules(show_bottom=False, last_card_pisti=True, hidden_seen_by="nobody"),
]
TEN_OF_DIAMONDS = Card("TD")
WEIGHTS = np.arange(52) ** 2


def positions(rounds=4):
    choose = random.Random(1).choice
    jack_turned = next(i for i in range(999) if len(Round.deal(1, i).start) > 1)
    for rules in HOUSES:
        for index in (jack_turned, *range(rounds - 1)):
            position = Round.deal(1, index, rules=rules, score=(index % 9, 40) if index else None)
            while not position.is_over:
                yield position
                position = position.play(choose(position.hand))


def compiled(function):
    """Calls `function`, which may return anything, as the arena's machine code would."""
    jitted = _jitted(function, {})
    view_at = viewer(2)
    entry = numba.njit(lambda address: jitted(view_at(address)))
    return lambda view: entry(view._state.address)


def test_it_agrees_with_view_and_with_the_rules():
    for position in positions():
        view, told = position.view(), _bot_view(position, 0)
        for name in ("hand", "hidden", "seen", "unseen"):
            assert getattr(told, name) == tuple(sorted(getattr(view, name))), name
        same = "pile start played bottom seat deal_number cards_left points captured"
        for name in same.split():
            assert getattr(told, name) == getattr(view, name), name
        assert all(getattr(told.rules, key) == getattr(view.rules, key) for key in Rules.__slots__)
        assert (told.in_match, told.score) == (view.score is not None, view.score or (0, 0))
        assert told.top == (view.pile[-1] if view.pile else None)
        assert told.pile_size == len(view.pile)
        assert told.pile_points == sum(card.points for card in view.pile if card)
        for card in view.hand:
            play = position.play(card).last_play
            face_down = sum(taken.points for taken in play.captured if taken in position.hidden)
            assert told.takes(card) == bool(play.captured)
            assert told.gain(card) == play.points - face_down
            assert told.unseen_of_rank(card.rank) == sum(c.rank == card.rank for c in view.unseen)


def everything(view):
    rules, score = view.rules, view.score
    lists = [list(view.hand), list(view.start), list(view.played), list(view.hidden)]
    lists += [list(view.seen), list(view.unseen), view.played[-3:][:], view.hand[::-1][:]]
    numbers = [view.seat, view.deal_number, view.cards_left, view.pile_size, view.pile_points]
    numbers += [view.points[0], view.points[1], view.captured[0], view.captured[1]]
    numbers += [rules.players, rules.target, rules.jack_pisti, len(rules.hidden_seen_by)]
    numbers += [score[0] - 2 * score[1], view.random_below(1000)]
    numbers += [len(view.pile), view.hand[-1] + 1, max(view.hand) - min(view.hand)]
    numbers += [card.points if card else -1 for card in view.pile]
    for place, card in enumerate(view.hand):
        numbers += [card.rank, card.suit, card.points, view.gain(card), WEIGHTS[card]]
        numbers += [view.unseen_of_rank(card.rank), view.hand[place] - card]
    truths = [rules.last_card_pisti, rules.show_bottom, bool(view.played), not view.hidden]
    truths += [TEN_OF_DIAMONDS in view.unseen, Card("2C") in view.played, -1 in view.pile]
    truths += [view.takes(view.hand[0]), view.random() < 0.5, bool(view.hand[0])]
    truths += [view.top.rank == 0 if view.top else False, view.top == TEN_OF_DIAMONDS]
    truths += [view.in_match, not view.top, not view.hand[0], view.top != view.bottom]
    truths += [view.bottom in view.hand, view.bottom in view.played, None in view.pile]
    numbers += [max(view.hand, key=lambda card: card.points) + 0]
    takers = [view.takes(card) for card in view.hand]
    truths += [any(takers), all(takers), all(view.pile)]
    return lists, numbers, truths, view.top, view.bottom


def test_compiled_code_is_told_the_same():
    in_machine_code = compiled(everything)
    for seed, position in enumerate(positions(rounds=3)):
        lists, *rest = everything(_bot_view(position, seed))
        assert in_machine_code(_bot_view(position, seed)) == (list(map(list, lists)), *rest)


def test_no_index_reaches_past_the_view():
    def reach(view):
        found = 0
        for index in (-(2**62), -65, *(-53, -9, -8, -5, -4, -1, 0, 3, 4, 7, 8, 52), 64, 2**62):
            found += reads(view.hand, index) + reads(view.played, index) + reads(view.pile, index)
        return found

    def reads(cards, index):
        try:
            cards[index]
        except Exception:
            return 0
        return 1

    view = _bot_view(solver.play_out(Round.deal(3), cards_left=32), 0)
    assert compiled(reach)(view) == reach(view) > 0


def test_the_door_checks_its_arguments():
    position = Round.deal(3)
    state = _bot_view(position, 0)._state
    laid = [state.ask(Query.LAID, place) for place in range(-70, 70)]
    assert [card for card in laid if card >= 0] == list(position.start)
    for question in (Query.TAKES, Query.GAIN, Query.UNSEEN_OF_RANK, 99):
        assert {state.ask(question, wild) for wild in (-1, 52, 2**40, -(2**63))} == {0}
    with pytest.raises(TypeError):
        BotViewState.of(None, 151, None, 0, weights("4"))


def test_random_numbers_are_even_and_follow_the_seed():
    def draws(seed):
        view = _bot_view(Round.deal(1), seed)
        return [view.random_below(3) for _ in range(3000)]

    assert draws(1) == draws(1) != draws(2)
    assert all(900 < draws(1).count(number) < 1100 for number in range(3))


def test_a_view_with_gaps_is_refused():
    with pytest.raises(InputError, match="every card played"):
        solver.bot(lambda view: view.hand[0])(read_view({"hand": "7H 2C", "top": "5C"}))
