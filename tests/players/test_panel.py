"""The made-up people: each has the habits that its name says, and none is a network in disguise."""

from itertools import combinations

import pytest

import solver
from pisti_fast import Round, read_view
from solver._players.people import KEPT_OUT, PANEL
from solver.training._player_types import TEACHERS


def share_playing(person, card, **keys):
    view = read_view(keys)
    return sum(str(solver.hint(view, player=person, seed=s).best) == card for s in range(200)) / 200


def test_those_kept_out_take_no_part_in_training():
    assert len(KEPT_OUT) >= 2
    assert {*KEPT_OUT} <= {*PANEL} - {*TEACHERS}


def test_no_two_play_alike():
    views = [solver.play_out(Round.deal(1, n), "greedy", 48 - n % 12).view() for n in range(300)]
    cards = {
        name: [solver.hint(view, player=name, seed=seed).best for seed, view in enumerate(views)]
        for name in (*PANEL, "policy")
    }
    for first, second in combinations(cards.values(), 2):
        assert sum(a != b for a, b in zip(first, second, strict=True)) > 30


@pytest.mark.parametrize(
    ("does", "does_not", "card", "keys"),
    [
        ("casual", "hoarder", "JS", {"hand": "JS 3H 6D 9D", "start": "5C", "played": "8C 4D"}),
        ("pairer", "keen", "9D", {"hand": "9D 9H 3H 6D", "start": "5C", "played": "3C 3D 4D"}),
        ("keen", "trickster", "5H", {"hand": "5H 3H 6D 9D", "start": "5C"}),
    ],
)
def test_each_has_its_habit(does, does_not, card, keys):
    assert share_playing(does, card, **keys) > share_playing(does_not, card, **keys) + 0.25
