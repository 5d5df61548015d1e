import json
import random
import statistics
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from pisti_fast import InputError, Round, read_round, read_view
from solver._strategies.registry import NAMES, SEARCHERS, Strategy
from tests.reference import random_game
from tests.strategies import games, with_other_unseen_cards

OPENING = read_view({"hand": "7H JS 2C 9D", "start": "5C", "bottom": "KH"})


def answer(position, **options):
    found = solver.hint(
        position, **{"iterations": 200, "seed": 1, "threads": 1} | options
    ).to_json()
    del found["seconds"]
    return found


@pytest.mark.parametrize("player", NAMES)
@settings(max_examples=40)
@given(games(), st.randoms(use_true_random=False), st.sampled_from([None, [120, 135, 140, 90]]))
def test_a_hint_cannot_peek(player, game, rng, score):
    score = score and score[: game.sides]
    twin = with_other_unseen_cards(game, rng)
    answers = [
        answer(read_round(g.position() | {"score": score}), player=player) for g in (game, twin)
    ]
    assert answers[0] == answers[1]


@pytest.mark.parametrize("player", NAMES)
@settings(max_examples=40)
@given(games(), st.integers(1, 300), st.integers(1, 3), st.booleans())
def test_every_card_is_listed_best_first(player, game, iterations, threads, from_memory):
    view = read_view(game.memory() if from_memory else game.record())
    found = answer(view, player=player, iterations=iterations, threads=threads)
    moves = found["moves"]
    json.dumps(found, allow_nan=False)
    assert sorted(move["card"] for move in moves) == sorted(game.hand)
    assert found["best"] == moves[0]["card"]
    if player in ("expert", "textbook"):
        assert found["iterations"] == sum(move["visits"] for move in moves) == iterations
    if player in ("expert", "flat"):
        values = [move["value"] for move in moves]
        assert values == sorted(values, reverse=True)
    if player not in SEARCHERS:
        assert {(move["value"], move["ci95"], move["visits"]) for move in moves} == {(None,) * 3}


@pytest.mark.parametrize("player", SEARCHERS)
def test_the_seed_decides_the_answer(player):
    same = [answer(OPENING, player=player, iterations=900, threads=3, seed=5) for _ in range(2)]
    assert same[0] == same[1] != answer(OPENING, player=player, iterations=900, threads=3, seed=6)


@pytest.mark.parametrize("player", SEARCHERS)
@settings(max_examples=60)
@given(games(46, 47, rules=st.just({"hidden_seen_by": "all"})))
def test_with_nothing_unknown_and_nothing_to_choose_the_value_is_the_true_one(player, game):
    move = solver.hint(read_view(game.record()), player=player, iterations=64, seed=1).moves[0]
    assert move.value == solver.solve(read_round(game.position())).value
    assert move.ci95 == 0


@pytest.mark.parametrize("player", [name for name in NAMES if name != "random"])
def test_everybody_takes_a_pisti(player):
    view = read_view({"hand": "7H 3S KD", "pile": "7D", "seat": 2, "deal": 2})
    best = solver.hint(view, player=player, iterations=2000, seed=1).moves[0]
    assert (str(best.card), best.pisti, best.captures, best.gain) == ("7H", True, 2, 10)


def test_the_facts_beside_each_card():
    view = read_view(
        {"hand": "7H QS 9D", "seen": "7C 7D 7S QC", "seat": 2, "deal": 2, "bottom": "9S"}
    )
    moves = {str(m.card): m for m in solver.hint(view, iterations=20_000, seed=1).moves}
    assert [moves[card].rank_out for card in ("7H", "QS", "9D")] == [0, 2, 3]
    assert moves["7H"].next_pisti == 0 < moves["7H"].next_takes  # only a jack can take it
    holds_a_queen = 1 - (41 * 40) / (44 * 43)
    assert moves["QS"].next_pisti == pytest.approx(holds_a_queen, abs=0.03)
    assert moves["QS"].next_takes > moves["QS"].next_pisti


def test_close_cards_are_named_and_clear_ones_are_not():
    level = read_view({"hand": "7H 8S 9D 6C", "start": "5C"})
    assert len(solver.hint(level, iterations=2000, seed=1).too_close) > 1
    assert solver.hint(OPENING, iterations=20_000, seed=1).too_close == ()


# Once there is a tree, half of the stated variance is for what a longer search would find.
@pytest.mark.parametrize(("plays", "by_chance"), [(1, 1), (22, 1), (35, 0.5**0.5)])
def test_values_scatter_as_ci95_says_and_it_holds_a_long_search(plays, by_chance):
    view = solver.play_out(Round.deal(4), "policy", 48 - plays).view()
    hints = [solver.hint(view, iterations=2000, seed=seed, threads=1) for seed in range(100)]
    for long in solver.hint(view, iterations=100_000, seed=100, threads=1).moves:
        moves = [move for hint in hints for move in hint.moves if move.card == long.card]
        scatter = 1.96 * statistics.stdev(move.value for move in moves)
        assert 0.75 < scatter / (by_chance * statistics.mean(move.ci95 for move in moves)) < 1.25
        assert sum(abs(move.value - long.value) <= move.ci95 for move in moves) >= 92


@pytest.mark.parametrize("player", SEARCHERS)
def test_a_raised_flag_ends_the_search_with_an_answer(player):
    stop = solver.StopFlag()
    stop.set()
    hint = solver.hint(OPENING, player=player, iterations=10**12, stop=stop)
    assert hint.interrupted
    assert 0 < hint.iterations < 10**6


def test_a_time_limit_ends_the_search():
    assert solver.hint(OPENING, time=0.01, iterations=10**12).iterations < 10**12


def test_a_full_tree_stops_growing_and_the_search_goes_on():
    hint = solver.hint(OPENING, player="textbook", iterations=400_000, threads=200, seed=1)
    assert hint.iterations == 400_000


def test_play_out_plays_every_seat():
    game = random_game(random.Random(2), plays=5)
    position = solver.play_out(read_round(game.position()), "textbook:50", cards_left=7)
    assert position.cards_left == 7
    assert [str(card) for card in position.played[:5]] == game.played


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"player": "wizard"}, "player"),
        ({"player": 3}, "player"),
        ({"player": "greedy:10"}, "player"),
        ({"player": "expert:0"}, "player"),
        ({"player": "expert:fast"}, "player"),
        ({"player": "expert:99999999s"}, "player"),
        ({"player": "expert", "level": 2}, "level"),
        ({"level": 6}, "level"),
        ({"time": 0}, "time"),
        ({"time": float("nan")}, "time"),
        ({"time": [1]}, "time"),
        ({"iterations": 10**13}, "iterations"),
        ({"threads": 0}, "threads"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options_are_refused(options, field):
    with pytest.raises(InputError) as refusal:
        solver.hint(OPENING, **options)
    assert refusal.value.field == field


def test_a_level_plays_alike_however_many_cores_there_are():
    with mock.patch("solver._runtime.threads.usable_cores", return_value=4):
        by_default = solver.hint(OPENING, level=4, seed=1)
    assert by_default.moves == solver.hint(OPENING, level=4, seed=1, threads=1).moves


def test_an_effort_replaces_that_of_a_level_or_a_name():
    assert solver.hint(OPENING, level=2).iterations == 60
    assert solver.hint(OPENING, level=2, iterations=7).iterations == 7
    assert solver.hint(OPENING, player="expert:10ms", iterations=7).iterations == 7


@pytest.mark.parametrize("player", [*SEARCHERS, "policy"])
def test_cards_that_nothing_tells_apart_get_the_same_figures(player):
    found = answer(read_view({"hand": "3H 6S 9D QC", "start": "5C"}), player=player)
    figures = [[move[key] for key in ("value", "ci95", "behind")] for move in found["moves"]]
    assert figures == [figures[0]] * 4
    with_points = answer(read_view({"hand": "3H AS 9D QC", "start": "5C"}), player=player)
    assert len({move["behind"] for move in with_points["moves"]}) == 2


def test_with_no_effort_given_a_plain_choice_ends_early():
    keys = {"hand": "7H 2S 9D KC", "pile": "7C", "deal": 2}
    view = read_view(keys | {"seat": 1, "captured": "10,9"})
    with mock.patch.object(Strategy.with_default_effort, "__defaults__", (3600.0,)):
        hint = solver.hint(view, threads=1, seed=1)
        assert solver.hint(read_view(keys), threads=1, seed=1).iterations < 60_000
    assert str(hint.best) == "7H"
    assert 8192 < hint.iterations < 30_000
    assert solver.hint(view, iterations=50_000, threads=1, seed=1).iterations == 50_000
