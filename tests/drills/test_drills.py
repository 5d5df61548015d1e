import json
from datetime import date, datetime, timedelta
from itertools import islice
from pathlib import Path

import pytest

import solver
from pisti_fast import Rules, read_view
from pisti_fast._cards.card import play_alike
from solver._dialogues import mistakes
from solver._dialogues.events import Hinted, Note, Posed
from solver._dialogues.saving import ProgressSaver
from solver._drills import progress
from solver._drills.positions import THEMES, Criteria, Generated, answer_to, generated
from solver._drills.progress import Drill, Progress, ProgressFile, day_of
from solver._runtime.slices import run_to_end
from tests.cli.running import pisti
from tests.dialogues.talking import Talk, drill_dialogue
from tests.reviews.evenings import saved

TODAY = date(2030, 1, 1)
PISTI = Drill("pisti:hand=7HKC/pile=7D/captured=20,23/unseen=8S3S9D4D5C4H", "capture_passed")
JACK = Drill("pisti:hand=JH3C/pile=TD/captured=20,23/unseen=TS3S9D4D5C4H", "jack_too_late")


def progress_file(path):
    return ProgressFile(solver.FileStore("."), Path(path))


@pytest.mark.parametrize(
    ("criteria", "rules"),
    [(Criteria("jacks", 3), Rules()), (Criteria("safety", None, "hard"), Rules(players=3))],
)
def test_a_generated_drill_is_as_asked_and_another_search_agrees(criteria, rules):
    found = [*islice((x for x in generated(criteria, rules, 1) if isinstance(x, Generated)), 2)]
    assert len(found) == 2
    for (line, kind, *_rest), _deck in found:
        view = read_view(line)
        assert (view.rules, kind in THEMES[criteria.theme]) == (rules, True)
        assert criteria.deal in (None, view.deal_number)
        best, *rest = solver.hint(view, iterations=10_000, threads=1, seed=99).moves
        assert best.card == run_to_end(answer_to(view)).best
        assert all(move.behind > 0.3 or play_alike(move.card, best.card) for move in rest)


def test_a_miss_shows_its_loss_and_comes_back_at_the_end():
    talk = Talk(drill_dialogue(PISTI, JACK))
    assert "Answer first" in talk.say("why").refusals
    assert "not in your hand" in talk.say("9").refusals
    said = " ".join(note.text for note in talk.say("K").all(Note))
    assert "K♣ loses " in said
    assert "7♥ is better." in said
    assert "With 7♦ alone on the table, 7♥ makes a pişti." in said
    assert talk.say("", "vale").all(Hinted)
    assert talk.say("").last(Posed).view == read_view(PISTI.position)
    talk.say("7", "")
    assert (talk.question, talk.last(Note).text) == (None, "1 of 2 right at the first try.")
    tomorrow = talk.dialogue.today + timedelta(1)
    drills = tuple(drill._replace(streak=1, due=tomorrow) for drill in (PISTI, JACK))
    assert talk.dialogue.saver.file.load() == Progress(drills, 3, 2)


def test_a_drill_waits_longer_each_time_until_it_is_learnt():
    kept, day, waits = Progress().answered(PISTI, False, TODAY), TODAY, []
    while due := kept.drills[0].due:
        waits.append((due - day).days)
        assert (len(kept.due(due - timedelta(1))), len(kept.due(due))) == (due == TODAY, 1)
        kept, day = kept.answered(PISTI, True, due), due
    assert waits == [0, 1, 3, 7]
    assert kept.with_drills([PISTI._replace(due=day)]) == kept
    assert kept.answered(PISTI, False, day).due(day)


def test_a_full_file_drops_only_what_is_learnt(monkeypatch):
    monkeypatch.setattr(progress, "MOST_DRILLS", 2)
    waiting, new = JACK._replace(due=TODAY), Drill("new", "other", due=TODAY)
    assert Progress((waiting, PISTI)).with_drills([new]).drills == (waiting, new)
    assert Progress((waiting, new)).with_drills([PISTI._replace(due=TODAY)]).drills == (
        waiting,
        new,
    )


def test_your_own_mistakes_are_set_and_kept(tmp_path):
    file = tmp_path / "drills.json"
    args = "drill", "--progress", file, "--count", 1
    ran = pisti(*args, saved(tmp_path, rounds=2), "--iterations", 300, "--seed", 1, stdin="geç\n")
    assert (ran.status, "from a game of yours" in ran.out) == (0, True), ran.err
    kept = progress_file(file).load()
    assert (kept.asked, kept.right, {drill.own for drill in kept.drills}) == (1, 0, {True})
    assert kept.drills[0].position in pisti(*args, stdin="line\n").out


def test_version_1_opens_and_is_written_as_it_was(tmp_path):
    stored = Path(__file__).with_name("drills-v1.json")
    kept = progress_file(stored).load()
    assert kept == Progress((PISTI._replace(own=True, streak=1, due=TODAY), JACK), 9, 5)
    progress_file(tmp_path / "again.json").save(kept)
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(stored.read_text())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 3', "Upgrade"),
        ("pisti-drills", "pisti-match", "not a file of pisti drill"),
        ("2030-01-01", "tomorrow", "due has the wrong form"),
        ("7HKC", "7H7H", "damaged"),
        ('"own"', '"mine"', "not a known key"),
        ("]}", "", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(tmp_path, old, new, said):
    text = Path(__file__).with_name("drills-v1.json").read_text().replace(old, new)
    (file := tmp_path / "drills.json").write_text(text)
    ran = pisti("drill", "--progress", file)
    assert (ran.status, said in ran.err, file.read_text()) == (2, True, text)


@pytest.mark.parametrize("text", ["", "\n", "# mine\n"])
def test_an_empty_file_is_taken_for_the_progress(tmp_path, text):
    (file := tmp_path / "drills.json").write_text(text)
    assert pisti("drill", "--progress", file, "--seed", 1, "--count", 1, stdin="skip\n").status == 0
    assert (progress_file(file).load().asked, text.strip() in file.read_text()) == (1, True)


def test_two_sittings_on_one_file_lose_no_answer(tmp_path):
    savers = [ProgressSaver(solver.FileStore(tmp_path), "drills.json") for _ in range(2)]
    for saver, drill in zip(savers, (PISTI, JACK), strict=True):
        assert not [*saver.save(lambda kept, drill=drill: kept.answered(drill, False, TODAY))]
    kept = progress_file(tmp_path / "drills.json").load()
    assert ([drill.position for drill in kept.drills], kept.asked) == ([PISTI[0], JACK[0]], 2)


def test_a_day_turns_at_four_in_the_morning():
    times = (datetime(2030, 1, 1, 23, 58), datetime(2030, 1, 2, 0, 3), datetime(2030, 1, 2, 4, 1))
    assert [day_of(time) for time in times] == [TODAY, TODAY, TODAY + timedelta(1)]


def test_a_missed_drill_is_due_even_if_the_clock_has_gone_back(tmp_path):
    progress_file(file := tmp_path / "drills.json").save(Progress((PISTI._replace(due=date.max),)))
    ran = pisti("drill", "--progress", file, stdin="line\n")
    assert read_view(PISTI.position).to_line() in ran.out


BEHIND = (
    "pisti:hand=6SAS/start=3D/bottom=4C/played=JD3C2SJC2H6C6H8H4H7S7H9D5HTCKCJS2D2C5D4DKD3SJH7CKS5S"
    "KH8STHQHQSTD4STS5C3H7D9CQD4C/hidden=9HAHQC/score=40,135"
)


def is_taken_as_right(line, card):
    talk = Talk(drill_dialogue(Drill(line, "other")), str(card))
    return talk.dialogue.saver.content.right == 1


def test_any_card_that_is_level_with_the_best_is_right_and_so_is_the_hints():
    line = "pisti:hand=3H4S6DKC/start=5C"
    assert [is_taken_as_right(line, card) for card in "346K"] == [True] * 4
    assert is_taken_as_right(BEHIND, run_to_end(answer_to(read_view(BEHIND))).best)


@pytest.mark.parametrize("count", [1, 2])
def test_why_follows_an_answer_from_a_pipe(tmp_path, count):
    drills = tuple(drill._replace(due=TODAY) for drill in (PISTI, JACK))
    progress_file(file := tmp_path / "drills.json").save(Progress(drills))
    plain, asked = (
        pisti("drill", "--progress", file, "--count", count, stdin=lines)
        for lines in ("K\nquit\n", "7\nwhy\nquit\n")
    )
    assert ("Answer first" in asked.err, asked.status) == (False, 0)
    assert ["that each holds a card" in ran.out for ran in (plain, asked)] == [False, True]


def test_every_mistake_that_the_review_finds_is_set(tmp_path):
    match, file = saved(tmp_path, rounds=2), tmp_path / "drills.json"
    effort = "--iterations", 300, "--seed", 1, "--threads", 1
    plays = pisti("review", match, "--mine", "--json", *effort).json["plays"]
    faulted = {play["position"] for play in plays if play["grade"] != "fine"}
    ran = pisti("drill", match, "--progress", file, "--count", 99, *effort)
    assert f"Drill 1 of {len(faulted)}," in ran.out
    assert {drill.position for drill in progress_file(file).load().drills} == faulted


def test_a_full_file_is_named_and_your_mistakes_are_set_all_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "MOST_DRILLS", 1)
    progress_file(file := tmp_path / "drills.json").save(
        full := Progress((PISTI._replace(due=TODAY),))
    )
    monkeypatch.setattr(mistakes, "right_cards", lambda advice: [m.card for m in advice.moves])
    ran = pisti(
        "drill", saved(tmp_path, rounds=2), "--progress", file, "--iterations", 300, "--seed", 1
    )
    assert (ran.err.count(f'"{file}" is full'), "from a game of yours" in ran.out) == (1, True)
    assert "finds your card level with the best in round" in ran.err
    assert progress_file(file).load() == full


def test_long_lines_fill_the_file_before_it_is_too_large_to_save():
    kept = Progress().with_drills(Drill(f"{n:060000}", "other", due=TODAY) for n in range(30))
    assert (kept.is_full, len(progress_file("")._text(kept)) < 1 << 20) == (True, True)
