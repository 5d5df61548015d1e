"""The worlds of a view are just those that the naive game cannot tell from the true one."""

import math
import pickle
import random
import statistics
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tests.probes import sample_worlds, whole_worlds

from pisti_fast import Card, InputError, read_view
from pisti_fast._cards.card import as_cards, cards_in, names
from solver import hint, solve_view
from solver._policy.shipped import weights
from solver._worlds.cases import Cases
from solver._worlds.worlds import Worlds
from tests import reference
from tests.records.games import Answers, after, begun
from tests.reference import DECK
from tests.strategies import games, lively_game, two_sided_rules
from tests.worlds.gaps import Sighting

seeds = st.integers(0, 2**32)
ONE_MISSED = {
    "hand": "9S",
    "start": "7S",
    "bottom": "5H",
    "hidden": "7D 5C 4D",
    "played": "QS 3C JS 4H 2D 2H 7C JC AS ? KD QC 2S 8S 2C 3H 8D AD 6D 6C KS KC 8H 6H QH AH 3S 9C "
    "9H QD 6S 9D 5D JD KH 8C 3D 5S 7H 4C 4S TS TC 5H AC TH",
}


def drawn(view, count, redraws=1):
    for cards, hidden, missed, table in whole_worlds(view._state, 1, count, redraws):
        yield names(as_cards(missed)), names(cards_in(hidden)), names(as_cards(cards)), table


def ending(hand, pile, out, **keys):
    """Two players in the last deal, who have seen every card but those `out`."""
    named = f"{hand} {pile} {out}".split()
    seen = [card for card in DECK if card not in named]
    return read_view({"hand": hand, "pile": pile, "seen": seen, "players": 2, "deal": 6} | keys)


def test_a_missed_card_that_captured_nothing_was_no_jack():
    view = read_view(ONE_MISSED)
    solution = solve_view(view)
    assert (solution.value, solution.layouts, solution.possible) == (-12, 1, 1)
    for player in ("expert", "flat", "textbook"):
        assert hint(view, player=player, iterations=64, threads=1).moves[0].value == -12


@settings(max_examples=150, deadline=None, derandomize=True)
@given(games(), seeds, st.sampled_from([0, 0.1, 0.4, 1]), st.booleans())
def test_each_world_drawn_replays_to_the_same_view(game, seed, share, is_snapshot):
    sighting = Sighting.of(game, random.Random(seed), share, is_snapshot=is_snapshot)
    view = sighting.view()
    if view.played.count(None) not in (0, len(sighting.missed)):
        return  # the reader has worked out which play was the bottom card
    player = ("expert", "flat", "textbook")[seed % 3]
    assert hint(view, player=player, iterations=16, threads=1, seed=1).best in view.hand
    for missed, hidden, to_come, table in drawn(view, 3, redraws=1 + seed % 2):
        if len(missed) < len(sighting.missed):
            missed = game.deck[-1:]
        if sighting.is_snapshot:
            hidden = set(DECK) - {*game.start, *missed, *to_come}
            hidden -= {card for ply, card in enumerate(game.played) if ply not in sighting.missed}
        world = sighting.replayed(missed, hidden, to_come)
        assert world is not None
        assert table["pile_points"] == sum(map(reference.card_points, world.pile))
        assert not world.pile or table["top"] == Card(world.pile[-1]).rank
        assert sighting.is_snapshot or table["points"] == world.points()


def late_sighting(game, seed, is_snapshot=False):
    most = 1 if game.hidden and not game.has_seen_hidden(game.seat) else 3
    return Sighting.of(game, random.Random(seed), 0.3, most, is_snapshot=is_snapshot)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(games(44, 47, two_sided_rules), seeds, st.booleans())
@example(lively_game(86, 44, {}), 3, True)
def test_the_layouts_are_the_games_that_look_the_same(game, seed, is_snapshot):
    sighting = late_sighting(game, seed, is_snapshot)
    alike, view = list(sighting.alike_games()), sighting.view()
    true = game.played, [*map(set, game.hands)]
    assert true in [(each.played, [*map(set, each.hands)]) for each in alike]
    solution = solve_view(view)
    counts = [each.worlds.count()[0] for each in Cases(view).moments]
    if len(counts) > 1 and solution.possible == sum(counts):
        # The games know which captured cards were face down. For all that a snapshot says, one of
        # those that it does not name is the bottom card.
        assert len(alike) in counts
        return
    assert (solution.layouts, solution.possible) == (len(alike), len(alike))
    values = [reference.move_values(each)[str(solution.best)] for each in alike]
    if sighting.is_snapshot:  # which was not told the points
        leads = [each.ours_first(each.points()) for each in alike]
        values = [value - us + them for value, (us, them) in zip(values, leads, strict=True)]
    move = solution.moves[0]
    assert (move.worst, move.best) == (min(values), max(values))
    assert move.mean == pytest.approx(statistics.mean(values))


def layout_of(game):
    return (*game.played, *(frozenset(hand) for hand in game.hands))


def assert_uniform(counts, possible):
    assert len(counts) == possible
    expected = counts.total() / possible
    chi_square = sum((times - expected) ** 2 / expected for times in counts.values())
    assert chi_square < possible + 5 * math.sqrt(2 * possible)


@pytest.mark.parametrize("seed", range(8))
def test_worlds_are_drawn_uniformly(seed):
    game = lively_game(seed, 45, {"players": (2, 4)[seed % 2], "hidden_seen_by": "all"})
    view = Sighting.of(game, random.Random(seed), 0.5, 4).view()
    players, possible = view.rules.players, solve_view(view).possible
    counts = Counter(
        (missed, *(frozenset(cards[at::players]) for at in range(players)))
        for cards, _, missed, _ in whole_worlds(view._state, 1, 20 * possible, 1 + seed // 4)
    )
    assert_uniform(counts, possible)


@pytest.mark.parametrize("seed", [40, 133, 391, 506, 591])
def test_a_view_that_hardly_a_world_fits_still_has_many(seed):
    rng = random.Random(seed)
    plays, rules = rng.randint(30, 47), {"players": rng.choice([2, 4])}
    game = lively_game(seed, plays, rules | {"hidden_seen_by": rng.choice(["all", "team"])})
    sighting = Sighting.of(game, rng, rng.choice([0.5, 0.8, 1]))
    assert len(sighting.missed) > 30
    worlds = [world[:3] for world in drawn(sighting.view(), 20)]
    assert all(sighting.replayed(*world) for world in worlds)
    assert len({tuple(missed) for missed, *_ in worlds}) == 20


def test_the_dealer_is_dealt_no_four_jacks_and_the_hands_before_allow_for_it():
    out = "JC JD JH JS 3C 4C 5C 6C 7C"
    view = ending("2H", "", out, deal=5, seat=1)
    worlds = whole_worlds(view._state, 1, 60_000)
    assert not any(all(card // 4 == 10 for card in cards[3::2]) for cards, *_ in worlds)
    view = ending("2H 3H 4H 5H", "KS", "JC JD JH JS 3C", seat=1)
    assert_uniform(Counter(frozenset(w[0][1::2]) for w in whole_worlds(view._state, 1, 400)), 4)


def test_three_jacks_played_leave_the_dealer_no_fourth():
    order = [card for card in DECK if card[0] != "J"]
    start, hidden, plays = order[:1], order[1:4], order[4:]
    played = [*plays[:41], "JC", plays[41], "JD", plays[42], "JH"]
    keys = {"hand": plays[43], "start": start, "played": played, "players": 2}
    keys |= {"hidden": hidden[:2], "hidden_seen_by": "all"}
    assert solve_view(read_view(keys)).possible == 1
    assert solve_view(read_view(keys | {"show_bottom": False})).possible == 2


def test_the_bottom_card_may_have_been_a_missed_play():
    view = ending("2H 3H 4H", "KS ?", "9C 8C 7C 6C", seat=1, bottom="9C")
    assert Card("9C") in view.unseen
    assert {missed[0] for missed, *_ in drawn(view, 60)} == {"9C", "8C", "7C", "6C"}
    assert len(sample_worlds(view._state, 1, 20, weights("2"))) == 20
    not_the_dealers = ending("2H 3H 4H", "? KS", "9C 8C 7C 6C", seat=1, bottom="9C")
    assert solve_view(not_the_dealers).possible == 3


def test_a_missed_capture_at_the_table_was_a_jack_or_a_match():
    view = after(begun(), "AC ? 3C", Answers(True)).table.view((0, 0))
    assert {missed[0][0] for missed, *_ in drawn(view, 200)} == {"A", "J"}
    assert pickle.loads(pickle.dumps(view))._state.table == view._state.table
    assert read_view(view.to_position()).captured == view.captured


@pytest.mark.parametrize(
    ("pile", "out", "reason"),
    [
        ("KS ?", "JC JD JH JS", "can be a \\? of the pile"),
        ("? KS", "KC KD KH 7C", None),
        ("3C ? ? KS", "7C 7D 7H 7S JC", "No way was found"),
    ],
)
def test_a_view_that_no_world_fits_is_refused(pile, out, reason):
    view = ending("2H 3H 4H", pile, out, seat=1, show_bottom=False)
    if reason is None:
        assert solve_view(view).possible == 1
        return
    for search in (solve_view, hint):
        with pytest.raises(InputError, match=reason) as refusal:
            search(view)
        assert (refusal.value.code, refusal.value.field) == ("no_layout", "pile")
    assert len(whole_worlds(view._state, 1, 3)) == 3  # compiled code comes to no harm


def test_the_missed_play_that_nothing_fits_is_named():
    played = ONE_MISSED["played"].replace("AS ? KD", "AS ? TC").replace("TS TC", "TS KD")
    with pytest.raises(InputError, match="Play 10 was missed"):
        solve_view(read_view(ONE_MISSED | {"played": played}))


def test_a_count_that_takes_too_long_is_estimated():
    keys = {"hand": "7H", "pile": "? ? ? ? ? ? 7C", "seat": 3, "deal": 3}
    estimated, counted = (Worlds(read_view(keys)).count(most) for most in (2, 2_000_000))
    assert (estimated[1], counted[1]) == (False, True)
    assert estimated[0] == pytest.approx(counted[0], rel=0.01)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"hand": "2", "pile": "10"}, ["2C", "TD"]),
        ({"hand": "2", "pile": "10", "seen": "2C"}, ["TD"]),
        ({"hand": "2H", "pile": "7"}, []),
    ],
)
def test_what_a_bare_two_or_ten_was_taken_for_is_said(keys, said):
    view = read_view(keys | {"seat": 3, "deal": 3})
    for answer in (solve_view(view), hint(view, player="greedy")):
        sentences = [each for each in answer.assumed if "without a suit" in each]
        assert [each.split("to be ")[1][:2] for each in sentences] == said


@settings(max_examples=20, deadline=None, derandomize=True)
@given(games(40, 47, two_sided_rules))
def test_ranks_alone_leave_the_layouts_as_they_are(game):
    def bare(cards):
        return [
            card if card in ("2C", "TD") or card == game.deck[-1] else card[0] for card in cards
        ]

    keys = game.record()
    suitless = keys | {key: bare(keys[key]) for key in ("hand", "played", "start")}
    first, second = (solve_view(read_view(each)) for each in (keys, suitless))
    assert (first.possible, first.value) == (second.possible, second.value)
