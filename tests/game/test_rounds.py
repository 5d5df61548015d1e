"""The compiled game against the naive one, and against known answers."""

import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given

from pisti_fast import Card, IllegalPlayError, PositionError, Round, Rules, read_round
from tests.reference import Game, card_points
from tests.strategies import games, lively_game

VECTORS = Path(__file__).parent.parent / "vectors"
ITEMS = ("aces", "jacks", "two_of_clubs", "ten_of_diamonds", "most_cards", "pistis", "jack_pistis")
EACH_HOUSE_RULE = [
    {},
    {"players": 2},
    {"players": 3},
    {"teams": False},
    {"teams": False, "hidden_seen_by": "all"},
    {"jack_pisti": 10},
    {"jack_pisti": 0},
    {"last_card_pisti": True},
    {"hidden_seen_by": "player"},
    {"hidden_seen_by": "all"},
    {"hidden_seen_by": "nobody"},
    {"show_bottom": False},
]


def lines(name):
    return [json.loads(line) for line in (VECTORS / name).read_text().splitlines()]


def texts(cards):
    return [str(card) for card in cards]


def assert_same(round_, game):
    assert round_.seat == game.seat + 1
    assert round_.is_over == game.is_over
    assert [texts(hand) for hand in round_.hands] == game.hands
    assert texts(round_.pile) == game.pile
    assert texts(round_.stock) == game.stock
    assert list(round_.points) == game.ours_first(game.points())
    assert list(round_.captured) == game.ours_first(game.cards())


@pytest.mark.parametrize(("name", "count"), [("rounds.jsonl", 300), ("alone.jsonl", 100)])
def test_every_known_round_is_scored_right(name, count):
    known = lines(name)
    assert len(known) == count
    for line in known:
        from_deck = read_round(line["position"])
        from_plays = read_round(
            {key: value for key, value in line["position"].items() if key != "deck"}
            | {"start": from_deck.start}
        )
        for tally in (from_deck.tally(), from_plays.tally()):
            assert (list(tally.points), list(tally.cards)) == (line["points"], line["cards"])


def test_every_known_snapshot_is_its_position():
    for line in lines("solved.jsonl"):
        whole, snapshot = read_round(line["position"]), read_round(line["snapshot"])
        assert snapshot.cards_left == line["cards_left"]
        for name in ("seat", "hands", "stock", "pile", "points", "captured"):
            assert getattr(snapshot, name) == getattr(whole, name)


@pytest.mark.parametrize("rules", EACH_HOUSE_RULE, ids=str)
def test_each_play_agrees_with_the_reference(rules):
    for seed in range(12):
        finished = lively_game(seed, 48, rules)
        game, round_ = (
            Game(finished.deck, **rules),
            Round.from_deck(finished.deck, (), Rules(**rules)),
        )
        for card in finished.played:
            assert_same(round_, game)
            seen = game.hidden if game.has_seen_hidden(game.seat) else []
            assert texts(round_.view().hidden) == seen
            game.play(card)
            round_ = round_.play(card)
        assert_same(round_, game)


@given(games(max_plays=48))
def test_items_agree_with_the_reference(game):
    tally = read_round(game.position()).tally()
    for team, (taken, pistis) in enumerate(zip(game.taken, game.pistis, strict=True)):
        assert tally.points[team] == game.points()[team]
        assert sum(getattr(tally, item)[team] for item in ITEMS) == tally.points[team]
        assert tally.aces[team] == sum(card[0] == "A" for card in taken)
        assert tally.jacks[team] == sum(card[0] == "J" for card in taken)
        assert tally.two_of_clubs[team] == 2 * ("2C" in taken)
        assert tally.ten_of_diamonds[team] == 3 * ("TD" in taken)
        assert tally.most_cards[team] == 3 * (game.is_over and game.has_most(taken))
        assert tally.pistis[team] + tally.jack_pistis[team] == sum(pistis)
        assert tally.pisti_count[team] == sum(points > 0 for points in pistis)
    assert json.loads(json.dumps(tally.to_json()))["points"] == game.points()


@given(games(max_plays=46))
def test_the_last_play_tells_what_it_did(game):
    card = game.hand[0]
    after = game.after(card)
    play = read_round(game.position()).play(card).last_play
    assert (play.seat, str(play.card)) == (game.seat + 1, card)
    assert texts(play.captured) == ([] if after.pile else [*game.pile, card])
    assert play.points == after.points()[game.team] - game.points()[game.team]
    assert play.pisti == play.points - sum(card_points(str(card)) for card in play.captured)


@pytest.mark.parametrize(
    ("hands", "pile", "rules", "pisti"),
    [
        ("- / - / 7H / 3C", "7D", {}, 10),
        ("- / - / JH / 3C", "7D", {}, 0),
        ("- / - / 7H / 3C", "4C 7D", {}, 0),
        ("- / - / JH / 3C", "JD", {}, 20),
        ("- / - / JH / 3C", "JD", {"jack_pisti": 10}, 10),
        ("- / - / JH / 3C", "JD", {"jack_pisti": 0}, 0),
        ("- / - / - / 7H", "7D", {}, 0),
        ("- / - / - / 7H", "7D", {"last_card_pisti": True}, 10),
        ("- / JH", "JD", {"players": 2}, 0),
        ("- / JH", "JD", {"players": 2, "last_card_pisti": True}, 20),
    ],
)
def test_what_is_a_pisti(hands, pile, rules, pisti):
    round_ = read_round({"hands": hands, "pile": pile, **rules})
    play = round_.play(round_.hand[0]).last_play
    assert play.captured == (*round_.pile, play.card)
    assert play.pisti == pisti


def test_the_last_capturer_sweeps_the_table():
    position = {"hands": "- / - / - / 9S", "pile": "TD 4C", "captured": "25,24", "points": "5,8"}
    tally = read_round(position | {"played": "9S"}).tally()
    assert (texts(tally.swept), tally.swept_to) == (["TD", "4C", "9S"], 1)
    assert (tally.cards, tally.earlier, tally.points) == ((27, 25), (8, 5), (14, 5))


def test_nobody_has_most_cards_at_26_each():
    position = {"hands": "- / - / - / 9S", "pile": "8D 4C", "captured": "26,23", "played": "9S"}
    tally = read_round(position).tally()
    assert (tally.cards, tally.points) == ((26, 26), (0, 0))


def test_deals_are_seeded_and_lawful():
    assert Round.deal(5, 3) == Round.deal(5, 3) != Round.deal(5, 4)
    assert Round.deal() != Round.deal()
    shown = Counter(Round.deal(1, index).deck[-1] for index in range(4800))
    assert len(shown) == 48
    assert Card("JS") not in shown
    assert 60 < min(shown.values()) <= max(shown.values()) < 145
    assert len({Round.deal(1, index, show_bottom=False).deck[-1] for index in range(900)}) == 52


def test_a_card_that_is_not_held_cannot_be_played():
    round_ = Round.deal(1)
    with pytest.raises(IllegalPlayError, match=f"{round_.hands[1][0]} is play 1, but seat 1"):
        round_.play(round_.hands[1][0])


def test_nothing_follows_the_last_play():
    over = read_round(lively_game(1, 48, {}).position())
    assert over.hand == ()
    with pytest.raises(IllegalPlayError, match="after 48 plays"):
        over.play("7H")
    with pytest.raises(PositionError, match="is over"):
        over.view()


def test_an_int_from_python_is_a_card_and_not_a_rank():
    round_ = Round.deal(2)
    assert Round.from_deck([int(card) for card in round_.deck]) == round_
    assert round_.play(int(round_.hand[0])) == round_.play(round_.hand[0])
