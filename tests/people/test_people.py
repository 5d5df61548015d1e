"""What is learnt of a person follows the name, and forgetting leaves nothing."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from pisti_fast import InputError, Round, read_view
from solver._dialogues.saving import PeopleSaver
from solver._habits.history import opponent_model
from solver._people.changes import forgetting, merging, renaming
from solver._people.meetings import ROUNDS_A_PERSON
from solver._people.names import folded, read_names
from solver._people.profiles import profile_of
from solver.cli.store import own_store
from tests.cli.running import pisti
from tests.dialogues.talking import QUICK, Talk

STYLES = {"Işık": "greedy", "İpek": "counter", "Can": "hoarder", "Memo": "greedy", "-": "keen"}


@cache
def lines_of(people, seat, index):
    """Of one round, as the user types it."""
    round, lines = Round.deal(3, index), []
    lines += " ".join(map(str, round.start)), str(round.bottom)
    while not round.is_over:
        if round.ply % 16 == 0:
            lines.append(" ".join(map(str, round.hands[seat - 1])))
        player = ("keen", *map(STYLES.get, people))[(round.seat - seat) % 4]
        before, round = round, solver.play_out(round, player, round.cards_left - 1)
        lines.append(str(round.played[-1]))
        if not any(before.captured) and any(round.captured) and (before.seat - seat) % 2 == 0:
            lines.append(" ".join(map(str, round.hidden)))
    return lines


def evening(store, names, rounds, name="a.json", first=0, people=None, **options):
    keys = QUICK | {"seat": 1, "hints": False, "target": 1000} | options
    talk = Talk(solver.table_dialogue(store=store, name=name, names=names, **keys))
    for index in range(first, first + rounds):
        seat = talk.dialogue.match.current.seat
        assert not talk.say(*lines_of(tuple(people or names), seat, index)).refusals
    return talk


@pytest.fixture(scope="module")
def friday():
    evening(store := solver.MemoryStore(), ["Işık", "İpek", "Can"], 6)
    return store.files


@pytest.fixture
def store(friday):
    (copy := solver.MemoryStore()).files.update(friday)
    return copy


def chances(talk):
    model = opponent_model(talk.dialogue._earlier)
    return [model.chances(chair) for chair in range(3)]


def test_a_person_is_known_in_any_seat(store):
    same = evening(store, ["IŞIK", "ipek", "can"], 0, "b.json")
    assert same.dialogue.company.names(same.dialogue.match) == ("Işık", "İpek", "Can")
    first = Talk(solver.table_dialogue(store=store, name="a.json", **QUICK)).dialogue.match
    by_history = opponent_model(first.past(6))
    assert chances(same) == [by_history.chances(chair) for chair in range(3)]
    swapped = evening(store, ["Can", "Yeni", "Işık"], 0, "c.json")
    assert chances(swapped) == [chances(same)[2], [0] * 8, chances(same)[0]]
    assert "Can, known from 6 rounds" in str(swapped.events)


def test_the_line_of_a_hint_carries_it_without_the_names(store):
    talk = evening(store, ["Can", "-", "Işık"], 0, "b.json")
    view = talk.say("5C", "KH", "7H JS 2D 9D").dialogue._view()
    assert [past.seats for past in read_view(view.to_line())._history] == [
        past.seats for past in view._history
    ]
    assert [bool(each) for each in view._history[0].moved(1).chairs] == [False, True, True]
    assert [name for name, data in store.files.items() if b"Can" in data] == ["people.json"]


def test_what_is_known_comes_with_advice_and_gives_way_to_change(store):
    def habits():
        traits = profile_of(PeopleSaver(store).content, "ışık").sketch.traits
        return {trait.habit: trait.advice for trait in traits}

    assert habits()["Lays the lowest card"] == "Ranks below the one that they laid are safe."
    evening(store, ["Işık", "İpek", "Can"], ROUNDS_A_PERSON, "b.json", 6, ["Can"] * 3)
    assert "Lays the lowest card" not in habits()
    assert "Lays the highest card" in habits()
    assert sum(len(each.rounds) for each in PeopleSaver(store).content.meetings) == ROUNDS_A_PERSON


def test_somebody_who_takes_a_chair_takes_none_of_its_rounds(store):
    talk = Talk(solver.table_dialogue(store=store, name="a.json", hints=False, **QUICK))
    talk.say("replace right", "names Memo, İpek, Can")
    talk.say(*lines_of(("Memo", "İpek", "Can"), talk.dialogue.match.current.seat, 7))
    people = PeopleSaver(store).content
    assert [len(people.history((name, "", ""), "4")) for name in ("Işık", "Memo", "Can")] == [
        6,
        1,
        7,
    ]
    talk.say("undo")
    assert not PeopleSaver(store).content.history(("Memo", "", ""), "4")


def test_the_standings_count_finished_matches(store):
    winner = evening(
        store, ["Can", "Işık", "-"], 1, "b.json", target=1
    ).dialogue.match.standing.winner
    won = {each.name: each[1:3] for each in PeopleSaver(store).content.standings}
    ours, theirs = (1, winner == 1), (1, winner == 2)
    assert won == {"": ours, "Işık": ours, "Can": theirs, "İpek": (0, 0)}


def test_renaming_merging_and_forgetting(store):
    evening(store, ["Memo", "-", "-"], 1, "b.json", 9)
    saver = PeopleSaver(store)
    for change, reason in (
        (renaming("Memo", "IŞIK"), "Merge the two"),
        (merging("Can", "Işık"), "two people"),
        (forgetting("isik"), "Nobody is called"),
        (renaming("Memo", "a,b"), "is no name"),
    ):
        with pytest.raises(InputError, match=reason):
            saver.save_or_refuse(change)
    saver.save_or_refuse(merging("memo", "ışık"))
    saver.save_or_refuse(renaming("Işık", "<b>نور</b>"))
    assert len(PeopleSaver(store).content.history(("<b>نور</b>", "", ""), "4")) == 7
    for name in saver.content.names:
        saver.save_or_refuse(forgetting(name))
    assert json.loads(store.files["people.json"])["meetings"] == []


def test_a_match_in_progress_does_not_bring_a_forgotten_person_back(store):
    talk = Talk(solver.table_dialogue(store=store, name="a.json", hints=False, **QUICK))
    PeopleSaver(store).save_or_refuse(forgetting("Can"))
    talk.say(*lines_of(("Işık", "İpek", "Can"), talk.dialogue.match.current.seat, 7))
    assert not any(b"Can" in data for data in store.files.values())
    assert len(PeopleSaver(store).content.meetings[0].rounds) == 7


@pytest.mark.parametrize(
    "damage", [("1,", "2,"), ('"winners": []', '"winners": [9]'), ("played:", "")]
)
def test_a_damaged_file_is_refused_and_left(store, damage):
    data = store.files["people.json"].decode().replace(*damage, 1).encode()
    store.files["people.json"] = data
    with pytest.raises(InputError, match="left as it is"):
        evening(store, ["Can", "-", "-"], 0, "b.json")
    assert store.files["people.json"] == data
    assert evening(store, None, 0, "b.json").question.key == "start"


def test_names_are_compared_as_turkish_does():
    assert folded("IŞIK") == folded("Işık") != folded("İŞİK") == folded("işik")
    assert folded("I\u0307pek") == folded("İPEK") == folded("ipek")
    for names in ("A, B", "A, a, C", "A, B, \x1b[2J", "A, B, " + "x" * 41, 7):
        with pytest.raises(InputError):
            read_names(names, 3)


@given(st.text(min_size=1, max_size=12))
def test_any_name_that_is_taken_comes_back_as_it_was(name):
    store = solver.MemoryStore()
    try:
        talk = evening(store, [name, "-", "-"], 0)
    except InputError:
        return
    assert PeopleSaver(store).content.names == [
        *filter(None, talk.dialogue.company.names(talk.dialogue.match))
    ]


def test_the_command_and_a_page_to_send(friday, tmp_path):
    for name, data in friday.items():
        own_store().write(name, data, None)
    assert "Ranks below the one" in pisti("people").out
    assert "En küçük kartını atıyor" in pisti("people", "IŞIK", "--lang=tr").out
    page = tmp_path / "page.html"
    pisti("review", own_store().label("a.json"), "--html", page, "--iterations=16", "--round=1")
    assert "Işık" not in page.read_text("utf-8")
    assert pisti("people", "Can", "--forget", "--rename=X").status == 2
    listed = pisti("people", "can", "--forget", "--json").json["people"]
    assert [each["name"] for each in listed] == ["Işık", "İpek"]
