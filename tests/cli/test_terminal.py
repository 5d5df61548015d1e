"""Commands on a real pseudo-terminal: colour, progress and Ctrl-C."""

import json
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.cli.positions import ENDGAME, OPENING, dealt
from tests.cli.running import PLAIN_TERMINAL, PROGRAM, json_lines, start

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

RED = "\x1b[31m"


def on_terminal(*args, **env):
    plain = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    env = plain | PLAIN_TERMINAL | {"TERM": "xterm", "TTY_COMPATIBLE": ""} | env
    return pexpect.spawn(
        PROGRAM[0], [*PROGRAM[1:], *map(str, args)], env=env, encoding="utf-8", timeout=120
    )


def wait_for_a_search(pid):
    """Until the process has worked for a second, which is several start-ups."""
    while int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11]) < 100:
        time.sleep(0.01)


def test_colour_is_for_terminals_that_want_it():
    assert RED in on_terminal("solve", *ENDGAME).read()
    assert RED not in on_terminal("solve", *ENDGAME, NO_COLOR="1").read()
    with start("solve", *ENDGAME, env={"TTY_COMPATIBLE": "", "FORCE_COLOR": ""}) as piped:
        assert b"\x1b" not in piped.communicate()[0]


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_ctrl_c_gives_the_best_hint_so_far(flags):
    with on_terminal("hint", *OPENING, "--time", 3600, "--threads", 1, *flags) as hint:
        wait_for_a_search(hint.pid)
        hint.sendintr()
        screen = hint.read()
    assert hint.signalstatus == signal.SIGINT
    if flags:
        assert json.loads(screen.removeprefix("^C"))["iterations"] > 0
    else:
        assert "best so far" in screen
        assert "Play " in screen


def test_a_batch_shows_the_time_left_and_ctrl_c_keeps_only_whole_answers(tmp_path):
    batch, output = tmp_path / "batch.jsonl", tmp_path / "hints.jsonl"
    quick, endless = dealt(2, cards_left=40)
    batch.write_text(json_lines([quick | {"iterations": 20}, endless | {"time": 3600}]))
    with on_terminal("hint", "--batch", batch, "--output", output, "--threads", 1) as run:
        run.expect("1/2.* time left")
        run.sendintr()
        assert "Traceback" not in run.read()
    assert run.signalstatus == signal.SIGINT
    assert json.loads(output.read_text())["id"] == quick["id"]


@pytest.mark.parametrize(
    "args", [("score", "--batch", "-"), ("deal", "--count", 10**9)], ids=["waiting", "writing"]
)
def test_ctrl_c_ends_a_command_that_is_blocked(args):
    with start(*args) as run:
        run.stdin.write(json_lines(dealt(1)).encode())
        run.stdin.flush()
        run.stdout.readline()
        time.sleep(0.4)  # for `deal` to fill the pipe
        run.send_signal(signal.SIGINT)
        assert (run.wait(60), run.stderr.read()) == (-signal.SIGINT, b"\n")
