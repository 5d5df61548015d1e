"""When a card fails: the words, the figures and the example all say the same."""

import math
import random
import re

import pytest

import solver
from pisti_fast import Round, read_round
from pisti_fast._cards.numbers import RANK_LETTERS
from pisti_fast._reading.what_ifs import supposing
from solver._endings.failures import _holdings
from solver._endings.hidden_hands import Allowance, worked_out
from solver._policy.equity import merit_of
from solver._runtime.slices import run_to_end
from solver._worlds.cases import Cases

RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
PEOPLE = ("the next player", "your partner", "the previous player")


def views(cards_left, count, **options):
    deals = (Round.deal(6, index, **options) for index in range(count))
    return [solver.play_out(deal, "counter", cards_left).view() for deal in deals]


def failures(analysis):
    return [(move, failure) for move in analysis.moves for failure in move.fails_when]


def test_a_failure_is_what_its_what_if_shows():
    """With two cards in hand, knowing the case changes no later choice."""
    checked = 0
    for view in views(8, 30) + views(7, 20):
        analysis = solver.analyse(view)
        for move, failure in failures(analysis):
            ((seat, rank),) = (failure.holds or failure.lacks).items()
            held = analysis.beliefs[int(seat)][rank]
            assert failure.chance == pytest.approx(held if failure.holds else 1 - held)
            then = solver.analyse(view, holds=failure.holds, lacks=failure.lacks)
            values = {each.card: each.value for each in then.moves}
            assert values[failure.better] - values[move.card] == pytest.approx(
                failure.behind, abs=1e-3
            )
            loss, who, verb, word, chance = re.fullmatch(
                r"loses ([\d.]+) if (.*) (holds|does not hold) an? (\w+): (\d+)%", failure.text
            ).groups()
            assert (float(loss), int(chance)) == (
                round(failure.behind, 1),
                round(100 * failure.chance),
            )
            assert (view.seat + PEOPLE.index(who)) % 4 + 1 == int(seat)
            assert (verb == "holds", RANK_LETTERS[RANK_WORDS.index(word)]) == (
                bool(failure.holds),
                rank,
            )
            checked += 1
    assert checked > 50


@pytest.mark.parametrize(("cards_left", "players"), [(11, 4), (27, 4), (48, 4), (7, 2), (22, 2)])
def test_an_example_is_this_position_in_that_case_and_mostly_shows_the_loss(cards_left, players):
    shown = []
    for view in views(cards_left, 8, players=players):
        for move, failure in failures(solver.analyse(view, iterations=40_000, seed=1, threads=1)):
            example = read_round(failure.example)
            assert ({*example.hand}, example.ply, example.captured) == (
                {*view.hand},
                view.ply,
                view.captured,
            )
            assert all(
                ours in (None, its) for ours, its in zip(view.pile, example.pile, strict=True)
            )
            ((seat, rank),) = (failure.holds or failure.lacks).items()
            ranks = {str(card)[0] for card in example.hands[int(seat) - 1]}
            assert (rank in ranks) == bool(failure.holds)
            values = {each.card: each.value for each in solver.solve(example).moves}
            shown.append(values[failure.better] > values[move.card])
    # A lone opponent who sees our hand keeps the card that hurts us, so delay often gains nothing.
    assert sum(shown) > (0.8 if players == 4 else 0.5) * len(shown) > 0


def test_in_a_match_a_failure_is_told_in_the_chance_of_winning():
    told = [
        failure
        for view in views(9, 20, score=(135, 135))
        for _, failure in failures(solver.analyse(view, others="counter"))
        if "match" in failure.text
    ]
    assert len(told) > 5
    assert all(f"loses {round(100 * each.win_behind)}%" in each.text for each in told)


def test_the_better_card_is_the_best_once_the_case_is_known():
    """With three cards in hand, to know the case changes a later choice."""
    losses = []
    for view in map(views(9, 23).__getitem__, (8, 13, 22)):
        for _move, failure in failures(solver.analyse(view, causes=False)):
            then = solver.analyse(view, holds=failure.holds, lacks=failure.lacks, causes=False)
            losses += [move.behind for move in then.moves if move.card == failure.better]
    assert len(losses) > 8
    assert max(losses) == 0


@pytest.mark.parametrize(
    ("cards_left", "options"),
    [
        (12, {"score": (140, 135), "hidden_seen_by": "all"}),
        (13, {"hidden_seen_by": "all"}),
        (11, {"players": 3, "hidden_seen_by": "all"}),
        (10, {"hidden_seen_by": "player"}),
        (8, {"players": 2, "hidden_seen_by": "nobody"}),
    ],
)
def test_one_walk_gives_the_merits_under_every_what_if(cards_left, options):
    def walked(view):
        allowance = Allowance(math.inf, wants_exact=True)
        return run_to_end(worked_out(Cases(view), allowance, 1, solver.StopFlag()))

    def regret(each, case):
        return each["regrets"][case.key][case.chair][case.rank] / case.chance

    rng, regrets = random.Random(1), []
    for view in views(cards_left, 8, **options):
        found = walked(view)
        cases = [*_holdings(view, {card: found[card]["holdings"] for card in found})]
        cases.sort(key=lambda case: max(regret(each, case) for each in found.values()))
        for case in cases and (cases[-1], *rng.choices(cases, k=2)):
            for card, then in walked(supposing(view, case.what_if)).items():
                regrets.append(regret(found[card], case))
                merit = merit_of(case.means["win"][card], case.means["points"][card] + regrets[-1])
                assert merit == pytest.approx(merit_of(then["win"], then["value"]), abs=5e-3)
    assert max(regrets) > 0.05
