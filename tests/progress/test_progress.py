"""The rating, what does not count for it, and the report from kept reviews."""

import json
from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from pisti_fast import read_view
from pisti_fast._records.format import match_text, read_match
from solver._drills.progress import Drill, Progress
from solver._progress import keeping
from solver._progress.kept import KeptRound, Mistake
from solver._progress.report import Report
from solver._progress.reporting import report_slices
from solver._reviews.judge import read_judge
from solver._reviews.rating import STEPS, RatedRound, change_in, rating_of
from solver._runtime.slices import run_to_end
from solver.cli.store import own_store
from tests.cli.running import ROOT, pisti
from tests.dialogues.talking import Talk, table_dialogue
from tests.progress.playing import JUDGE, play_on, played_match, playing
from tests.reviews.evenings import saved

FLAGS = [f"--{key}={value}" for key, value in JUDGE.items()]
TODAY = date(2027, 1, 31)


def reported(store):
    return run_to_end(report_slices(store, (), read_judge(**JUDGE)))


def holding(**matches):
    store = solver.MemoryStore()
    for name, data in matches.items():
        store.write(f"{name}.json", data, None)
    return store


@pytest.fixture
def searches(monkeypatch):
    made, judged_slices = [], keeping.judged_slices
    monkeypatch.setattr(keeping, "judged_slices", lambda *a: made.append(a) or judged_slices(*a))
    return made


@given(st.floats(0, 0.25), st.floats(0.001, 0.1))
def test_a_smaller_loss_is_a_higher_rating(cost, more):
    better, worse = (rating_of([RatedRound(10, 10 * each)]).value for each in (cost, cost + more))
    assert better > worse or better == worse == 0


def test_each_step_of_the_scale_is_its_player():
    ratings = [rating_of([RatedRound(9, 9 * cost)] * 20) for cost in STEPS]
    assert [rating.value for rating in ratings] == pytest.approx([1, 2, 3, 4, 5, 6])
    assert [rating.opponents for rating in ratings[::5]] == ["person:1", "level:5"]


def test_the_summary_rates_a_good_player_over_a_poor_one(tmp_path):
    ratings = []
    for player in ("person:1", "policy"):
        (file := tmp_path / "match.json").write_bytes(played_match(player, 16, 1))
        ran = pisti("review", file, "--summary", "--mine", "--json", "--no-causes", *FLAGS)
        ratings.append(ran.json["rating"])
    poor, good = ratings
    assert poor["value"] + poor["ci95"] < good["value"] - good["ci95"]
    assert not good["too_few"]
    assert "are too few" in pisti("review", file, "--summary", "--mine", "--round=1", *FLAGS).out


def aided(talk):
    return [round.get("aided", []) for round in talk.saved["rounds"]]


def test_a_hint_an_analysis_and_an_undo_are_never_forgotten():
    talk = playing(store := solver.MemoryStore())
    play_on(talk.say("hint"), 2)
    assert aided(talk.say("analyse")) == [[1, 9]]
    play_on(talk, 3)
    assert aided(talk.say("undo 2")) == [[1, 9, *range(13, 33)]]
    again = Talk(solver.play_dialogue(store=store, name="match.json", review=False))
    play_on(again, 9)
    assert reported(store).rating.choices <= 4
    play_on(again, 1)
    assert aided(again.say("undo 2"))[0][-4:] == [45, 46, 47, 48]
    play_on(again, 2)
    assert aided(again)[1][:16] == list(range(1, 17))


def test_a_warning_of_the_tutor_is_help():
    position = read_view({"hand": "7H 9S", "pile": "7C", "seat": 1, "deal": 3})
    talk = Talk(solver.play_dialogue(position, tutor=True, **JUDGE), "9S")
    assert (talk.question.kind, aided(talk)) == ("yes_no", [[41]])


@pytest.mark.parametrize("hints", [True, False])
def test_at_a_table_only_plays_without_its_advice_count(hints):
    talk = Talk(table_dialogue({"seat": 1, "hints": hints}), "5C", "KH", "7H JS 2D 9D")
    assert aided(talk) == [[1] * hints]
    assert talk.saved["rounds"][0]["date"] >= "2026"


@pytest.mark.parametrize("file", sorted((ROOT / "tests/records/saved").glob("*.json")), ids=str)
def test_an_old_match_is_unchanged_and_opens_in_progress(file):
    store = holding(old=file.read_bytes())
    report, keys = reported(store), json.loads(file.read_text("utf-8"))
    assert (report.left_out, store.read("old.json")) == ([], file.read_bytes())
    assert json.loads(match_text(read_match(keys)))["version"] == keys["version"]
    assert not report.rounds or keys["command"] == "play" or keys["version"] > 3


def test_a_round_is_searched_once_wherever_its_match_goes(searches):
    store = holding(first=played_match("casual", 2, 1))
    whole = reported(store).to_json()
    assert (reported(store).to_json(), len(searches)) == (whole, 2)
    store.files["renamed.json"] = store.files["copy.json"] = store.files.pop("first.json")
    assert (reported(store).to_json(), len(searches)) == (whole, 2)
    store.files["copy.json"] = played_match("casual", 3, 1)
    assert (reported(store).to_json()["rounds"], len(searches)) == (3, 3)
    del store.files["renamed.json"], store.files["copy.json"]
    assert (reported(store).rounds, store.files) == ([], {})


def test_a_review_in_the_terminal_or_in_play_is_kept(tmp_path, searches):
    (file := tmp_path / "friday.json").write_bytes(played_match("casual", 2, 1))
    pisti("review", file, "--mine", *FLAGS)
    pisti("review", saved(tmp_path, "partly.json"), "--deal=1", *FLAGS)
    play_on(playing(own_store(), review=True), 13)
    found = pisti("progress", "--json").json
    assert (found["rounds"], found["unrated"], searches) == (3, 0, [])


def test_a_bad_file_is_named_and_left_alone():
    store = holding(good=played_match("casual", 1, 1), bad=b"{}")
    assert "bad.json" in reported(store).left_out[0]
    (name,) = (name for name in store.files if name.startswith(".review."))
    for data in (b"[", store.files[name].replace(b'"version": 1', b'"version": 2')):
        store.files[name] = data
        report = reported(store)
        assert (len(report.left_out), len(report.rounds), store.files[name]) == (2, 1, data)
    assert pisti("progress", "missing.json").status == 2


def rounds(count, cost, *mistakes, counts=(0, 0)):
    chance = Random(count)
    costs = (RatedRound(9, 9 * max(0, chance.gauss(cost, 0.07))) for _ in range(count))
    days = (TODAY - timedelta(count - at) for at in range(count))
    return [KeptRound(0, *each, mistakes, counts) for each in zip(days, costs, strict=True)]


def test_a_change_is_told_only_when_it_is_clear():
    poor, good = ([each.rated for each in rounds(40, STEPS[step])] for step in (1, 4))
    assert [
        change_in(each) for each in (poor + good, good + poor, poor * 2, poor[:5] + good[:5])
    ] == [*("better", "worse", "unclear", "unclear")]


def test_a_habit_that_has_gone_is_said_to_shrink():
    jack, safe = Mistake("jack_too_soon", "", 2, False), Mistake("live_rank", "let_lie", 1, False)
    kept = rounds(20, 0.13, jack, safe) + rounds(20, 0.13, safe) + rounds(40, 0.05, safe)
    found = Report(kept, Progress(), TODAY).to_json()
    changes = [(each["kind"], each["change"]) for each in found["habits"]]
    assert changes == [("live_rank", "unclear"), ("jack_too_soon", "better")]
    assert [each["rounds"] for each in found["periods"]] == list(range(10, 81, 10))
    assert found["periods"][0]["value"] < found["periods"][-1]["value"]


@pytest.mark.parametrize(
    ("kept", "drills", "command"),
    [
        ([], Progress(), "pisti play"),
        ([], Progress((Drill("", "other", due=TODAY),)), "pisti drill"),
        (rounds(20, 0.1, counts=(1, 2)), Progress(), "pisti count"),
        (
            rounds(20, 0.1, Mistake("other", "let_lie", 1, False)),
            Progress(),
            "pisti drill --cause let_lie",
        ),
        (
            rounds(20, 0.1, Mistake("jack_too_late", "", 1, False)),
            Progress(),
            "pisti drill --theme jacks",
        ),
        (rounds(40, 0.065), Progress(), "pisti play --opponents person:4 --remember questions"),
    ],
)
def test_the_next_step_is_a_command_that_runs(kept, drills, command):
    assert Report(kept, drills, TODAY).next_step.line == command
    assert pisti(*command.split()[1:], "--seed=1", stdin="quit\n").status == 0


@pytest.mark.parametrize(("language", "word"), [("en", "Next:"), ("tr", "Sıradaki:")])
def test_the_screen(language, word):
    own_store().write("match.json", played_match("casual", 3, 1), None)
    assert word in pisti("progress", *FLAGS, "--lang", language).out
