"""Studies, the page of strategy, and the marks of a cause on the table."""

import pytest

import solver
from solver._studies.rules_of_thumb import RULES
from tests.app.client import Tab
from tests.hints.test_causes import LET_LIE
from tests.reviews.evenings import saved

THOROUGH = {"iterations": 6000, "threads": 1, "seed": 1}


def test_a_question_is_asked_answered_and_followed_to_an_example():
    tab = Tab().go("/study").tap("#ask", hand="Jx", by="deal", count="200")
    assert tab.address == "/study?hand=Jx&pile=x+x&by=deal&count=200"
    study = solver.study(hand="J x", pile="x x", by="deal", count=200, iterations=64, seed=1)
    for group in study.groups:
        assert f"Deal: {group.keys['deal']} Positions: {group.positions}" in tab.text("#found")
        assert all(f"{card.behind:.2f} ±" in tab.text("#found") for card in group.cards)
    assert any(reply["progress"] for reply in tab.replies)
    assert "J" in [card[0] for card in tab.tap("#found", "a").cards(".hand")]


@pytest.mark.parametrize(
    ("query", "reason"),
    [("hand=J+J+J+J+J", "at most 4"), ("count=2001", "from 1 to 2000"), ("hand=<b>", "<b>")],
)
def test_a_refusal_keeps_what_was_typed(query, reason):
    tab = Tab().go(f"/study?{query}&pile=x")
    assert reason in tab.text("#notice")
    assert tab.page.all("name=pile")[0]["value"] == "x"


def test_a_study_can_be_stopped():
    tab = Tab(waits=False).go("/study?hand=J+x&count=2000").tap("name=stop")
    assert (tab.reply["progress"], tab.page.all("name=hand")[0]["value"]) == (None, "J x")


def test_each_rule_leads_to_its_study_whatever_the_house_rules():
    tab = Tab(game="2").tap("href=#/strategy")
    assert len(tab.page.all("section")) == len(RULES)
    assert "gains" in tab.text("main")
    assert "x:0" in tab.tap("a", text="A rank with none out").text("#found")
    assert "players=2" not in tab.page.all("#found", "a")[0]["href"]


def test_the_table_marks_the_play_and_the_player():
    tab = Tab(search=THOROUGH).go(f"/ask/{LET_LIE}")
    assert "let 6♥︎ lie" in tab.text("#advice")
    assert [seat["id"] for seat in tab.page.all(".is-cause")] == ["at-right"]
    assert tab.text("#at-right", ".marks") == tab.text(".marks") == "6 A play 5"


def test_a_review_groups_the_missed_facts_and_drills_one(tmp_path):
    saved(tmp_path, "friday.json", name="random", rounds=1)
    search = THOROUGH | {"iterations": 1500}
    tab = Tab(store=solver.FileStore(tmp_path), search=search).go("/review/friday.json")
    times = int(tab.text("#missed", "small").split()[0])
    tab.tap("#missed", "button")
    assert "cause=" in tab.address
    assert f"Drill 1 of {times}" in tab.reply["title"]
