"""The calls on arrays agree with the calls on single rounds, and with the known answers."""

import json
from pathlib import Path

import numpy as np
import pytest

import solver
from pisti_fast import InputError, Round, Rules, read_round
from solver import arrays

VECTORS = Path(__file__).parent.parent / "vectors"
HOUSES = [Rules(), Rules(players=2, jack_pisti=0, last_card_pisti=True, show_bottom=False)]


def ragged(rules, count=48):
    """Row i has i plays."""
    decks = arrays.deal(count, seed=3, rules=rules)
    played = arrays.play_out(decks, player="random", rules=rules)
    played[np.arange(48) >= np.arange(count)[:, None]] = arrays.NO_CARD
    rounds = [Round.from_deck(decks[row], played[row, :row], rules) for row in range(count)]
    return decks, played, rounds


@pytest.mark.parametrize("rules", HOUSES)
def test_decks_are_those_of_round_deal(rules):
    decks = arrays.deal(20_000, seed=9, first=5, rules=rules, threads=2)
    for row in (0, 1, 16_383, 16_384, 19_999):
        assert tuple(decks[row]) == Round.deal(9, 5 + row, rules=rules).deck


@pytest.mark.parametrize("rules", HOUSES)
def test_scores_are_the_tallies(rules):
    decks, played, rounds = ragged(rules, 49)
    scores = arrays.score(decks, played, rules=rules)
    for name in scores._fields:
        expected = [list(getattr(position.tally(), name)) for position in rounds]
        assert getattr(scores, name).tolist() == expected


@pytest.mark.parametrize("rules", HOUSES)
def test_moves_are_those_of_solve(rules):
    decks, played, rounds = ragged(rules)
    cards, values = arrays.solve_moves(decks, played, rules=rules)
    for row, position in enumerate(rounds):
        moves = [(move.card, move.value) for move in solver.solve(position).moves]
        moves += [(arrays.NO_CARD, arrays.NO_VALUE)] * (4 - len(moves))
        assert list(zip(cards[row], values[row], strict=True)) == moves


def test_values_are_the_known_ones():
    lines = map(json.loads, (VECTORS / "solved.jsonl").read_text().splitlines())
    known = [(read_round(line["position"]), line["value"]) for line in lines]
    known = [(position, value) for position, value in known if position.rules == Rules()]
    decks = [position.deck for position, _ in known]
    played = [position.played + (-1,) * position.cards_left for position, _ in known]
    assert len(known) > 100
    assert arrays.solve_values(decks, played, threads=3).tolist() == [value for _, value in known]


def test_play_out_goes_on_from_the_plays_given():
    decks, played, rounds = ragged(Rules())
    after = arrays.play_out(decks, played, cards_left=16)
    for row, position in enumerate(rounds):
        expected = solver.play_out(position, cards_left=16).played
        assert tuple(after[row]) == expected + (-1,) * (48 - len(expected))


@pytest.mark.parametrize(("player", "count"), [("random", 3000), ("textbook:20", 6)])
def test_play_out_follows_the_seed_on_any_threads(player, count):
    decks = np.repeat(arrays.deal(1, seed=1), count, axis=0)
    one, three, other = (
        arrays.play_out(decks, player=player, seed=seed, threads=threads)
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert np.array_equal(one, three)
    assert len(np.unique(np.vstack([one, other]), axis=0)) == 2 * count


def test_any_layout_or_integer_type_will_do_and_none_is_changed():
    decks = arrays.deal(10, seed=1)
    played = arrays.play_out(decks, cards_left=8)
    expected = arrays.solve_values(decks, played)
    decks.flags.writeable = played.flags.writeable = False
    odd_decks, odd_played = np.asfortranarray(decks[::-1], ">u8"), played[::-1, :40].tolist()
    assert np.array_equal(arrays.solve_values(odd_decks, odd_played), expected[::-1])
    assert arrays.solve_moves(decks[:0]).cards.shape == (0, 4)


def changed(array, column, card):
    array = array.astype(int)
    array[2, column] = card
    return array


DECKS = arrays.deal(4, seed=1)
PLAYED = arrays.play_out(DECKS, cards_left=8)
JACKS_FIRST = [40, 41, 42, 43, *range(40), *range(44, 52)]


@pytest.mark.parametrize(
    ("decks", "played", "said"),
    [
        (DECKS[0], None, r"of shape \(n, 52\)"),
        (DECKS * 1.0, None, "array of integers"),
        ([[1, 2], [3]], None, "array of integers"),
        (DECKS, PLAYED[:3], "decks has 4 rows and played has 3"),
        (changed(DECKS, 7, 256 + int(DECKS[2, 7])), None, r"decks\[2, 7\] is \d+, which is not"),
        (changed(DECKS, 7, DECKS[2, 8]), None, "Row 2: .* twice"),
        ([JACKS_FIRST], None, "Row 0: .*jacks"),
        ([[*range(40), *range(41, 52), 40]], None, "Row 0: .*bottom"),
        (DECKS, changed(PLAYED, 0, DECKS[2, 51]), "Row 2: In played, .. is play 1, but seat 1"),
        (DECKS, changed(PLAYED, 5, -1), "Row 2: played goes on after a -1"),
        (DECKS, arrays.play_out(DECKS), "Row 0: .*over"),
    ],
)
def test_a_bad_row_is_named(decks, played, said):
    for call in (arrays.solve_values, arrays.solve_moves):
        with pytest.raises(InputError, match=said):
            call(decks, played)


@pytest.mark.parametrize("kind", [np.int8, np.uint8])
def test_a_masked_play_was_not_made(kind):
    decks, played, _rounds = ragged(Rules())
    whole = arrays.play_out(decks, played).astype(kind)
    masked = np.ma.masked_array(whole, played == arrays.NO_CARD)
    expected = arrays.score(decks, played).cards.tolist()
    for given in (masked, list(masked)):
        assert arrays.score(np.ma.asarray(decks), given).cards.tolist() == expected


def test_a_masked_card_of_a_deck_is_refused():
    decks = np.ma.asarray(arrays.deal(3, seed=1))
    decks[1, 7] = np.ma.masked
    with pytest.raises(InputError, match=r"decks\[1, 7\] is masked"):
        arrays.play_out(decks)
