import json
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

import pytest

import solver
from pisti_fast import Rules, read_view
from pisti_fast._cards.card import play_alike
from solver._drills import progress
from solver._drills.progress import Drill, Progress, ProgressFile
from solver._drills.setting import THEMES, Wish, answer_to, generated
from solver._service.dialogues.drill import DrillDialogue
from solver._service.dialogues.events import Answered, Note, Posed
from solver.cli.drilling import _Keeper
from tests.cli.running import pisti
from tests.reviews.evenings import saved
from tests.service.dialogues.talking import Talk

TODAY = date(2030, 1, 1)
PISTI = Drill("pisti:hand=7HKC/pile=7D/captured=20,23/unseen=8S3S9D4D5C4H", "capture_passed")
JACK = Drill("pisti:hand=JH3C/pile=TD/captured=20,23/unseen=TS3S9D4D5C4H", "jack_too_late")


@pytest.mark.parametrize(
    ("wish", "rules"),
    [(Wish("jacks", 3), Rules()), (Wish("safety", None, "hard"), Rules(players=3))],
)
def test_a_generated_drill_is_as_wished_and_another_search_agrees(wish, rules):
    found = list(islice(generated(wish, rules, 1), 2))
    assert len(found) == 2
    for line, kind in found:
        view = read_view(line)
        assert (view.rules, kind in THEMES[wish.theme]) == (rules, True)
        assert wish.deal in (None, view.deal_number)
        best, *rest = solver.hint(view, iterations=10_000, threads=1, seed=99).moves
        assert best.card == answer_to(view).best
        assert all(move.behind > 0.3 or play_alike(move.card, best.card) for move in rest)


def test_a_miss_shows_its_loss_and_comes_back_at_the_end():
    talk = Talk(DrillDialogue(iter([PISTI, JACK]), 2, TODAY))
    assert "Answer first" in talk.say("why").refusals
    assert "not in your hand" in talk.say("9").refusals
    said = " ".join(note.text for note in talk.say("K").all(Note))
    assert "K♣ loses " in said
    assert "7♥ is better." in said
    assert "It makes a pişti." in said
    assert talk.say("", "vale").all(Answered)
    assert talk.say("").last(Posed).view == read_view(PISTI.position)
    talk.say("7", "")
    assert (talk.question, talk.last(Note).text) == (None, "1 of 2 right at the first try.")
    kept = Progress()
    for change in talk.dialogue.changes:
        kept = change(kept)
    assert kept == Progress((PISTI._replace(streak=1, due=TODAY + timedelta(1)),), 3, 2)


def test_a_drill_waits_longer_each_time_until_it_is_learnt():
    kept, day, waits = Progress().answered(*PISTI[:2], False, TODAY), TODAY, []
    while due := kept.drills[0].due:
        waits.append((due - day).days)
        assert (kept.due(due - timedelta(1)), len(kept.due(due))) == ([], 1)
        kept, day = kept.answered(*PISTI[:2], True, due), due
    assert waits == [0, 1, 3, 7]
    assert kept.with_drills([PISTI._replace(due=day)]) == kept
    assert kept.answered(*PISTI[:2], False, day).due(day)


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
    kept = ProgressFile(file).load()
    assert (kept.asked, kept.right, {drill.own for drill in kept.drills}) == (1, 0, {True})
    assert kept.drills[0].position in pisti(*args, stdin="line\n").out


def test_version_1_opens_and_is_written_as_it_was(tmp_path):
    stored = Path(__file__).with_name("drills-v1.json")
    kept = ProgressFile(stored).load()
    assert kept == Progress((PISTI._replace(own=True, streak=1, due=TODAY), JACK), 9, 5)
    ProgressFile(tmp_path / "again.json").save(kept)
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(stored.read_text())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 2', "Upgrade"),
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


def test_two_sittings_on_one_file_lose_no_answer(tmp_path):
    keepers = [_Keeper(str(tmp_path / "drills.json")) for _ in range(2)]
    for keeper, drill in zip(keepers, (PISTI, JACK), strict=True):
        keeper.save([lambda kept, drill=drill: kept.answered(*drill[:2], False, TODAY)])
    kept = ProgressFile(tmp_path / "drills.json").load()
    assert ([drill.position for drill in kept.drills], kept.asked) == ([PISTI[0], JACK[0]], 2)
