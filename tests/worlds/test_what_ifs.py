"""What-ifs narrow the worlds to just those that agree with them, all as likely."""

import random
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from tests.probes import whole_worlds

import solver
from pisti_fast import Card, InputError, read_view
from pisti_fast._reading.forms import amended
from solver._strategies.registry import SEARCHERS
from solver._worlds.worlds import Worlds
from tests.strategies import games
from tests.worlds.gaps import Sighting

OPENING = {"hand": "7H JS 2C 9D", "start": "5C", "played": "8D", "bottom": "KH"}
ENDING = {"hand": "7H 2C", "unseen": "8S 7S 9D TD JC 4H", "pile": "4C 7D", "captured": [20, 22]}


def true_what_ifs(game, rng):
    """Some things that are so in this game."""
    known = {"holds": {}, "lacks": {}, "out": []}
    others = [seat for seat, hand in enumerate(game.hands) if seat != game.seat]
    to_come = [card for seat in others for card in game.hands[seat]] + game.stock
    for seat in others:
        hand = game.hands[seat]
        known["holds"][seat + 1] = [c[: rng.randint(1, 2)] for c in hand if rng.random() < 0.3]
        absent = [c[: rng.randint(1, 2)] for c in to_come + game.hidden if rng.random() < 0.2]
        known["lacks"][seat + 1] = [c for c in absent if not any(h.startswith(c) for h in hand)]
    known["out"] = [card for card in to_come if rng.random() < 0.2]
    return known


def agrees(known, hands, to_come):
    def has(hand, named):
        return sum(card.startswith(named) for card in hand)

    return (
        all(
            has(hands[seat - 1], named) and has(hands[seat - 1], named[0]) >= has(cards, named[0])
            for seat, cards in known["holds"].items()
            for named in cards
        )
        and not any(
            has(hands[seat - 1], n) for seat, cards in known["lacks"].items() for n in cards
        )
        and {*known["out"]} <= {*to_come}
    )


def drawn(view, count, redraws=1):
    """The hands of this deal in each world, and all the cards to come."""
    players, what_ifs = view.rules.players, Worlds(view).what_ifs
    for cards, *_ in whole_worlds(view._state, 1, count, redraws, what_ifs):
        hands = [[] for _ in range(players)]
        for ply, card in enumerate(cards[: 4 * players * view.deal_number - view.ply], view.ply):
            hands[ply % players].append(str(Card(card)))
        yield hands, [str(Card(card)) for card in cards]


@settings(max_examples=150)
@given(games(), st.integers(0, 2**32), st.sampled_from([0, 0.1]), st.booleans())
def test_every_world_drawn_agrees_and_the_truth_is_never_refused(game, seed, share, is_snapshot):
    rng = random.Random(seed)
    known, sighting = (
        true_what_ifs(game, rng),
        Sighting.of(game, rng, share, is_snapshot=is_snapshot),
    )
    view = amended(sighting.view(), known)
    for hands, to_come in drawn(view, 20, redraws=2):
        assert agrees(known, hands, to_come)
        assert len({*to_come}) == len(to_come)
        assert {*to_come} <= {str(card) for card in (*view.unseen, *view.hand, view.bottom)}


@settings(max_examples=60)
@given(games(min_plays=40), st.integers(0, 2**32))
def test_the_layouts_are_those_of_brute_force_and_are_drawn_evenly(game, seed):
    rng = random.Random(seed)
    known, sighting = true_what_ifs(game, rng), Sighting.of(game, rng, 0.05, most=1)
    view = amended(sighting.view(), known)
    assume(len(view.unseen) <= 6)
    alike = [g.hands for g in sighting.alike_games() if agrees(known, g.hands, sum(g.hands, []))]  # noqa: RUF017
    assert Worlds(view).count() == (len(alike), True)
    if game.sides == 2:
        assert solver.solve_view(view).layouts == len(alike)

    def shares(worlds):
        held = Counter((seat, c) for hands in worlds for seat, h in enumerate(hands) for c in h)
        return {place: times / len(worlds) for place, times in held.items()}

    sampled = shares([hands for hands, _ in drawn(view, 3000)])
    assert sampled == pytest.approx(shares(alike), abs=0.045)


def test_a_card_that_is_out_is_as_likely_in_a_hand_as_at_any_place_of_the_stock():
    view = read_view(
        {"hand": "7H 2C 9D 4S", "deal": 2, "seat": 1, "pile": "4C 7D", "out": "TD J J"}
    )
    found = solver.hint(view, player="flat", iterations=40_000, threads=1, seed=1)
    worlds = list(drawn(view, 4000))
    assert all("TD" in to_come for _, to_come in worlds)
    assert sum("TD" in hands[1] for hands, _ in worlds) / 4000 == pytest.approx(4 / 28, abs=0.02)
    assert found.beliefs[2]["J"] > found.beliefs[2]["Q"] + 0.03


@pytest.mark.parametrize("player", SEARCHERS)
def test_every_search_heeds_a_what_if_of_one_chance_in_a_trillion(player):
    holds = {"next": "9C 9H 9S JC", "partner": "AC AD AH AS", "previous": "JD JH TD"}
    view = read_view(OPENING | {"holds": holds})
    found = solver.hint(view, player=player, iterations=400, seed=1, threads=1)
    assert found.beliefs[3] == dict.fromkeys("A2345678TQK", 0) | {"9": 1, "J": 1}
    assert (
        found.moves[0].value
        != solver.hint(read_view(OPENING), player=player, iterations=400, seed=1, threads=1)
        .moves[0]
        .value
    )
    assert Worlds(view).count()[0] * 10**12 < Worlds(read_view(OPENING)).count()[0]


@pytest.mark.parametrize(
    ("keys", "field", "complaint"),
    [
        (OPENING | {"holds": "3: 7H"}, "holds", "seat 3 holds 7H. That card is in your own hand"),
        (OPENING | {"holds": "3: 8D K"}, "holds", "seat 3 holds 8D. That card has fallen"),
        (OPENING | {"holds": "1: A K Q 3"}, "holds", "cards in its hand is 3"),
        (OPENING | {"holds": "3: KH"}, "holds", "KH is the bottom card"),
        (OPENING | {"holds": "3: J J / 4: J J"}, "holds", "these are left: JC JD JH"),
        (OPENING | {"holds": "3: Q 4", "lacks": "3: Q A"}, "lacks", "3 holds Q, seat 3 lacks Q\\."),
        (OPENING | {"out": "5C"}, "out", "5C has not fallen. That card has fallen"),
        (ENDING | {"lacks": "all: J"}, "lacks", "2 lacks J, seat 3 lacks J, seat 4 lacks J"),
        (ENDING | {"holds": "next: K"}, "holds", "No card of that rank is left"),
        (ENDING | {"lacks": "2: 8 7 9 T J"}, "lacks", "The unseen cards are 4H 7S"),
    ],
)
def test_an_impossible_what_if_is_refused_with_the_reason(keys, field, complaint):
    for ask in (solver.hint, solver.analyse):
        with pytest.raises(InputError, match=complaint) as caught:
            ask(read_view(keys), iterations=10)
        assert (caught.value.code, caught.value.field) == ("no_layout", field)


def test_a_card_that_only_stood_in_for_a_rank_can_be_held():
    view = read_view({"hand": "9D JS 2C 4H", "start": "7", "holds": "2: 7C"})
    assert Card("7C") in view.rank_only
    assert solver.hint(view, iterations=50, seed=1).beliefs[2]["7"] == 1
