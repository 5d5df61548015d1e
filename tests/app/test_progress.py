"""Progress, counting and people in the app."""

import base64

import solver
from solver._dialogues.saving import PeopleSaver
from tests.app.client import Tab
from tests.people.test_people import evening
from tests.progress.playing import played_match


def test_progress_leads_to_its_next_step_and_to_opponents_who_suit():
    tab = Tab()
    assert "none yet" in tab.tap("href=#/progress").text("#standing")
    assert tab.tap("#next").address.startswith("/match/")
    tab.store.write("long.json", played_match("person:1", 20, 1), None)
    assert "where person:1 to person:5" in tab.go("/progress").text("#standing")
    assert len(tab.page.all("#periods", ".row")) == 2
    assert tab.tap("#next").address.startswith("/drill/new?")
    assert len(tab.go("/matches").page.all("#list", "a")) == 2
    suited = tab.go("/new/play").text("#suited").rpartition(": ")[2]
    assert suited in tab.tap("#suited").text("#at-right")


def test_the_cards_go_by_once_at_the_pace_of_the_level():
    tab = Tab().go("/drill").tap("href=#/count").tap("#go-on")
    assert len(tab.reply["frames"]) == 11
    assert all('data-beat="800.0"' in frame for frame in tab.reply["frames"])
    assert (tab.cards("main"), tab.reload().reply["frames"]) == ([], [])
    assert "How many jacks are out?" in tab.text("#dock")
    assert tab.tap("#counts", "button").page.all("#answer")
    assert "of 1 right" in tab.go("/progress").text("#standing")


def test_a_match_that_asks_and_does_not_count():
    tab = Tab(remember="questions").tap("#play")
    while not tab.page.all("#counts"):
        assert not tab.page.all("#so-far") or tab.page.all("#go-on")
        assert len([*filter(None, tab.cards(".fan"))]) <= 1
        tab.tap("#go-on") if tab.page.all("#go-on") else tab.tap(".hand", "button")
    assert tab.tap("#counts", "button").tap(".hand", "button").page.all("#answer")
    assert not tab.go(f"{tab.address}/menu").page.all("#plays")


def test_people_are_named_shown_changed_and_carried_to_another_device():
    evening(store := solver.MemoryStore(), ["Işık", "İpek", "Can"], 4)
    tab = Tab(store=store).go("/new/table")
    assert [each["value"] for each in tab.page.all("#known", "option")] == ["Işık", "İpek", "Can"]
    assert "same name" in tab.tap("name=seat", name0="can", name1="CAN").text("#notice")
    menu = tab.tap("name=seat", name0="can", name1="", name2="<i>Ali/").address + "/menu"
    assert "Right (Can): 36 choices" in tab.go(menu).text("#people")
    tab.tap("#naming", "button", name1="Memo")
    assert "Partner (Memo)" in tab.go(menu).text("#people")
    tab.go("/people").tap("a", text="<i>Ali/").tap("name=rename", name="Ali")
    assert tab.reply["title"] == "Ali"
    assert "two people" in tab.tap("name=merge", name="Can").text("#notice")
    assert "Ranks below" in tab.tap("name=merge", name="Işık").text("#known")
    assert "Işık is forgotten" in tab.tap("name=forget").text("#notice")
    zipped = tab.go("/matches").post({"export": ""}).reply["download"]["base64"]
    assert base64.b64decode(zipped).startswith(b"PK")
    other = Tab().go("/matches").post({"upload": zipped, "filename": "all.zip"})
    assert PeopleSaver(other.store).content == PeopleSaver(store).content
