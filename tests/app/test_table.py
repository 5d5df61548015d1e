"""Following a real table."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver._app.app import App
from tests.app.client import QUICK, Tab
from tests.records.games import entries, finished_game
from tests.reviews.evenings import evening

SCORING = ("2C", "TD")


def seated(seat, **how):
    return Tab(**{"hints": "false"} | how).go("/new/table").tap(".dock", f"value={seat}")


def entered(tab, number=0):
    return json.loads(tab.store.read(tab.store.names()[-1]))["rounds"][number]["entries"]


def played(tab):
    return [entry["played"] for entry in entered(tab) if "played" in entry]


@settings(max_examples=3)
@given(st.integers(0, 999), st.sampled_from(["4", "3", "2"]), st.integers(0, 3))
def test_each_card_takes_one_tap_and_no_question(seed, game, seat):
    players = int(game)
    seat, real = players - seat % players, finished_game(seed, players=players)
    tab = seated(seat, game=game)
    for _key, cards in entries(real, seat):
        tab.keys(*cards)
    first, points = (seat - 1) % real.sides, real.points()
    assert tab.text(".total", "td").split() == [*map(str, points[first:] + points[:first])]
    assert played(tab) == [card if card in SCORING else card[0] for card in real.played]


def test_what_cannot_be_is_greyed_out():
    tab = seated(2).keys("7")
    assert "J" not in tab.open_keys
    tab.keys("7", "7", "7")
    assert "7" not in tab.open_keys
    tab.keys("2C", "2")
    assert {"7", "2C"}.isdisjoint(tab.open_keys)
    assert {"2", "TD", "?"} <= {*tab.open_keys}
    assert tab.keys("9").open_keys == ["2", "7", "2C"]


def test_the_dealers_last_hand_keeps_a_place_for_the_bottom_card():
    real = next(
        g
        for g in map(finished_game, range(9))
        if [c[0] for c in g.deck[-4:]].count(g.deck[-1][0]) == 1
    )
    tab, hands = seated(4), 0
    for key, cards in entries(real, 4):
        if (hands := hands + (key == "hand")) == 3:
            break
        tab.keys(*cards)
    assert tab.keys(*real.deck[-4:-1]).open_keys == [real.deck[-1][0]]


def test_it_advises_at_the_users_turn_unless_it_just_records():
    tab = seated(1, hints="true").keys("7", "K", "7", "3", "4", "5")
    assert [key["value"] for key in tab.page.all(".keypad", ".best")] == tab.cards(".own", ".best")
    assert tab.text("#advice").startswith("Play the ")
    tab.preferences["hints"] = "false"
    assert not tab.reload().page.all("#advice")
    assert tab.tap("#hint").page.all(".keypad", ".best")


def test_a_card_does_not_wait_for_the_hint():
    tab = seated(1, hints="true", search=QUICK | {"iterations": 10**10}, waits=False)
    assert tab.keys("7", "K", "7", "3", "4", "5").reply["progress"] is not None
    assert (played(tab.keys("3")), tab.reply["progress"]) == (["3"], None)


def test_a_wrong_tap_is_taken_back_or_fixed():
    tab = seated(4).keys("5", "K", "7", "8").tap("#undo").keys("9", "3", "4", "A", "6", "Q")
    assert entered(tab)[2] == {"hand": ["7", "9", "3", "4"]}
    assert played(tab.tap("#undo")) == ["A", "6"]
    tab.tap("#fix").tap(".plays", "a", text="1. Right").tap("#key-9")
    assert (played(tab), tab.text(".note")) == (["9", "6"], "Corrected: A is now 9.")
    tab.tap("#fix").tap("a", text="2. Partner").tap("#before").tap("#key-15")
    assert played(tab) == ["9", "TD", "6"]
    tab.tap("#fix").tap("a", text="2. Partner").tap("#remove")
    tab.press(tab.tap("#fix").page.all(".plays")[1].all("a")[1]).tap("#key-8")
    assert (played(tab), entered(tab)[2]) == (["9", "6"], {"hand": ["7", "8", "3", "4"]})


def test_a_fix_that_cannot_be_is_refused_there():
    tab = seated(4).keys("5", "K", "TD", "8", "3", "4", "A")
    tab.tap("#fix").tap(".plays", "a").tap("#key-15")
    assert (tab.reply["screen"], "in your hand" in tab.text(".dock", "#notice")) == ("fix", True)


def test_a_missed_card_is_named_later_and_so_is_the_bottom_card():
    tab = seated(4).keys("5").tap("#unseen").keys("7", "8", "3", "4", "?")
    assert tab.text(".prompt") == "Did the missed card capture the pile?"
    tab.tap("#no").tap("#fix").tap(".plays", "a").tap("#key-9")
    tab.press(tab.tap("#fix").page.all(".plays", "a")[-1]).tap("#key-13")
    assert (played(tab), tab.text(".bottom")) == (["9"], "K Bottom")


def test_a_round_is_joined_late():
    tab = seated(2).tap("#join").tap("#deal-2").tap("#turn-2").keys("7", "2", "TD").tap("#done")
    tab.keys("5").tap("#done").tap("#pile_size-3").keys("J").tap("#done")
    assert "add up to 22" in tab.tap("form", "button", figure0="9", figure1="9").text("#notice")
    tab.tap("form", "button", figure0="10", figure1="12").tap("value=?")
    assert entered(tab)[0]["snapshot"] == {
        "deal": 2,
        "turn": 2,
        "hand": ["7", "2", "TD"],
        "pile": ["?", "?", "5"],
        "seen": ["J"],
        "captured": [10, 12],
        "points": None,
    }


def test_the_menu_keeps_the_score_even_while_a_question_is_open():
    tab = seated(2).tap("#join")
    menu = f"{tab.address}/menu"
    tab.go(menu).tap("value=score", figure0="80", figure1="65")
    assert "must be" in tab.go(menu).tap("value=points", figure0="x").text("#scoring", "#notice")
    tab.tap("value=points", figure0="12", figure1="4")
    assert tab.text("#ending", ".standing", "b") == "92 69"
    tab.tap("#undo").go(menu).tap("value=seat 4")
    assert tab.page.all(".own-deal")


@pytest.mark.parametrize("restarts", [False, True])
def test_an_earlier_rounds_points_are_corrected(restarts):
    tab = Tab(hints="false").keep(evening()).go("/match/friday.json/fix?round=2")
    tab.app = App(tab.store, QUICK) if restarts else tab.app
    tab.tap("form", "button", figure0="0", figure1="16")
    assert entered(tab, 1)[-1] == {"points": [0, 16]}
