"""Bots in the arena, and what is said when they go wrong."""

import json
import pickle
import random
import signal
import sys
import threading
from dataclasses import replace

import numba
import numpy as np
import pytest

import solver
from pisti_fast import Card, InputError, Round, Rules, read_view
from solver._arena.bots.files import load_bot
from tests.cli.running import ROOT, pisti, start

EXAMPLE = f"{ROOT / 'examples' / 'careful_bot.py'}:play"
JACK = Card("JS").rank
TABLE = np.zeros(4, dtype=np.int64)


def figures(a, b, **options):
    return replace(solver.arena(a, b, **{"seed": 1} | options), a="", b="", seconds=0)


def cost(view, card):
    if view.takes(card):
        return -100 if card.rank == JACK and view.top.rank != JACK else -200 - card.points
    risk = 2 if view.pile_size else 8
    return 100 * (card.rank == JACK) + 3 * card.points + risk * view.unseen_of_rank(card.rank)


@solver.bot
def counter(view):
    return min([(cost(view, card), card) for card in view.hand])[1]


@solver.bot
def erratic(view):
    behind = view.score[0] < view.score[1]
    return view.hand[0 if behind else view.random_below(len(view.hand))]


@pytest.mark.parametrize("rules", [Rules(), Rules(players=2, show_bottom=False)])
def test_a_bot_that_follows_counters_rule_plays_as_counter(rules):
    options = {"pairs": 2000, "rules": rules}
    assert figures(counter, "greedy", **options) == figures("counter", "greedy", **options)


def test_compiled_or_not_and_on_any_threads_the_games_are_the_same():
    options = {"pairs": 6, "matches": True, "rules": Rules(target=40)}
    assert figures(erratic, "random", **options) == figures(erratic.uncompiled, "random", **options)
    on_threads = [figures(erratic, counter, pairs=3000, threads=count) for count in (1, 3)]
    assert on_threads[0] == on_threads[1] != figures(erratic, counter, pairs=3000, seed=2)


def suit_of(card):
    return card.suit


@solver.bot
def sorts(view):
    cards = sorted(view.unseen, key=lambda card: card.points)
    cards.sort(key=suit_of, reverse=view.seat > 2)
    return view.hand[sum(cards[::3]) % len(view.hand)]


def test_sorting_keeps_the_order_of_equal_keys_compiled_or_not():
    assert figures(sorts, "greedy", pairs=20) == figures(sorts.uncompiled, "greedy", pairs=20)


def test_indices_are_checked_whatever_numba_is_told(monkeypatch):
    def strays(view):
        return view.hand[0 * TABLE[4 + view.seat % 2]]

    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    with pytest.raises(solver.PlayerError, match="IndexError"):
        solver.arena(strays, "counter", pairs=1)
    assert numba.core.config.BOUNDSCHECK == 0


def test_no_python_runs_for_a_move():
    def calls_of_python(player):
        figures(player, "counter", pairs=1)
        calls = []
        threading.setprofile(lambda frame, event, argument: calls.append(frame.f_code.co_name))
        try:
            figures(player, "counter", pairs=16)
        finally:
            threading.setprofile(None)
        return sum(name in ("counter", "cost", "ask", "_play") for name in calls)

    assert calls_of_python(counter) == 0 < calls_of_python(counter.uncompiled)


def test_a_bot_can_be_called_and_pickled():
    position = solver.play_out(Round.deal(5), cards_left=30)
    expected = solver.hint(position, player="counter").best
    assert counter(position) is counter(position.view()) is expected
    assert pickle.loads(pickle.dumps(counter))(position) is expected
    assert pickle.loads(pickle.dumps(load_bot(EXAMPLE)))(position) in position.hand


def test_the_example_plays_from_the_command_line():
    answer = pisti("arena", EXAMPLE, "greedy", "--pairs", "500", "--seed", "1", "--json").json
    assert answer["a"] == EXAMPLE
    assert answer["margin"] > 2 + answer["ci95"]


def peeks(view):
    return view.played[len(view.played)]


def overruns(view):
    return view.hand[TABLE[view.cards_left]]


def steals(view):
    return view.unseen[0]


def forgets(view):
    if view.cards_left > 40:
        return view.hand[0]
    return None


def wraps_round(view):
    return view.hand[0] + 2**32


def gives_up(view):
    raise RuntimeError("no \x1b[31m idea")


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (peeks, r"failed at line \d+ of test_playing.py with IndexError: tuple index"),
        (overruns, r"failed at line \d+ of test_playing.py with IndexError: index 48"),
        (steals, r"played \w\w, but it held \w\w \w\w \w\w \w\w\."),
        (forgets, "returned None, which is not a card"),
        (wraps_round, r"returned 42949\d+, which is not a card"),
        (gives_up, r"RuntimeError: no \\x1b\[31m idea"),
    ],
)
def test_a_failing_bot_is_reported_alike_compiled_or_not(function, said):
    reports = []
    for bot in (solver.bot(function), solver.bot(function).uncompiled):
        with pytest.raises(solver.PlayerError, match=said) as caught:
            solver.arena(bot, "counter", seed=1, rules=Rules(players=2))
        reports.append(str(caught.value))
    assert reports[0] == reports[1]
    assert read_view(json.loads(reports[0].partition("Its view was: ")[2])).rules.players == 2


def test_a_failure_of_compiled_code_alone_is_reported():
    def overflows(view):
        return view.hand[0 if (view.seat << 62) * 4 else 9]

    with pytest.raises(solver.PlayerError, match="failed with IndexError"):
        solver.arena(overflows, "counter")


def reads_a_file(view):
    return view.hand[len(open("hand.txt").read())]


def shuffles(view):
    return random.Random(1).choice(view.hand)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (reads_a_file, r"at line \d+ of test_playing.py: Untyped global name 'open'"),
        (shuffles, "Numba cannot compile .*Random"),
        (lambda view: view.deck[5], "Unknown attribute 'deck' of type BotView"),
        (lambda view: "7H", "must return a card of view.hand, not a value of type unicode"),
        (lambda view: 1.5, "not a value of type float64"),
        (lambda view, more: 0, "a function of one argument"),
        (len, "a function of one argument"),
    ],
)
def test_what_cannot_be_compiled_is_refused_in_a_line(function, said):
    with pytest.raises(InputError, match=said) as caught:
        solver.arena(function, "counter")
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("source", "player", "said"),
    [
        ("", "other.py:play", "Cannot read the bot's file"),
        ("", "my.py:play", "defines no function"),
        ("def first(view): ...", "my.py:play", "write one of: first."),
        ("play = 3", "my.py:play", "a function of one argument"),
        ("\ndef play(view)", "my.py:play", "at line 2 of my.py with SyntaxError"),
        ("\n\nimport nowhere", "my.py:play", "at line 3 of my.py with ModuleNotFoundError"),
        ("raise SystemExit", "my.py", "with SystemExit"),
    ],
)
def test_a_bad_file_is_bad_input(source, player, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.py").write_text(source)
    ran = pisti("arena", player, "counter")
    assert ran.status == 2
    assert said in " ".join(ran.err.split())


def test_a_file_may_import_its_neighbours_recurse_and_leave_its_one_bot_unnamed(tmp_path):
    (tmp_path / "neighbour_of_bot.py").write_text("def last(cards): return cards[-1]")
    (tmp_path / "my.py").write_text(
        "import solver\nfrom neighbour_of_bot import last\n"
        "def depth(n): return 0 if n < 1 else 1 + depth(n - 1)\n"
        "play = solver.bot(lambda view: last(view.hand[: depth(3)]))"
    )
    path = list(sys.path)
    assert solver.arena(str(tmp_path / "my.py"), "counter", pairs=20).pairs == 20
    assert sys.path == path


def spiral(n):
    return 0 if n < 0 else (31 * spiral(n + 1) + spiral(n + 2)) % 7


def ping(n):
    return 0 if n < 0 else 3 * pong(n + 1) % 7


def pong(n):
    return 0 if n < 0 else 5 * ping(n + 1) % 7


@pytest.mark.parametrize("helper", [spiral, ping])
def test_endless_recursion_is_reported(helper):
    def play(view):
        return view.hand[helper(len(view.hand)) % len(view.hand)]

    with pytest.raises(solver.PlayerError, match=r"at line \d+ .* with RecursionError"):
        solver.arena(play, "counter", pairs=20)


def test_recursion_may_go_deeper_than_pythons():
    def descend(n):
        return 0 if n < 1 else (3 * descend(n - 1) + 1) % 5

    def play(view):
        return view.hand[descend(2000) % len(view.hand)]

    assert solver.arena(play, "counter", pairs=20).pairs == 20


ENDLESS = """
def play(view):
    print("thinking")
    while True:
        pass
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize(("timeout", "status"), [("0.2", 1), ("1000", -signal.SIGINT)])
def test_a_bot_that_never_returns_does_not_hold_the_command(timeout, status, tmp_path):
    (tmp_path / "my.py").write_text(ENDLESS)
    words = "arena", tmp_path / "my.py:play", "counter", "--timeout", timeout
    with start(*words, env={"PYTHONUNBUFFERED": "1"}, text=True) as process:
        try:
            assert process.stdout.readline().startswith("thinking")
            if status != 1:
                process.send_signal(signal.SIGINT)
            assert process.wait(30) == status
            assert ("gave no card" in " ".join(process.stderr.read().split())) == (status == 1)
        finally:
            process.kill()
