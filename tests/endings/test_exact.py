"""The exact analysis of a last deal."""

import json
import math
import random
from collections import Counter
from dataclasses import astuple
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import solver
from pisti_fast import Round, read_round, read_view
from solver._policy.shipped import equity
from tests.cli.running import timeless
from tests.endings import twin
from tests.habits.tables import history_with
from tests.reference import Game
from tests.strategies import games, with_other_unseen_cards
from tests.worlds.gaps import Sighting

FILES = sorted((Path(__file__).parents[1] / "vectors").glob("endings*.jsonl"))
VECTORS = [line for file in FILES for line in file.read_text().splitlines()]
assert len(VECTORS) == 90 + 52


def ending(index, cards_left, player="policy", **options):
    return solver.play_out(Round.deal(5, index, **options), player, cards_left)


@pytest.mark.parametrize("case", [*map(json.loads, VECTORS)], ids=lambda case: case["cards_left"])
def test_known_endings(case):
    found = solver.analyse(read_view(case["position"])).to_json()
    assert (found["exact"], found["layouts"]) == (True, case["layouts"])
    values = {move["card"]: move["value"] for move in found["moves"]}
    assert values == pytest.approx(case["moves"], abs=1.5e-6)
    assert found["beliefs"].keys() == case["beliefs"].keys()
    for seat, chances in case["beliefs"].items():
        assert found["beliefs"][seat] == pytest.approx(chances, abs=1.5e-6)


def margin_for(team):
    return lambda game: game.margin(team)


def check_against_twin(view, alike, others, **known):
    found = solver.analyse(view, others=others, read_plays=False, **known)
    assert (found.exact, found.layouts) == (True, len(alike))
    expected = twin.values(alike, others, margin_for(alike[0].team))
    assert {str(move.card): move.value for move in found.moves} == pytest.approx(expected)


@pytest.mark.parametrize("others", ["greedy", "counter", "policy"])
@settings(max_examples=40)
@given(games(min_plays=39))
def test_the_naive_twin_agrees_under_the_house_rules(others, game):
    sighting = Sighting(game, [], knows_bottom=game.rules["show_bottom"])
    assume(game.capturers and len(sighting.view().unseen) <= 6)
    check_against_twin(sighting.view(), list(sighting.alike_games()), others)


@settings(max_examples=40)
@given(games(min_plays=41), st.integers(0, 2**32))
def test_the_twin_agrees_where_cards_were_missed_and_with_a_what_if(game, seed):
    rng = random.Random(seed)
    sighting = Sighting.of(game, rng, 0.1, most=2)
    view, seat = sighting.view(), (game.seat + 1) % game.rules["players"]
    assume(game.capturers and game.hands[seat] and len(view.unseen) <= 6)
    assume(view.pile[-1:] != (None,) and (sighting.knows_bottom or not game.rules["show_bottom"]))
    rank = game.hands[seat][0][0]
    alike = [each for each in sighting.alike_games() if rank in {c[0] for c in each.hands[seat]}]
    check_against_twin(view, alike, "greedy", holds={seat + 1: rank})


def test_the_twin_agrees_where_the_others_saw_idle_cards_face_down():
    def idle_cards(view):
        fallen = Counter(card.rank for card in view.seen if card not in view.played[31:])
        return [card for card in view.unseen if fallen[card.rank] == 3 and not card.points]

    rounds = (ending(index, 7, "casual") for index in count())
    fitting = (r for r in rounds if not r.view().hidden and len(idle_cards(r.view())) > 1)
    for round in islice(fitting, 6):
        alike = [*Sighting(twin_game(round), [], True).alike_games()]
        check_against_twin(round.view(), alike, "policy")


def test_with_a_score_the_chance_of_the_match_decides():
    differs = 0
    for index in range(40):
        round = ending(index, 8, hidden_seen_by="all")
        game = twin_game(round)
        view, table = round.with_score((140, 141)).view(), equity(round.rules)

        def chance(end, table=table):
            return table.chances([11 - end.points()[0], 10 - end.points()[1]])[0]

        found = solver.analyse(view, others="greedy", read_plays=False)
        expected = twin.values(list(Sighting(game, [], True).alike_games()), "greedy", chance)
        assert {str(move.card): move.win for move in found.moves} == pytest.approx(expected)
        assert found.moves[0].win == max(move.win for move in found.moves)
        differs += found.moves[0].value < max(move.value for move in found.moves) - 1e-6
    assert differs


def twin_game(round):
    game = Game([str(card) for card in round.deck], **round.rules.to_position())
    for card in round.played:
        game.play(str(card))
    return game


@pytest.mark.parametrize("others", [None, "greedy", "counter", "policy"])
def test_the_search_comes_to_the_exact_figures(others):
    """With two cards in hand nothing is left to choose later, so both play the same game."""
    history, errors = history_with(["casual", "policy", "keen"], 3), []
    for index in range(25):
        view = ending(index, 8 - index % 3, "keen", hidden_seen_by="nobody").view()
        exact = solver.analyse(view, others=others, history=history)
        found = solver.hint(view, others=others, history=history, iterations=40_000, seed=1)
        by_card = {move.card: move for move in found.moves}
        for move in exact.moves:
            searched = by_card[move.card]
            errors.append(abs(move.value - searched.value) / (searched.ci95 + 0.01))
            assert searched.next_takes == pytest.approx(move.next_takes, abs=0.04)
            assert astuple(searched.parts) == pytest.approx(astuple(move.parts), abs=0.4)
        for seat, chances in exact.beliefs.items():
            assert found.beliefs[seat] == pytest.approx(chances, abs=0.04)
    assert max(errors) < 2.2


def test_the_others_count_the_points_of_a_card_that_we_missed():
    view = read_view(
        "pisti:hand=AC9S/start=QH/bottom=QS/played=2D2C4C8S2HJD6S9DASTC3H3DTS5S7SJS4DQCTH7C9HTDAD8H"
        "JH8CKC9CKHKS3S3C2S5C6D7D7H5H5D6Cx4S/players=3/hidden-seen-by=player/others=policy"
    )
    exact, found = solver.analyse(view), solver.hint(view, iterations=100_000, seed=1, threads=1)
    assert exact.exact
    assert {move.card: move.next_takes for move in exact.moves} == pytest.approx(
        {move.card: move.next_takes for move in found.moves}, abs=0.01
    )


@settings(max_examples=40)
@given(
    games(min_plays=38),
    st.randoms(use_true_random=False),
    st.sampled_from([None, [99, 140, 130, 145]]),
)
def test_an_analysis_cannot_peek_and_its_figures_add_up(game, rng, score):
    score = score and score[: game.sides]
    found, other = (
        solver.analyse(
            read_round(g.position() | {"score": score}), iterations=200, seed=1, threads=1
        )
        for g in (game, with_other_unseen_cards(game, rng))
    )
    assert timeless(found.to_json()) == timeless(other.to_json())
    json.dumps(found.to_json(), allow_nan=False)
    for move in found.moves:
        assert sum(astuple(move.parts)) == pytest.approx(move.value)
        assert sum(end.chance for end in move.outcomes) == pytest.approx(1, abs=1e-4)
        if found.exact:
            mean = math.fsum(end.value * end.chance for end in move.outcomes)
            assert (mean, move.ci95, move.parts.later) == (
                pytest.approx(move.value, abs=1e-3),
                0,
                0,
            )


@pytest.mark.parametrize("score", [None, (135, 128)])
def test_a_longer_ending_is_within_its_bound_of_the_exact_figures(score):
    errors = []
    for index in range(3):
        view = ending(index, 13, hidden_seen_by="all", score=score).view()
        near = solver.analyse(view, iterations=1, causes=False)
        exact = solver.analyse(view, time=600, causes=False)
        assert exact.exact
        assert near.exact == all(move.ci95 == 0 for move in near.moves)
        for move in near.moves:
            true = next(each for each in exact.moves if each.card == move.card)
            errors.append(abs(move.value - true.value))
            assert errors[-1] + 100 * abs((move.win or 0) - (true.win or 0)) <= move.ci95 + 1e-9
            assert move.ci95 <= 0.02
            assert sum(end.chance for end in move.outcomes) == pytest.approx(1, abs=1e-4)
    assert max(errors) > 1e-7


@pytest.mark.parametrize(
    ("cards_left", "others", "is_exact"),
    [(15, "counter", True), (12, None, True), (13, None, False)],
)
def test_threads_do_not_change_an_answer_that_is_worked_out(cards_left, others, is_exact):
    view = ending(1, cards_left, hidden_seen_by="team" if others else "all").view()
    one, four = (solver.analyse(view, others=others, threads=n, seed=1) for n in (1, 4))
    assert (one.exact, one.iterations) == (is_exact, 0)
    assert timeless(one.to_json()) == timeless(four.to_json())


def test_what_is_not_exact_says_so_and_has_the_hints_figures():
    for cards_left, why in ((30, "Only the last deal"), (16, "more time")):
        view, effort = ending(2, cards_left).view(), {"iterations": 3000, "seed": 4, "threads": 1}
        found, advice = solver.analyse(view, **effort), solver.hint(view, **effort)
        assert not found.exact
        assert why in found.assumed[-1]
        assert [(m.value, m.ci95) for m in found.moves] == [(m.value, m.ci95) for m in advice.moves]
        assert min(move.ci95 for move in found.moves) > 0


def test_a_walk_that_is_stopped_or_out_of_time_is_not_passed_off_as_exact():
    view, stop = ending(1, 16, hidden_seen_by="nobody").view(), solver.StopFlag()
    assert not solver.analyse(view, others="policy", time=1e-6).exact
    stop.set()
    found = solver.analyse(view, others="policy", stop=stop)
    assert (found.exact, found.interrupted) == (False, True)
