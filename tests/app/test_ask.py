"""Asking about a position."""

import json

import pytest

import solver
from pisti_fast import read_view
from solver._texts.figures import signed
from tests.app.client import QUICK, Tab

ENDING = "pisti:hand=9H7S/pile=2H6S/unseen=7C8C8HJSQCQH/captured=20,22"
OPEN = "pisti:hands=7H2C,8S7S,9DTD,JC4H/pile=4C7D/captured=20,22"


def asked(line):
    return Tab().go(f"/ask/{line}")


def values(tab):
    return [row.all("td")[0].text.split()[0] for row in tab.page.all(".moves", "tbody", "tr")]


def test_a_hand_and_the_top_card_are_enough():
    tab = Tab().go("/position").keys("7", "J", "2C", "9", "5")
    assert tab.address == "/position/pisti:hand=7J2C9/top=5?slot=pile"
    assert tab.tap("#ask").address == "/ask/pisti:hand=7J2C9/top=5"
    analysis = solver.analyse(read_view("pisti:hand=7J2C9/top=5"), **QUICK)
    assert values(tab) == [signed(move.value, 1) for move in analysis.moves]
    assert (tab.text("h1", "small"), len(tab.page.all(".beliefs", "td"))) == ("an estimate", 39)
    assert "pile_size" not in tab.page.text


def test_the_editor_takes_all_that_one_may_remember():
    tab = Tab(jack_pisti="10").go("/position").keys("7", "7", "8").tap("#erase")
    tab.tap("#slot-pile").keys("7").tap("#slot-seen", under="none").keys("7")
    assert "7" not in tab.open_keys
    tab.tap("#slot-bottom").keys("K")
    tab.tap("#ask", seat="1", deal="2", score0="80", score1="65")
    assert read_view(tab.address.removeprefix("/ask/")) == read_view(
        "pisti:hand=77/pile=7/seen=7/bottom=K/seat=1/deal=2/score=80,65/jack-pisti=10"
    )


def test_a_position_that_cannot_be_goes_back_to_the_editor():
    tab = Tab().go("/position/pisti:hand=7/pile=5889555").tap("#ask")
    assert (tab.reply["screen"], tab.text("#slot-hand", ".chip")) == ("editor", "7")
    assert tab.text(".dock", "#notice")


@pytest.mark.parametrize(
    "text",
    [
        ENDING,
        f" “{ENDING.replace('pisti', 'Pişti')}”\n",
        f"Look: http://127.0.0.1:7484/#/ask/{ENDING}",
        "hand: 9H 7S\npile: 2H 6S\nunseen: 7C 8C 8H JS QC QH\ncaptured: 20,22",
    ],
)
def test_a_pasted_ending_is_exact(text):
    tab = Tab().go("/position")
    tab.post({"paste": "", "text": text})
    exact = solver.analyse(read_view(ENDING), **QUICK)
    assert values(tab) == [signed(move.value, 2) for move in exact.moves]
    assert tab.text("h1", "small") == "exact"


@pytest.mark.parametrize("text", ["", "pisti:hand=7H7H", "<b>hello</b>", "x" * 70_000], ids=len)
def test_what_is_no_position_is_refused_beside_the_box(text):
    tab = Tab().go("/position").post({"paste": "", "text": text})
    assert tab.text("#paste", "#notice")


def test_a_what_if_is_in_the_address_and_can_be_dropped():
    tab = asked(ENDING).tap("name=suppose", who="2", claim="holds", rank="J")
    assert ("/holds=2:J" in tab.address, tab.text(".claim")) == (True, "Right holds J")
    assert tab.page.all(".beliefs", "tbody")[0].all("td")[10].text == "100"
    held = tab.address
    assert "No layout" in tab.tap("name=suppose", who="3").text("#what-if", "#notice")
    assert (tab.address, "holds" in tab.tap("value=clear").address) == (held, False)
    assert "/others=greedy" in tab.post({"others": "greedy"}).address


def test_playing_on_keeps_the_address_the_position():
    tab = asked(ENDING).tap(".hand", "value=9H")
    assert tab.open_keys == ["7", "8", "J", "Q"]
    assert Tab().go(tab.keys("8").address).cards(".fan") == ["2H", "6S", "9H", "8C"]
    view = read_view(tab.keys("Q", "7").address.removeprefix("/ask/"))
    assert ([*map(str, view.hand)], str(view.pile[-1])) == (["7S"], "7C")
    assert "The round is over" in tab.tap(".hand", "button").keys("J", "8", "Q").text(".note")


def test_playing_on_asks_for_the_next_hand():
    tab = asked("pisti:hand=7/pile=5/seat=4/deal=1").tap(".hand", "button").keys("3", "4", "6")
    tab.keys("K", "K", "2C")
    assert ("2C" in tab.open_keys, tab.cards(".own")) == (False, ["K", "K", "2C"])
    assert len(tab.keys("9").cards(".hand")) == 4


def test_open_cards_are_solved_and_played_on():
    tab = asked(OPEN)
    assert (values(tab), tab.text(".at-right", ".chips")) == (["-9", "-19"], "8 7")
    assert values(tab.tap(".hand", "value=7H"))[0] == "+9"
    while tab.page.all(".hand"):
        tab.tap(".hand", ".best")
    assert "The round is over" in tab.text(".note")


def test_a_position_is_played_out_against_the_engine():
    tab = asked(ENDING).tap("name=position")
    assert (tab.reply["screen"], tab.cards(".hand")) == ("play", ["7S", "9H"])
    assert "position" in json.loads(tab.store.read(tab.store.names()[0]))["rounds"][0]


def test_any_position_can_be_changed():
    tab = asked("pisti:hand=7HJS2C/start=5C/bottom=KH/played=9D8DxKS").tap(".tools", "a")
    assert tab.text("#slot-pile", ".chips") == "? ? ? 5 9 8 ? K"
    assert tab.tap("#ask").cards(".hand") == ["2C", "7H", "JS"]


def test_a_search_that_was_left_waiting_begins_again(monkeypatch):
    tab = Tab(search=QUICK | {"iterations": 10**10}, waits=False).go("/ask/pisti:hand=7J/pile=5")
    monkeypatch.setattr("solver._app.conversation._PATIENCE_SECONDS", 999)
    stamp = tab.reply["stamp"]
    assert tab.reload().reply["stamp"] == stamp
    monkeypatch.setattr("solver._app.conversation._PATIENCE_SECONDS", 0)
    assert tab.reload().reply["stamp"] != stamp
