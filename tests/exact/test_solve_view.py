import copy
import itertools
import random
import statistics
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast import InputError, read_round, read_view
from solver import solve, solve_view
from solver._policy.shipped import equity
from tests import reference
from tests.strategies import games, lively_game, two_sided_rules
from tests.worlds.gaps import shares_of


def layouts_of(game):
    """Every game that the seat to move cannot tell from this one, by moving the unseen cards."""
    bottom = game.deck[-1] if game.rules["show_bottom"] else None
    hidden = [] if game.has_seen_hidden(game.seat) else game.hidden
    groups = [[c for c in hand if c != bottom] for hand in game.hands if hand is not game.hand]
    groups.append(hidden)
    unseen = [card for group in groups for card in group]
    for parts in shares_of(unseen, [len(group) for group in groups]):
        swaps = dict(zip(unseen, itertools.chain(*parts), strict=True))
        layout = copy.deepcopy(game)
        for cards in (*layout.hands, *layout.taken, layout.pile):
            cards[:] = [swaps.get(card, card) for card in cards]
        yield layout


@settings(max_examples=30, deadline=None, derandomize=True)
@given(games(42, 47, two_sided_rules))
def test_every_layout_agrees_with_minimax(game):
    rows = [reference.move_values(layout) for layout in layouts_of(game)]
    solution = solve_view(read_view(game.record()))
    assert (solution.layouts, solution.possible, solution.sampled) == (len(rows), len(rows), False)
    assert sorted(str(move.card) for move in solution.moves) == sorted(game.hand)
    for move in solution.moves:
        values = [row[str(move.card)] for row in rows]
        unbeaten = [row[str(move.card)] == max(row.values()) for row in rows]
        assert (move.worst, move.best, move.ci95) == (min(values), max(values), 0)
        assert move.mean == pytest.approx(statistics.mean(values))
        assert move.share == pytest.approx(statistics.mean(unbeaten))


@settings(max_examples=12, deadline=None, derandomize=True)
@given(games(39, 40, st.just({"hidden_seen_by": "all"})) | games(40, 41, st.just({"players": 2})))
def test_layouts_that_are_one_solve_have_the_values_of_each(game):
    rows = [solve(read_round(layout.open_snapshot())).moves for layout in layouts_of(game)]
    for move in solve_view(read_view(game.record())).moves:
        values = [each.value for row in rows for each in row if each.card == move.card]
        assert (move.worst, move.best) == (min(values), max(values))
        assert move.mean == pytest.approx(statistics.mean(values))


def test_a_whole_deal_with_the_face_down_cards_unknown_is_exact_by_default():
    view = read_view(reference.random_game(random.Random(4), 32, hidden_seen_by="nobody").record())
    whole, sample = solve_view(view), solve_view(view, layouts=5000)
    assert (whole.layouts, whole.sampled, sample.sampled) == (4_204_200, False, True)
    means = {move.card: move.mean for move in whole.moves}
    assert all(abs(move.mean - means[move.card]) < 2 * move.ci95 for move in sample.moves)


def test_a_sample_is_stated_repeatable_and_honest_about_its_error():
    game = reference.random_game(random.Random(1), 36, hidden_seen_by="all")
    view = read_view(game.record())
    whole = {move.card: move.mean for move in solve_view(view).moves}
    samples = [solve_view(view, layouts=100, seed=seed) for seed in range(100)]
    assert (samples[7].sampled, samples[7].layouts, samples[7].to_json()["seed"]) == (True, 100, 7)
    assert samples[7].moves == solve_view(view, layouts=100, seed=7).moves != samples[8].moves
    covered = [abs(m.mean - whole[m.card]) <= m.ci95 for each in samples for m in each.moves]
    assert 0.88 < statistics.mean(covered) < 0.995


def test_forgotten_cards_may_be_in_any_hand():
    solution = solve_view(read_view({"hand": "7H", "pile": "7C", "seat": 3, "deal": 3}))
    assert solution.layouts == 50  # the dealer's last card
    assert "hint" in solution.assumed[-1]


@pytest.mark.parametrize(("show_bottom", "layouts"), [(True, 4), (False, 5)])
def test_the_dealer_holds_four_jacks_only_if_the_bottom_card_is_not_shown(show_bottom, layouts):
    hand, unseen = ["2H", "3H", "4H", "5H"], ["JC", "JD", "JH", "JS", "KS"]
    seen = [card for card in reference.DECK if card not in hand + unseen]
    position = {"hand": hand, "seen": seen, "seat": 1, "deal": 6, "players": 2}
    solution = solve_view(read_view(position | {"show_bottom": show_bottom}))
    assert solution.layouts == solution.possible == layouts


def test_earlier_deals_are_refused():
    view = read_view(reference.random_game(random.Random(2), 31).record())
    with pytest.raises(InputError, match="last deal") as refusal:
        solve_view(view)
    assert refusal.value.code == "not_last_deal"


def test_a_view_with_no_lawful_layout_is_refused():
    hand = ["2H", "3H", "4H", "5H"]
    seen = [card for card in reference.DECK if card not in hand and card[0] != "J"]
    with pytest.raises(InputError, match="jack"):
        solve_view(read_view({"hand": hand, "seen": seen, "seat": 1, "deal": 6, "players": 2}))


@pytest.mark.parametrize("layouts", [2, 5, 30])
@pytest.mark.parametrize("deal", [3, 8])
def test_every_interval_of_a_small_sample_covers(deal, layouts):
    game = lively_game(deal, 39, {"hidden_seen_by": "all"})
    view = read_view(game.record() | {"score": [138, 138]})
    whole = {move.card: move for move in solve_view(view).moves}
    covered = Counter()
    for seed in range(100):
        moves = solve_view(view, layouts=layouts, seed=seed).moves
        for move in moves:
            true, gap = whole[move.card], moves[0].mean - move.mean
            true_gap = whole[moves[0].card].mean - true.mean
            covered[move.card, "mean"] += abs(move.mean - true.mean) <= move.ci95
            covered[move.card, "behind"] += abs(gap - true_gap) <= move.behind_ci95
            covered[move.card, "win"] += abs(move.win - true.win) <= move.win_ci95
    assert min(covered.values()) >= 93


@settings(max_examples=20, deadline=None, derandomize=True)
@given(games(43, 47, two_sided_rules), st.integers(120, 150), st.integers(120, 150))
def test_a_match_score_gives_the_shares_that_win_and_lose(game, us, them):
    solution = solve_view(read_view(game.record() | {"score": [us, them]}))
    assert [move.win for move in solution.moves] == sorted(m.win for m in solution.moves)[::-1]
    for move in solution.moves:
        ends = [match_end(layout, str(move.card), (us, them)) for layout in layouts_of(game)]
        assert move.wins_now == pytest.approx(statistics.mean(end == "won" for end in ends))
        assert move.loses_now == pytest.approx(statistics.mean(end == "lost" for end in ends))
        chances = [{"won": 1, "lost": 0}.get(end, end) for end in ends]
        assert move.win == pytest.approx(statistics.mean(chances))


def match_end(game, card, score):
    """Won, lost, or the chance of the team to move, once all have played for the margin."""
    team, rules = game.team, read_round(game.position()).rules
    game = game.after(card)
    while not game.is_over:
        values = reference.move_values(game)
        game = game.after(max(sorted(values, key=reference.DECK.index), key=values.get))
    totals = [points + score[at != team] for at, points in enumerate(game.points())]
    if max(totals) >= 151 and totals[0] != totals[1]:
        return "won" if totals[team] == max(totals) else "lost"
    return equity(rules).chances([151 - totals[0], 151 - totals[1]])[team]


def test_an_open_card_solve_says_that_it_ignores_the_score():
    keys = reference.random_game(random.Random(2), 44).position()
    assert not solve(read_round(keys)).assumed
    assert "score is not used" in solve(read_round(keys | {"score": "150,145"})).assumed[0]
