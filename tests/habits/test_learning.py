"""Each person is learnt from what our seat saw of them, and the search plays by that."""

import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from pisti_fast import Rules, read_round, read_view
from pisti_fast._reading.forms import past_rounds
from solver._habits import history as histories
from solver._habits.traits import sketches
from solver._policy import shipped
from solver._policy.network_file import read_network
from tests.cli.running import json_lines, pisti, timeless
from tests.habits.tables import history_with
from tests.strategies import games, lively_game, with_other_unseen_cards

OPENING = {"hand": "7H JS 2C 9D", "start": "5C"}


def likeliest_types(history, players=4):
    types = read_network(f"{shipped.FOLDER}/{shipped.network_file(players)}").types
    known = histories.opponent_model(past_rounds(history, Rules(players=players)))
    chances = [known.chances(chair) for chair in range(players - 1)]
    return [types[each.index(max(each))].name for each in chances]


def answer(position, **options):
    found = solver.hint(position, iterations=300, seed=1, threads=1, **options)
    return timeless(found.to_json())


@pytest.mark.parametrize("people", [["counter", "policy", "hoarder"], ["casual"], ["greedy"]])
def test_each_chair_is_recognised_as_the_deal_moves_round(people):
    expected = ["strong" if name == "policy" else name for name in people]
    assert likeliest_types(history_with(people, 8), len(people) + 1) == expected


def test_rounds_with_gaps_teach_what_they_can():
    history, rng = history_with(["counter", "policy", "hoarder"], 12), random.Random(1)
    whole = sketches(past_rounds(history, Rules()), 4)
    for past in history:
        for ply in rng.sample(range(48), 3):
            past["played"][ply] = "?"
    with_gaps = sketches(past_rounds(history, Rules()), 4)
    assert all(
        a.decisions / 2 < b.decisions < a.decisions for a, b in zip(whole, with_gaps, strict=True)
    )
    assert likeliest_types(history) == ["counter", "strong", "hoarder"]


def test_someone_who_changes_style_is_soon_judged_anew():
    history = history_with(["counter"], 20) + history_with(["hoarder"], 4, seed=2)
    assert likeliest_types(history, 2) == ["hoarder"]


def test_in_this_deal_weak_opponents_raise_the_value_and_a_weak_partner_lowers_it():
    def best(people):
        view = read_view(OPENING | {"history": history_with(people, 8)})
        return solver.hint(view, iterations=160_000, seed=1, threads=1).moves[0]

    even, weak_partner = best(["policy"] * 3), best(["policy", "greedy", "policy"])
    assert best(["greedy", "policy", "greedy"]).value > even.value + 3
    assert weak_partner.value + weak_partner.ci95 < even.value - even.ci95


def test_the_argument_is_the_key_and_the_round_s_other_cards_do_not_matter():
    history = history_with(["counter", "policy", "casual"], 3)
    by_key = answer(read_view(OPENING | {"history": history}))
    assert by_key == answer(read_view(OPENING), history=history) != answer(read_view(OPENING))


@settings(max_examples=40)
@given(games(), st.randoms(use_true_random=False), st.integers(0, 2**32))
def test_a_hint_with_history_cannot_peek(game, rng, seed):
    """An earlier round teaches the same by its deck as by the cards that everybody saw."""
    past = lively_game(seed, 48, game.house_rules)
    seat = {"seat": rng.randint(1, game.rules["players"])}
    seen = {"start": past.start, "played": past.played}
    seen |= {"bottom": past.deck[-1]} if past.rules["show_bottom"] else {}
    by_deck = answer(read_round(game.position()), history=[past.position() | seat])
    twin = read_round(with_other_unseen_cards(game, rng).position())
    assert answer(twin, history=[seen | seat]) == by_deck


def test_a_batch_fits_a_repeated_history_once():
    history = history_with(["counter", "policy", "casual"], 2, seed=77)
    lines = json_lines(OPENING | {"history": history, "seed": seed} for seed in range(5))
    with mock.patch.object(histories, "OpponentModel", wraps=histories.OpponentModel) as fits:
        ran = pisti("hint", "--batch", "-", "--iterations", 50, "--threads", 1, stdin=lines)
    assert ([len(line["moves"]) for line in ran.lines], fits.call_count) == ([4] * 5, 1)


@pytest.mark.parametrize(
    ("person", "habits"),
    [
        ("counter", ["Spends a jack", "Counts cards"]),
        ("hoarder", ["Saves a jack", "Keeps back the cards that score"]),
        ("pairer", ["Lays from a pair"]),
        ("casual", ["Repeats a rank"]),
        ("trickster", ["Sometimes lets a match go by"]),
    ],
)
def test_habits_are_put_into_words(person, habits):
    (sketch,) = sketches(past_rounds(history_with([person], 24), Rules(players=2)), 2)
    said = " ".join(str(trait.habit) for trait in sketch.traits if trait.is_sure)
    assert [habit for habit in habits if habit in said] == habits


def test_no_way_of_discarding_is_read_into_random_play():
    for seed in range(5):
        (sketch,) = sketches(past_rounds(history_with(["random"], 8, seed), Rules(players=2)), 2)
        sure = [str(trait.habit) for trait in sketch.traits if trait.is_sure]
        assert [habit for habit in sure if "match" not in habit and "jack" not in habit] == []
