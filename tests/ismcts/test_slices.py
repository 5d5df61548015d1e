"""Searches run in slices: with progress, with no thread, and with the same answers."""

import signal
import threading

import pytest

import solver
from pisti_fast import Round, read_view
from solver._endings import walk
from solver._endings.analyse import analysis_slices
from solver._exact.one_seat import view_solution_slices
from solver._hints.hint import hint_slices
from solver._ismcts import parallel
from solver._reviews.judge import judged_slices, read_judge
from solver._reviews.transcripts import of_round
from solver._runtime.slices import as_part, run_to_end
from solver._strategies.options import read_options
from tests.cli.running import timeless

EFFORT = {"iterations": 3000, "threads": 1, "seed": 1}
OPTIONS, ENDLESS = read_options(**EFFORT), read_options(iterations=10**9, threads=1)
OPENING = Round.deal(1, score=(90, 100)).view()
SNAPSHOT = read_view({"hand": "7H JS 2C", "top": "5"})
ENDING = solver.play_out(Round.deal(2, hidden_seen_by="all"), "counter", 9)
SEEN_BY_NOBODY = solver.play_out(Round.deal(2, hidden_seen_by="nobody"), "counter", 12).view()
JUDGE = read_judge(**EFFORT)
WORKS = {
    **{
        player: lambda player=player: hint_slices(OPENING, read_options(player, **EFFORT))
        for player in ("expert", "textbook", "flat")
    },
    "cases": lambda: hint_slices(SNAPSHOT, OPTIONS),
    "exact analysis": lambda: analysis_slices(ENDING.view(), OPTIONS),
    "searched analysis": lambda: analysis_slices(OPENING, OPTIONS),
    "one seat's solve": lambda: view_solution_slices(SEEN_BY_NOBODY, layouts=3000),
    "review": lambda: judged_slices(of_round(solver.play_out(ENDING)).narrowed(1, 3), JUDGE),
}


def slice_into(monkeypatch, seconds):
    for module in (parallel, walk):
        monkeypatch.setattr(module, "SLICE_SECONDS", seconds)


@pytest.mark.parametrize("name", WORKS)
def test_where_the_slices_fall_changes_no_answer_and_none_needs_a_thread(name, monkeypatch):
    def refuse(*_args, **_keys):
        raise AssertionError("not in a browser")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    answers, shares = [], []
    for seconds in (3600, 1e-9):
        slice_into(monkeypatch, seconds)
        shares = []
        with monkeypatch.context() as briefly:  # the test's own timeout sets a signal
            briefly.setattr(signal, "signal", refuse)
            answer = run_to_end(WORKS[name](), shares.append).to_json()
        answers.append(timeless(answer) | {"nodes": 0})
    assert answers[0] == answers[1]
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


def test_threads_give_the_same_answer_however_they_are_sliced(monkeypatch):
    whole = solver.hint(OPENING, **EFFORT | {"threads": 3})
    slice_into(monkeypatch, 1e-9)
    assert solver.hint(OPENING, **EFFORT | {"threads": 3}).moves == whole.moves


@pytest.mark.parametrize("position", [OPENING, SNAPSHOT])
def test_a_hint_that_is_stopped_between_slices_gives_its_best_so_far(position, monkeypatch):
    slice_into(monkeypatch, 1e-9)
    stop = solver.StopFlag()
    slices = hint_slices(position, ENDLESS, stop)
    advice = run_to_end(slices, lambda _done: stop.set())
    assert advice.interrupted
    assert 0 < advice.iterations < 1000


def test_ctrl_c_between_slices_reaches_the_search(monkeypatch):
    def ctrl_c(_done):
        raise KeyboardInterrupt

    slice_into(monkeypatch, 1e-9)
    with pytest.raises(solver.SearchInterrupted) as interruption:
        run_to_end(as_part(hint_slices(OPENING, ENDLESS), 0, 0.5), ctrl_c)
    assert interruption.value.hint.iterations > 0
