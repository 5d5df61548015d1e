import json
import pickle
import random

import pytest
from hypothesis import given, settings

from pisti_fast import Card, InputError, Round, read_round
from solver import StopFlag, analyse, hint, play_out, review, solve
from solver._exact.workspace import StoppedError
from solver._reviews.grades import Loss
from solver._reviews.judge import read_judge
from solver._runtime.slices import run_to_end
from tests import reference
from tests.strategies import games, two_sided_rules

QUICK = {"iterations": 300, "threads": 1, "seed": 1}
ROUND = play_out(Round.deal(5), "random")
# Seat 1 throws the king on a lone seven, and so passes up a pişti.
MISSED_PISTI = {
    "hands": "7H KC / 8S 3S / 9D 4D / 5C 4H",
    "pile": "7D",
    "captured": "20,23",
    "played": "KC 8S 9D 5C 7H 3S 4D 4H",
}


@settings(max_examples=15)
@given(games(48, 48, two_sided_rules))
def test_the_figures_agree_with_solve_and_add_up(game):
    position = read_round(game.position())
    answer = review(position, iterations=32, threads=1, seed=1)
    assert [str(play.card) for play in answer.plays] == game.played
    for at, play in enumerate(answer.plays):
        solution = solve(position.rewind(at))
        values = {move.card: move.value for move in solution.moves}
        assert (play.number, play.seat) == (at + 1, solution.seat)
        assert play.open_loss == solution.value - values[play.card]
        assert values[play.open_best] == solution.value == (-1) ** at * answer.values[at]
        assert play.loss >= 0
        assert play.grade == "fine" or play.loss > play.ci95
    first, second = game.points()
    outcome = answer.outcome
    assert outcome.margin == first - second == outcome.deal + outcome.play
    assert outcome.play == sum((-1) ** seat.seat * seat.open_loss for seat in answer.seats)
    assert outcome.skill == pytest.approx(sum((-1) ** s.seat * s.loss for s in answer.seats))
    assert outcome.skill + outcome.luck == pytest.approx(outcome.play)


def test_a_missed_pisti_is_a_blunder_and_the_turning_point():
    answer = review(read_round(MISSED_PISTI), **QUICK)
    first = answer.plays[0]
    assert (first.number, str(first.best), first.grade) == (41, "7H", "blunder")
    assert first.open_loss >= 10
    assert first in answer.turning_points
    assert (answer.seats[0].choices, answer.seats[0].blunders) == (1, 1)
    assert [(play.forced, play.loss) for play in answer.plays[4:]] == [(True, 0)] * 4


def test_with_a_score_the_worse_loss_sets_the_grade():
    close = review(read_round(MISSED_PISTI | {"score": "145,147"}), **QUICK).plays[0]
    decided = review(read_round(MISSED_PISTI | {"score": "150,0", "points": "5,0"}), **QUICK)
    assert (close.grade, close.win_loss > 0.2) == ("blunder", True)
    assert (decided.plays[0].grade, decided.plays[0].win_loss) == ("blunder", 0)
    assert "win_loss" in close.to_json()


def test_each_loss_is_that_of_a_hint_from_the_seats_view():
    for play in review(ROUND, deal=2, **QUICK).plays[:8]:
        view = ROUND.rewind(play.number - 1).view()
        advice = hint(view, **QUICK | {"seed": play.number})
        move = next(move for move in advice.moves if move.card == play.card)
        assert (play.loss, play.best.rank) == (max(0, move.behind), advice.best.rank)


def test_by_default_the_last_ten_losses_are_those_of_analyse():
    plays = [play for play in review(ROUND, deal=3, seed=1).plays[-10:] if not play.forced]
    assert any(play.loss for play in plays)
    for play in plays:
        exact = analyse(ROUND.rewind(play.number - 1))
        move = next(move for move in exact.moves if move.card == play.card)
        assert exact.exact
        assert (play.loss, play.ci95) == (move.behind, 0)


def test_a_loss_is_not_sampled_far_beyond_the_error_of_the_value():
    view = play_out(Round.deal(1), "counter", 37).view()
    unhurried = read_judge(threads=1, seed=1)
    unhurried = unhurried._replace(strategy=unhurried.strategy._replace(seconds=60))
    long = hint(view, iterations=300_000, threads=1, seed=2, causes=False).moves[-1]
    advice = run_to_end(unhurried.advice_slices(view, played=long.card))
    assert advice.iterations < 20_000
    assert advice.moves[-1].behind_ci95 < 1.3 * long.behind_ci95


def test_grades_do_not_depend_on_cards_that_the_seat_could_not_see():
    def first_deal(stock_seed):
        deck = list(ROUND.deck)
        deck[20:51] = random.Random(stock_seed).sample(deck[20:51], 31)
        finished = play_out(Round.from_deck(deck, ROUND.played[:16]))
        return review(finished, deal=1, **QUICK)

    one, other = first_deal(1), first_deal(2)
    assert [(p.best, p.loss) for p in one.plays] == [(p.best, p.loss) for p in other.plays]
    assert one.values[:16] != other.values[:16]


def test_narrowing_changes_no_judgement():
    whole = review(ROUND, **QUICK)
    narrow = review(ROUND, seat=3, deal=2, **QUICK)
    assert narrow.plays == tuple(p for p in whole.plays if (p.seat, p.deal) == (3, 2))
    assert (len(narrow.plays), narrow.values, narrow.outcome.skill) == (4, whole.values, None)


def test_start_and_played_are_enough():
    game = reference.random_game(random.Random(3))
    keys = {"start": game.start, "played": game.played}
    with_bottom = review(read_round(keys | {"bottom": game.deck[-1]}), **QUICK)
    assert with_bottom.plays == review(read_round(game.position()), **QUICK).plays
    without = review(read_round(keys), **QUICK)
    assert without.values == with_bottom.values
    assert "bottom" in without.assumed[0]


@pytest.mark.parametrize(
    ("figures", "grade"),
    [
        ((0.4, 0.1), "fine"),
        ((0.9, 0.2), "doubtful"),
        ((1.5, 0.2), "mistake"),
        ((4.0, 0.2), "blunder"),
        ((5.0, 5.0), "fine"),
        ((5.0, None), "fine"),
        ((9.0, 0.1, 0.001, 0.0), "blunder"),
        ((0.0, 0.1, 0.02, 0.01), "mistake"),
        ((0.3, 0.1, 0.05, 0.06), "fine"),
    ],
)
def test_grades(figures, grade):
    assert Loss(Card("7H"), *figures).grade == grade


@pytest.mark.parametrize("player", ["expert:1", "textbook:1", "textbook:200", "flat"])
def test_any_search_gives_strict_json(player):
    answer = review(ROUND.with_score((10, 20)), player=player, threads=1, seed=1)
    assert len(json.loads(json.dumps(answer.to_json(), allow_nan=False))["plays"]) == 48
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_threads_take_a_play_each_and_give_them_in_order():
    stop, told = StopFlag(), []
    part = {"seat": 1, "deal": 3, "seed": 1, "causes": False}
    found = review(ROUND, threads=3, progress=lambda *done: told.append(done), **part)
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]
    alone = review(ROUND, threads=1, **part)
    assert [play.number for play in found.plays] == [33, 37, 41, 45]
    for shared, own in zip(found.plays, alone.plays, strict=True):
        assert shared.loss == pytest.approx(own.loss, abs=0.1 + 2 * (shared.ci95 + own.ci95))
    with pytest.raises(StoppedError):
        review(ROUND, threads=3, stop=stop, progress=lambda *_done: stop.set(), **part)


def test_progress_is_reported_and_a_flag_stops_the_review():
    stop, told = StopFlag(), []

    def note(done, total):
        told.append((done, total))
        if done == 2:
            stop.set()

    with pytest.raises(StoppedError):
        review(ROUND, seat=1, stop=stop, progress=note, **QUICK)
    assert told == [(1, 12), (2, 12)]


@pytest.mark.parametrize(
    ("position", "options", "field"),
    [
        (ROUND.rewind(47), {}, "played"),
        (ROUND, {"seat": 5}, "seat"),
        (ROUND, {"deal": 4}, "deal"),
        (ROUND, {"player": "counter"}, "player"),
        (ROUND, {"time": -1}, "time"),
        (read_round(MISSED_PISTI), {"deal": 1}, "deal"),
        (
            read_round({"hands": "- / - / - / KD", "pile": "9S", "played": "KD"}),
            {"seat": 1},
            "seat",
        ),
    ],
)
def test_what_cannot_be_reviewed_is_refused(position, options, field):
    with pytest.raises(InputError) as refusal:
        review(position, **options)
    assert refusal.value.field == field
