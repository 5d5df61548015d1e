"""What a snapshot leaves open is filled in as it comes up in play."""

import statistics
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from pisti_fast import PositionError, Round, read_view
from pisti_fast._game.checks import captured_fault
from solver._worlds.cases import Cases
from solver.training.piles import count_piles
from tests.strategies import games

ENDING = {"hand": "9H 7S", "pile": "2H 6S", "unseen": "7C 8C 8H JS QC QH"}


def drawn(keys, count=400):
    return list(islice(Cases(read_view(keys)).draws(1), count))


@given(games(), st.sets(st.sampled_from(["seat", "deal", "captured", "seen", "bottom"])))
def test_every_case_keeps_what_was_given_and_could_be(game, left_out):
    keys = {key: value for key, value in game.memory().items() if key not in left_out}
    view = read_view(keys)
    for case in drawn(keys, 10):
        filled = case.view
        assert (filled.hand, filled.pile) == (view.hand, view.pile)
        assert filled.seat == keys.get("seat", filled.seat)
        assert filled.deal_number == keys.get("deal", filled.deal_number)
        assert list(filled.captured) == list(keys.get("captured", filled.captured))
        assert captured_fault(view.rules, filled.captured, len(view.pile), filled.ply) is None


@pytest.mark.parametrize(
    ("keys", "left_open"),
    [
        ({"hand": "7H JS", "top": "5"}, ("seat", "deal", "pile_size", "captured")),
        (ENDING, ("seat", "captured")),
        (ENDING | {"captured": "20,22"}, ()),
        (ENDING | {"captured": "20,22", "score": "9,9"}, ("points",)),
        ({"hands": "7H / 8S / 9D / 4H", "pile": "4C", "score": "9,9"}, ("captured", "points")),
        ({"hand": "7H JS 2C 9D", "start": "5C", "score": "9,9"}, ()),
        (
            {"hand": "9H", "seat": 1, "deal": 3, "captured": "20,28", "bottom": "KH"},
            ("bottom",),
        ),
    ],
)
def test_the_open_keys_are_those_that_the_others_do_not_settle(keys, left_open):
    assert Cases(read_view(keys)).open_keys == left_open


def test_the_seats_come_as_often_as_in_real_rounds():
    real = Counter()
    for index in range(1500):
        round = solver.play_out(Round.deal(5, index), "keen", 36, seed=index)
        real.update(ply % 4 + 1 for ply in range(8, 12) if len(round.rewind(ply).pile) == 2)
    cases = Counter(c.facts["seat"] for c in drawn({"hand": "JS 7H", "pile": "4C 5D", "deal": 1}))
    for seat in range(1, 5):
        assert cases[seat] / cases.total() == pytest.approx(real[seat] / real.total(), abs=0.06)


def test_the_points_that_are_gone_are_somewhere_and_go_with_the_cards():
    def points(captured):
        cases = drawn(ENDING | {"captured": captured, "score": "0,0"})
        return [case.view.score for case in cases]

    assert {sum(pair) % 10 for pair in points("20,22")} == {2}  # 12, and ten for each pişti
    assert any(sum(pair) > 12 for pair in points("20,22"))
    assert statistics.fmean(us - them for us, them in points("34,8")) > 5
    assert statistics.fmean(us - them for us, them in points("8,34")) < -5


def test_face_down_cards_tell_that_the_round_has_just_begun():
    cases = drawn({"hand": "7H JS 2C 9D", "pile": "? ? ? 5C"})
    assert sum(case.view.ply == 0 for case in cases) > 0.9 * len(cases)


def test_a_what_if_stays_with_its_person_and_rules_out_cases():
    cases = drawn({"hand": "7H 2C", "pile": "4C 7D", "holds": "previous: J J"})
    assert {case.view.seat for case in cases} == {1}  # to any other, that seat has one card left
    for case in drawn({"hand": "7H 2C", "pile": "4C 7D", "holds": "next: J"}):
        ((seat, _),) = case.view._setting.supposed.holds
        assert seat == case.view.seat % 4 + 1
    with pytest.raises(PositionError, match="No layout fits"):
        drawn({"hand": "7H 2C", "pile": "4C 7D", "holds": "next: J J J J J"})


def test_the_bottom_card_is_held_as_often_as_the_dealer_has_cards_left():
    keys = {"hand": "9H", "seat": 1, "deal": 3, "captured": "20,28", "bottom": "KH"}
    assert statistics.fmean(c.facts["bottom"] for c in drawn(keys)) == pytest.approx(0.75, abs=0.01)


def test_the_piles_are_counted_in_whole_rounds():
    piles = count_piles("3", 20)
    assert piles[0] == [0, 0, 0, 0, 20]
    assert [sum(sizes) for sizes in piles] == [20] * 48
