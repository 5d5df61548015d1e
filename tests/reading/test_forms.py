"""Whatever a real game can produce is accepted in every form, and means the same in each."""

import copy
import json
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast import Card, Round, View, read_position, read_round, read_view
from solver._worlds.cases import Cases
from tests.reference import DECK, Game
from tests.strategies import games

rngs = st.integers(0, 2**32).map(random.Random)
late_games = games() | games(min_plays=32)


def knowledge(view):
    return view.ply, set(view.hand), view.pile, view.unseen, view.captured


def without_suits(position, rng):
    def bare(value):
        if isinstance(value, list):
            return [bare(item) for item in value]
        return value[0] if value in DECK and rng.random() < chance else value

    chance = rng.choice([0.3, 1])
    return {key: bare(value) for key, value in position.items()}


@given(late_games)
def test_a_record_is_the_view_of_the_round(game):
    view = read_view(game.record())
    assert view == read_view(game.position()) == read_round(game.position()).view()
    assert view.assumed == ()


@given(late_games)
def test_a_view_holds_just_what_the_seat_has_seen(game):
    known = {*game.hand, *game.start, *game.played}
    known |= {game.deck[-1]} if game.rules["show_bottom"] else set()
    known |= set(game.hidden) if game.has_seen_hidden(game.seat) else set()
    view = read_round(game.position()).view()
    assert {str(card) for card in view.unseen} == set(DECK) - known


@given(games(), rngs)
def test_a_view_does_not_change_with_the_unseen_cards(game, rng):
    view = read_round(game.position()).view()
    # Jacks stay, as one among the hidden cards or at the bottom would change the deal.
    unseen = [str(card) for card in view.unseen if str(card)[0] != "J"]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    other = game.position() | {"deck": [swap.get(card, card) for card in game.deck]}
    assert pickle.dumps(read_round(other).view()) == pickle.dumps(view)


@given(late_games)
def test_a_full_memory_knows_what_the_record_does(game):
    assert knowledge(read_view(game.memory())) == knowledge(read_view(game.record()))


@given(late_games, rngs)
def test_any_part_of_a_memory_is_accepted(game, rng):
    position = game.memory()
    position["seen"] = [card for card in position["seen"] if rng.random() < 0.7]
    position["pile"] = [card if rng.random() < 0.8 else "?" for card in position["pile"]]
    if len(game.pile) > 1 and rng.random() < 0.5:
        del position["pile"]
        position |= {"top": game.pile[-1], "pile_size": len(game.pile)}
    for key in ("seen", "seat", "deal", "captured", "bottom", "pile_size"):
        if rng.random() < 0.5:
            position.pop(key, None)
    view = read_view(without_suits(position, rng) if rng.random() < 0.5 else position)
    assert [card.rank for card in view.hand] == [Card(card).rank for card in game.hand]
    assert view.seat == position.get("seat", view.seat)
    assert view.deal_number == position.get("deal", view.deal_number)
    assert list(view.captured) == position.get("captured", list(view.captured))
    is_right = (view.ply, len(view.pile)) == (len(game.played), len(game.pile))
    assert is_right or any("Not given" in sentence for sentence in view.assumed)


@given(late_games, rngs)
def test_a_record_with_missed_cards_is_accepted(game, rng):
    replayed, played = Game(game.deck, **game.house_rules), []
    for card in game.played:
        replayed.play(card)
        played.append("?" if replayed.pile and rng.random() < 0.2 else card)
    view = read_view(game.record() | {"played": played})
    assert view.ply == len(played)
    assert bool(view.assumed) == ("?" in played)


@given(late_games, rngs)
def test_ranks_alone_are_accepted_in_every_form(game, rng):
    for position in (game.record(), game.memory(), game.open_snapshot()):
        read = read_position(without_suits(position, rng))
        assert read.ply == len(game.played)
        assert [card.rank for card in read.hand] == [Card(card).rank for card in game.hand]
        assert list(read.captured) == game.ours_first(game.cards())


@given(late_games, rngs)
def test_a_snapshot_plays_on_as_the_round_does(game, rng):
    snapshot = game.open_snapshot()
    if rng.random() < 0.5:
        snapshot["bottom"] = game.deck[-1]
    before, game = len(game.played), copy.deepcopy(game)
    while not game.is_over:
        game.play(rng.choice(game.hand))
    round_ = read_round(snapshot | {"played": game.played[before:]})
    assert (list(round_.points), list(round_.captured)) == (game.points(), game.cards())
    assert round_.rewind() == read_round(snapshot)


@given(games(48, 48), st.booleans(), rngs)
def test_start_and_the_plays_give_the_whole_round(game, has_bottom, rng):
    position = {"start": game.start, "played": game.played, **game.house_rules}
    position |= {"bottom": game.deck[-1]} if has_bottom else {}
    round_, whole = read_round(position), read_round(game.position())
    assert list(round_.points) == game.points()
    assert set(round_.hidden) == set(whole.hidden)
    assert round_.bottom == (whole.bottom if has_bottom else None)
    plays = rng.randrange(48)
    view, true_view = round_.rewind(plays).view(), whole.rewind(plays).view()
    assert set(view.hand) == set(true_view.hand)
    assert set(view.unseen) - set(true_view.unseen) <= (set() if has_bottom else {whole.bottom})
    assert read_view(round_.rewind(plays).to_position()).unseen == view.unseen
    assert read_round(without_suits(position, rng)).captured == round_.captured


@given(late_games)
def test_positions_are_values(game):
    for position in (game.position(), game.open_snapshot(), game.record(), game.memory()):
        read = read_position(position | {"score": [12, 30, 7, 9][: game.sides]})
        assert read.score == (12, 30, 7, 9)[: game.sides]
        for same in (pickle.loads(pickle.dumps(read)), copy.deepcopy(read)):
            assert (same, hash(same), same.pile) == (read, hash(read), read.pile)
        assert read_position(json.loads(json.dumps(read.to_position()))) == read


def test_the_score_turns_with_the_team_to_move():
    round_ = Round.deal(3, score=(12, 30))
    after = round_.play(round_.hand[0])
    assert (after.score, after.view().score, after.rewind().score) == ((30, 12), (30, 12), (12, 30))


@pytest.mark.parametrize("position", [Round.deal(1), Round.deal(1).view()])
def test_positions_are_immutable(position):
    with pytest.raises(AttributeError, match="immutable"):
        position._state = None
    with pytest.raises(AttributeError, match="immutable"):
        del position._state


def test_positions_print_well():
    round_ = read_round({"hands": "- / 8S / TD / 4H", "pile": "4C 7D"})
    assert repr(round_) == "<Round, seat 2 to move, deal 3: hands - / 8S / TD / 4H, pile 4C 7D>"
    view = read_view({"hand": "7H JS 2C 9D", "start": "5C"})
    assert repr(view) == "<View of seat 1, deal 1: hand 7H JS 2C 9D, pile ? ? ? 5C>"


def test_the_keys_tell_the_type():
    assert isinstance(read_position({"hand": "7H"}), View)
    assert isinstance(read_position({"hands": "- / - / - / 7H"}), Round)


def test_the_centre_cards_may_lie_in_any_order():
    stock = [card for card in DECK if card not in ("7C", "7D", "JH", "5S")]
    hands = [stock[at : at + 4] for at in range(0, 16, 4)]
    position = {"hands": hands, "stock": stock[16:], "pile": "7C 7D JH 5S", "captured": "0,0"}
    assert read_round(position).ply == 0
    view = read_view({"hand": "2C 3C 4C 6C", "pile": "7C 7D JH 5S 9D"})
    assert (view.seat, view.deal_number, view.assumed) == (2, 1, ())


def test_a_hand_alone_is_enough():
    view = read_view({"hand": "7H 9D"})
    assert (view.seat, view.deal_number, view.pile, view.captured) == (1, 1, (), (6, 6))
    assert view.assumed == (
        "No pile was given, so the table is taken to be bare.",
        "Captured cards that were not named count as still out.",
        "Not given: seat, deal, captured. The figures average over what they may be.",
    )


@given(games(max_plays=12))
def test_a_few_captured_cards_are_all_one_teams(game):
    known = read_view(game.record())
    memory = game.memory()
    del memory["captured"]
    guessed = read_view(memory | {"seat": known.seat, "deal": known.deal_number})
    assert sum(guessed.captured) == sum(known.captured)
    assert guessed.captured == known.captured or sum(known.captured) >= 8


def test_top_is_never_taken_for_a_lone_card():
    for size in range(1, 5):
        assert len(read_view({"hand": DECK[:size], "top": "7D"}).pile) > 1
    assert len(read_view({"hand": "7H", "pile": "7D"}).pile) == 1


def test_counts_tell_the_seat_and_the_deal():
    view = read_view({"hand": "7H 2C", "pile": "4C 7D", "captured": "21,22"})
    assert (view.seat, view.deal_number) == (2, 3)
    assert not any("taken to be" in sentence for sentence in view.assumed)


def test_holding_the_bottom_card_tells_the_seat_and_the_deal():
    view = read_view({"hand": "7H KH", "top": "4C", "bottom": "KH"})
    assert (view.seat, view.deal_number) == (4, 3)


def test_a_snapshot_without_counts_leaves_out_most_cards():
    round_ = read_round({"hands": "- / - / - / 9S", "pile": "9D", "played": "9S"})
    assert (round_.points, round_.counts_most_cards) == ((0, 0), False)
    assert "most cards are left out" in round_.assumed[0]


def test_a_bottom_card_that_is_not_shown_is_not_used():
    view = read_view({"hand": "7H JS 2C 9D", "start": "5C", "bottom": "JH", "show_bottom": False})
    assert view.bottom is None
    assert "not used" in view.assumed[0]


def test_keys_may_be_in_any_case_and_callers_may_keep_their_own():
    position = {"HAND": "7H", "Jack-Pisti": "10", "PİLE": "7D", "id": [1], "seed": 5, "top": None}
    view = read_view(position, ignore=["seed"])
    assert (view.rules.jack_pisti, view.pile) == (10, (Card("7D"),))


@pytest.mark.parametrize("unknown", ["?", None, ["?"]])
def test_a_bottom_card_may_be_given_as_not_known(unknown):
    for keys in (
        {"hand": "7H"},
        {"hand": "7H 8H 9H TH", "start": "5C"},
        Round.deal(1).to_position(),
    ):
        assert read_position(keys | {"bottom": unknown}) == read_position(keys)


@pytest.mark.parametrize(
    ("keys", "captured"),
    [
        ({"pile": "5C 6C"}, 2 / 3),
        ({"pile": "5C ?"}, 2 / 4),
        ({"pile": "5C 6C ?", "seat": 2, "hand": "7H 8H"}, 1),
        ({"pile": "? 6C", "seat": 2}, 2 / 3),
    ],
)
def test_a_forgotten_bottom_card_may_be_any_of_the_dealers_last_four(keys, captured):
    view = read_view({"hand": "7H", "seat": 1, "deal": 6, "players": 2, "bottom": "9C"} | keys)
    cases = Cases(view)
    gone = sum(weight for weight, worlds in cases.moments if view.bottom in worlds.view.seen)
    assert gone / sum(weight for weight, _ in cases.moments) == pytest.approx(captured)
    assert any("9C" in each for each in cases.assumed) == (captured < 1)
