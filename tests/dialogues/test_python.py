"""The dialogues by their public names: languages, stores, steps and cancelling."""

import errno
import json
import signal
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest import mock

import filelock
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from pisti_fast import InputError, Round, read_view
from pisti_fast._base.language import _
from pisti_fast._records.format import match_text
from solver._dialogues import engine_match, match, mistakes
from solver._drills import positions
from solver._reviews import judge
from tests.records.games import entries, finished_game
from tests.reviews.evenings import evening

QUICK = {"iterations": 16, "threads": 1, "seed": 1}
ENDING = "pisti:hand=7H2C/unseen=8S7S9DTDJC4H/pile=4C7D/captured=20,22"


def types(reply):
    return [event["type"] for event in reply["events"]]


def replies_to_the_end(dialogue):
    """Each question gets its first option."""
    yield (reply := dialogue.start())
    while reply["question"]:
        yield (reply := dialogue.send(reply["question"]["options"][0]))


def told(replies):
    return [kind for reply in replies for kind in types(reply)]


def without_times(replies):
    return json.loads(json.dumps(replies), object_hook=lambda keys: keys | {"seconds": 0})


def test_two_languages_run_step_by_step_in_one_thread():
    def steps_in(language):
        play = solver.play_dialogue(level=1, seat=2, target=1, language=language, **QUICK)
        line = None
        while line != "quit":
            for step in play.steps(line):
                assert _("Your card") == "Your card"
                yield step
            line = step["question"]["options"][0]

    def replies(steps):
        events = [event for step in steps for event in step["events"]]
        return without_times([events, [step["question"] for step in steps if "question" in step]])

    running, together = {"en": steps_in("en"), "tr": steps_in("tr")}, {"en": [], "tr": []}
    while taken := [(key, step) for key, each in running.items() if (step := next(each, None))]:
        for language, step in taken:
            together[language].append(step)
    for language, steps in together.items():
        assert replies(steps) == replies([*steps_in(language)])
    english, turkish = (replies(steps)[1][0]["text"] for steps in together.values())
    assert (english, turkish) == ("Your card", "Kartınız")


@contextmanager
def no_thread_signal_or_lock():
    """As in a browser."""
    with ExitStack() as patches:
        for owner, name in (
            (threading.Thread, "start"),
            (signal, "signal"),
            (filelock, "FileLock"),
        ):
            patches.enter_context(mock.patch.object(owner, name, side_effect=AssertionError(name)))
        yield


@no_thread_signal_or_lock()
def test_a_match_needs_no_thread():
    play = solver.play_dialogue(level=4, target=1, tutor=True, **QUICK)
    asked = [play.start(), *map(play.send, ("hint", "why", "analyse"))]
    assert {"hint", "why", "analysis", "review"} <= {*told([*asked, *replies_to_the_end(play)])}


@no_thread_signal_or_lock()
def test_a_table_needs_no_thread():
    table = solver.table_dialogue(seat=1, target=1, **QUICK)
    lines = [None, *(" ".join(cards) for _key, cards in entries(finished_game(3), 1)), "review"]
    assert {"hint", "tally", "review"} <= {*told(map(table.send, lines))}


@pytest.mark.parametrize("matches", [(), ("friday",)])
@no_thread_signal_or_lock()
def test_drills_need_no_thread(matches):
    store = solver.MemoryStore()
    store.write("friday", match_text(evening(1)).encode(), None)
    drills = solver.drill_dialogue(*matches, store=store, count=1, **QUICK | {"iterations": 300})
    assert "result" in told(replies_to_the_end(drills))


@pytest.mark.parametrize(("command", "options"), [("analyse", QUICK), ("solve", {})])
@no_thread_signal_or_lock()
def test_an_exploration_needs_no_thread(command, options):
    explore = solver.explore_dialogue(read_view(ENDING), command, **options)
    assert "margin" in told(replies_to_the_end(explore))


@pytest.fixture
def slowed(monkeypatch):
    """Have a search take three slices more; the list returned gets each one that is ended."""

    def slow(module, name):
        ended, search = [], getattr(module, name)

        def slices(*args, **keys):
            try:
                yield from (0.0, 0.0, 0.0)
                return (yield from search(*args, **keys))
            finally:
                ended.append(name)

        monkeypatch.setattr(module, name, slices)
        return ended

    return slow


def cancelled(dialogue, line, task):
    steps = dialogue.steps(line)
    assert next(steps)["task"] == task
    dialogue.cancel()
    *_running, last = steps
    return last


def test_a_card_is_saved_and_told_before_its_hint_is_searched(slowed):
    slowed(match, "hint_slices")
    table = solver.table_dialogue(store=(store := solver.MemoryStore()), seat=2, **QUICK)
    for line in (None, "5C", "KH", "7H JS 2D 9D"):
        table.send(line)
    first = next(table.steps("3C"))
    assert (types(first), first["task"], first["progress"]) == (["plays", "board"], "hint", 0)
    assert b'{"played": "3C"}' in store.files[table.name]
    assert table.start()["question"]["seat"] == 2  # which gives up the reply before


def test_a_reply_may_be_cancelled_before_its_first_step(slowed):
    slowed(match, "analysis_slices")
    play = solver.play_dialogue(seat=1, **QUICK)
    play.start()
    steps = play.steps("analyse")
    play.cancel()
    assert types([*steps][-1]) == ["stopped"]


def test_a_cancelled_hint_is_the_best_so_far(slowed):
    slowed(match, "hint_slices")
    play = solver.play_dialogue(seat=1, time=3000, threads=1)
    play.start()
    assert cancelled(play, "hint", "hint")["events"][0]["interrupted"]


@pytest.mark.parametrize(
    ("line", "task", "search"),
    [("review 1", "review", "judged_slices"), ("analyse", "analysis", "analysis_slices")],
)
def test_other_searches_end_with_nothing(line, task, search, slowed):
    ended, store = slowed(match, search), solver.MemoryStore()
    store.write("friday", match_text(evening(1)).encode(), None)
    table = solver.table_dialogue(store=store, name="friday", **QUICK)
    question = [table.send(each) for each in (None, "5C", "KH", "7H JS 2D 9D")][-1]["question"]
    last = cancelled(table, line, task)
    assert (types(last), last["question"], ended) == (["stopped"], question, [search])
    assert types(table.send(line)) == [task]


def test_the_review_for_a_drill_is_still_a_review_after_a_cancel(slowed):
    slowed(mistakes, "judged_slices")
    (store := solver.MemoryStore()).write("friday", match_text(evening(1)).encode(), None)
    drills = solver.drill_dialogue("friday", store=store, **QUICK)
    assert cancelled(drills, None, "review")["question"]["kind"] == "pause"
    assert next(drills.steps(""))["task"] == "review"


def test_the_engine_plays_the_same_card_after_a_cancel_and_shows_none_meanwhile(slowed):
    slowed(engine_match, "hint_slices")
    whole, cut = (solver.play_dialogue(seat=4, level=3, **QUICK) for _ in range(2))
    assert cancelled(cut, None, "engine")["question"]["kind"] == "pause"
    for line in ("hint", "line", "why", "analyse"):
        assert types(cut.send(line)) == ["refusal"]
    assert cut.send("")["events"] == whole.start()["events"][-4:]


def test_a_card_is_not_played_if_the_tutor_is_cancelled(slowed):
    slowed(judge, "hint_slices")
    play = solver.play_dialogue(seat=1, tutor=True, **QUICK)
    question = play.start()["question"]
    assert cancelled(play, question["options"][0], "tutor")["question"] == question


def test_the_search_for_a_drill_goes_on_where_it_was_cancelled(slowed):
    slowed(positions, "hint_slices")
    whole, cut = (solver.drill_dialogue(seed=1, count=1) for _ in range(2))
    assert cancelled(cut, None, "drill")["question"]["kind"] == "pause"
    assert types(cut.send("line")) == ["refusal"]
    assert cut.send("") == whole.start()


class FullDisk(solver.MemoryStore):
    is_full = False

    def write(self, name, data, old):
        if self.is_full:
            raise OSError(errno.ENOSPC, "")
        return super().write(name, data, old)


def test_a_store_that_fails_is_warned_of_once_and_tried_again():
    table = solver.table_dialogue(store=(store := FullDisk()), seat=4, language="tr")
    table.start()
    store.is_full = True
    assert told(map(table.send, ("5C", "KH"))) == ["warning"]
    store.is_full = False
    assert (types(table.send("quit")), b"KH" in store.files[table.name]) == ([], True)
    again = solver.table_dialogue(store=store, resume=True)
    assert again.start()["question"]["key"] == "hand"


def test_two_dialogues_on_one_name_lose_no_card():
    store = solver.MemoryStore()
    first, second = (solver.table_dialogue(store=store, name="m", seat=4) for _ in range(2))
    first.send("5C")
    assert [event["code"] for event in second.send("6C")["events"][:2]] == ["not_saved", "moved"]
    assert (b"5C" in store.files["m"], b"6C" in store.files[second.name]) == (True, True)


@pytest.mark.parametrize("name", ["../out.json", "a/b.json", "..", "", "a\0"])
def test_a_name_stays_within_the_folder(name, tmp_path):
    with pytest.raises(InputError, match="plain file name"):
        solver.play_dialogue(store=solver.FileStore(tmp_path / "own"), name=name)
    assert not [*tmp_path.iterdir()]


OPENINGS = {
    solver.play_dialogue: "position level opponents partner tutor review seat resume score",
    partial(solver.table_dialogue, seat=1): "hand seat history holds unseen player players resume",
    solver.drill_dialogue: "count index theme deal difficulty name",
    partial(solver.explore_dialogue, Round.deal(1)): "command",
}


@pytest.mark.parametrize("value", [-7, b"\xff", [None], object()])
@pytest.mark.parametrize(("opening", "keys"), OPENINGS.items())
def test_nonsense_is_refused_when_a_dialogue_is_opened(opening, keys, value):
    for key in (*keys.split(), "language", "store", "time", "threads", "seed", "no_such_key"):
        with pytest.raises(InputError):
            opening(**{key: value})


def test_no_card_is_offered_whose_rank_has_only_the_bottom_card_left():
    table = solver.table_dialogue(seat=2, player="greedy")
    *_, reply = map(table.send, (None, "5C", "4S", "4 4 4 9D"))
    assert [card for card in reply["question"]["options"] if card[0] == "4"] == []


@settings(max_examples=4)
@given(st.integers(0, 99), st.integers(1, 4), st.booleans(), st.randoms())
def test_any_option_at_the_table_is_taken(seed, seat, by_rank, chance):
    table = solver.table_dialogue(seat=seat, player="greedy")
    reply = table.start()
    for key, cards in entries(finished_game(seed), seat):
        if key == "played" and chance.random() < 0.3:
            tried = table.send(chance.choice(reply["question"]["options"]))
            assert "refusal" not in types(tried)
            table.send("undo")
        bare = [card if card[0] in "2T" or not by_rank else card[0] for card in cards]
        reply = table.send(" ".join(bare))
