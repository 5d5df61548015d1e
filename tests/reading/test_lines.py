"""A line that the program prints gives back the figures that were on the screen."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from pisti_fast import InputError, Round, read_round, read_view
from pisti_fast._game.history import History
from pisti_fast._game.view import View
from pisti_fast._reading.past_round import past_round
from pisti_fast._records.joining import joined
from tests.cli.running import pisti
from tests.reference import Game
from tests.reviews.evenings import evening
from tests.strategies import games
from tests.worlds.gaps import Sighting

seeds = st.integers(0, 2**32)


def figures(view):
    answer = solver.hint(view, iterations=300, threads=1, seed=1).to_json()
    return {key: answer[key] for key in ("best", "moves", "beliefs", "unless")}


def check_line(view):
    again, expected = read_view(view.to_line()), figures(view)
    assert figures(again) == expected
    assert figures(read_view(view.to_position())) == expected
    assert again.to_line() == view.to_line()


def rewound(game, plays):
    earlier = Game(game.deck, **game.house_rules)
    for card in game.played[:plays]:
        earlier.play(card)
    return earlier


@given(games(), seeds, st.booleans())
def test_of_a_record_with_missed_cards(game, seed, is_snapshot):
    sighting = Sighting.of(game, random.Random(seed), 0.1, is_snapshot=is_snapshot)
    sighting.knows_bottom &= not sighting.missed  # a line may work out which ? it was
    check_line(sighting.view())


@given(games(), st.sets(st.sampled_from(["seat", "deal", "captured", "seen", "bottom", "pile"])))
def test_of_a_snapshot_that_leaves_keys_open(game, left_out):
    keys = {key: value for key, value in game.memory().items() if key not in left_out}
    if "pile" in left_out:
        pile = game.memory()["pile"]
        keys |= {"top": pile[-1]} if len(pile) > 1 else {"pile": pile}
    check_line(read_view(keys | {"score": [100] * len(game.cards())}))


@given(games(min_plays=8), st.integers(1, 2), st.booleans())
def test_of_a_snapshot_and_the_plays_since(game, turns, knows_all):
    then = len(game.played) - turns * game.rules["players"]
    keys = rewound(game, then).memory()
    if not knows_all:
        del keys["captured"]
    before, now = read_view(keys), read_view(game.record())
    check_line(View(before._setting, before._origin, now.played[then:], now.hand, ()))


@given(games(min_plays=1), st.integers(0, 12))
def test_of_a_snapshot_of_all_hands_and_the_plays_since(game, plays):
    whole = Round.from_deck(game.deck, game.played, read_view(game.record()).rules)
    then = max(0, whole.ply - plays)
    check_line(read_round(whole.rewind(then).to_line()).play(*whole.played[then:]).view())


@settings(max_examples=25)
@given(games(), st.sampled_from(["hoarder", "pairer", "casual"]))
def test_of_a_position_with_a_history(game, person):
    view = read_view(game.record())
    deals = (Round.deal(2, index, rules=view.rules) for index in range(3))
    rounds = tuple(past_round(solver.play_out(deal, person), 1) for deal in deals)
    view = view._with(history=History(rounds, view.seat))
    told, again = (figures(each) for each in (view, read_view(view.to_line())))
    values = [{m["card"]: m["value"] for m in each["moves"]} for each in (told, again)]
    assert values[1] == pytest.approx(values[0], abs=0.1)  # suits are dropped, so sums reorder


def test_a_history_keeps_gaps_newcomers_and_rounds_that_were_joined_or_cut_short():
    with_gaps, whole = (round.table.as_past() for round in evening(2).rounds[1::-1])
    view = Sighting.of(Game(list(map(str, Round.deal(1).deck))), random.Random(1), 0).view()
    late = read_view({"hand": "9H 7S", "pile": "2H 6S", "captured": "20,22"})
    taken = read_view({"hand": "7H JS 2C", "start": "5C", "played": "8D ? KS 4H", "took": 2})
    rounds = (
        with_gaps,
        whole._replace(leavers=(1, 3), played=whole.played[:30]),
        joined(late, ["captured"]).table.as_past(),
        whole._replace(origin=taken._origin, played=taken.played, took=(1,), hidden=()),
    )
    view = view._with(history=History(rounds, view.seat))
    assert read_view(view.to_position())._history == rounds
    again = read_view(view.to_line())._history
    assert [past.record().table for past in again] == [past.record().table for past in rounds]
    assert [past.leavers for past in again] == [past.leavers for past in rounds]


def test_the_line_of_an_exploration_keeps_its_plays():
    flags = ["--hand", "6D,5S,JS", "--captured", "11,29", "--unseen", "AS,3C,3H,3S,4D,9H,TD,QC,QD"]
    out = pisti("analyse", *flags, "--explore", stdin="5S 4D AS 9H\nline\n").out
    line = next(word for word in out.split() if "since=" in word)
    again = pisti("analyse", line).out
    advice = next(each for each in again.splitlines() if each.startswith("Play "))
    assert advice.startswith("Play 6♦. No sixes are out, so nobody can match 6♦. It gains 0.65")
    assert advice in out


@pytest.mark.parametrize(
    ("keys", "field"),
    [
        ({"start": "5C", "played": "8D ? KS 4H", "took": "1"}, "took"),
        ({"start": "5C", "played": "5D ? KS 4H", "took": [2]}, "took"),
        ({"start": "5C", "played": "8D ? KS 4H", "took": "5"}, "took"),
        ({"deal": 1, "since": "3C 4C 5C 6C 7C 8C 9C TC"}, "since"),
        ({"since": "3C 4C 5C 7H"}, "since"),
    ],
)
def test_plays_that_cannot_be_are_refused(keys, field):
    with pytest.raises(InputError) as refusal:
        read_view({"hand": "7H JS 2C"} | keys)
    assert refusal.value.field == field
