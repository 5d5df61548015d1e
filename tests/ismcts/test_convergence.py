"""The search and the exact analysis suppose the same of the others, so one comes to the other."""

import random
import statistics

import pytest

import solver
from pisti_fast import Round, Rules, read_view
from solver._hints.hint import hint_slices, view_of
from solver._policy import shipped
from solver._runtime.slices import run_to_end
from solver._strategies.options import SearchOptions
from solver._strategies.registry import Ingredients, Strategy
from tests.strategies import lively_game
from tests.worlds.gaps import Sighting

SEEN_BY_THE_OPPONENT = (
    "pisti:hand=2C6SJS/start=AS/bottom=KS/played=THAD4D2D6H5S8HJDQD3D9S5HQSJHTC7S7D5DKC4HQH6C9C9DQC"
    "3H3CKD7C8D8CKH2S9H6D4C5CAHAC7H8S4S/players=2"
)
DEALERS_LAST_CHOICE = {"hand": "8H KH", "start": "4C", "played": "7D 4D 6D 3S TH 9D JC 5S 6H AC 6S"}


def errors(view, network=None, **ingredients):
    """Of each card's value, with its interval."""
    exact = solver.analyse(view, threads=1)
    assert exact.exact
    values = {move.card: move.value for move in exact.moves}
    expert = Strategy("expert", 30_000, None, Ingredients(**ingredients), network)
    found = run_to_end(hint_slices(view, SearchOptions(expert, 1, 1)))
    return [(abs(move.value - values[move.card]), move.ci95) for move in found.moves]


def endings(count, cards_left, **rules):
    deals = (Round.deal(7, index, rules=Rules(**rules)) for index in range(count))
    return [solver.play_out(deal, "keen", cards_left).view() for deal in deals]


def assert_agree(views):
    found = [pair for view in views for pair in errors(view)]
    assert len(found) > 15
    assert max(error / (ci95 + 0.01) for error, ci95 in found) < 2.2


def test_in_both_an_opponent_counts_the_face_down_cards_that_it_has_seen():
    unseen = [view for view in endings(16, 6, players=2) + endings(16, 8) if not view.hidden]
    assert_agree([read_view(SEEN_BY_THE_OPPONENT), *unseen])


def test_in_both_the_others_count_the_cards_that_we_missed():
    sightings = [
        Sighting.of(lively_game(seed, 42, {"players": 2}), random.Random(seed), 0.1, most=2)
        for seed in range(14)
    ]
    views = [sighting.view() for sighting in sightings]
    assert_agree(view for view in views if None in view.played and None not in view.pile)


def test_a_gaps_interval_covers_what_the_tree_has_yet_to_find():
    covered = []
    for index in range(16):
        deal = Round.deal(8, index, hidden_seen_by="all")
        view = solver.play_out(deal, "keen", 13).view()
        exact = {move.card: move.value for move in solver.analyse(view, iterations=1).moves}
        found = solver.hint(view, iterations=30_000, threads=1, seed=1, causes=False)
        covered += [
            abs(move.behind - exact[found.best] + exact[move.card]) <= move.behind_ci95
            for move in found.moves
            if move.behind_ci95
        ]
    assert len(covered) > 30
    assert statistics.fmean(covered) > 0.9


def test_the_tree_finds_later_plays_that_the_policy_misses():
    """This policy is blank, and the others need none."""
    network = shipped.network("2")
    blank = network._replace(words=bytes(len(network.words)))
    views = [
        view_of(view, {"others": "counter", "read_plays": False})
        for view in endings(12, 8, players=2)
    ]
    with_tree, without = (
        statistics.fmean(
            error for view in views for error, _ in errors(view, blank, tree_plays=plays)
        )
        for plays in (16, 0)
    )
    assert with_tree < 0.1
    assert without > 0.5


@pytest.mark.parametrize("bottom", ["KD", "8D"])
def test_the_bottom_cards_rank_left_on_the_pile_is_no_great_gain(bottom):
    """Whole rollouts find the two cards about level."""
    view = read_view(DEALERS_LAST_CHOICE | {"bottom": bottom})
    assert solver.hint(view, iterations=20_000, seed=1).moves[1].behind < 0.6


def test_a_gap_that_rests_on_the_learned_value_stays_uncertain_however_long_the_search():
    early = read_view(DEALERS_LAST_CHOICE | {"bottom": "KD"})
    late = read_view(SEEN_BY_THE_OPPONENT)

    def narrowing(view):
        short, long = (solver.hint(view, iterations=n, seed=1, threads=1) for n in (4000, 256_000))
        return short.moves[1].behind_ci95 / long.moves[1].behind_ci95

    assert narrowing(early) < 5 < 7 < narrowing(late)


def test_in_a_match_that_is_all_but_won_a_close_choice_is_still_searched():
    """The chance of the match is then the same for every card, and the points decide."""
    options = SearchOptions(Strategy("expert", 40_000, settles=True), 1, 1)
    views = (read_view(view.to_position() | {"score": "150,0"}) for view in endings(12, 16))
    assert any(run_to_end(hint_slices(view, options)).iterations == 40_000 for view in views)
