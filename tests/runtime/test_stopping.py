"""Ctrl-C, the deadline of a search, and a system that has run out of threads or memory."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from itertools import count

import pytest

import solver
from pisti_fast import Round
from solver._ismcts import parallel as hints
from solver.cli.failures import exit_status
from tests.cli.positions import OPENING, dealt
from tests.cli.running import PLAIN_TERMINAL, PROGRAM, json_lines, pisti, start

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and limits")
ENV = os.environ | PLAIN_TERMINAL
WAITING = (*PROGRAM, "score", "--batch", "-")


def heed_ctrl_c():  # a job in the background is started with it ignored
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def on_terminal(command, *args):
    pexpect = pytest.importorskip("pexpect")
    return pexpect.spawn(command, list(args), env=ENV, timeout=60, preexec_fn=heed_ctrl_c)


@on_linux
def test_ctrl_c_ends_a_shell_loop_though_no_stream_is_the_terminal():
    endless = shlex.join([*PROGRAM, "deal", "--count", str(10**9)])
    quiet = "</dev/null 2>/dev/null > >(head -c 9; cat >/dev/null)"
    with on_terminal("bash", "-c", f"for i in 1; do {endless} {quiet}; echo again; done") as shell:
        shell.expect_exact("{")
        shell.sendintr()
        assert b"again" not in shell.read()
    assert shell.signalstatus == signal.SIGINT


@on_linux
def test_a_program_that_sends_the_signal_sees_the_command_die_of_it():
    with on_terminal(*WAITING) as run:
        run.send(json_lines(dealt(1)))
        run.expect_exact("points")
        run.kill(signal.SIGINT)
        run.read()
    assert run.signalstatus == signal.SIGINT


@on_linux
@pytest.mark.parametrize("module", ["pisti_fast", "click"])
@pytest.mark.parametrize("started_as", ["module", "script"])
def test_ctrl_c_during_the_imports_gives_no_traceback(started_as, module, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        f"sys.addaudithook(lambda event, args: event == 'import' and args[0] == {module!r}"
        " and os.kill(os.getpid(), 2))"
    )
    (tmp_path / "pisti").write_text("from solver.cli import main\nmain()")
    command = PROGRAM if started_as == "module" else (sys.executable, tmp_path / "pisti")
    env = ENV | {"PYTHONPATH": f"{tmp_path}:{ENV['PYTHONPATH']}"}
    ran = subprocess.run([*command, "deal"], env=env, capture_output=True, preexec_fn=heed_ctrl_c)
    assert (ran.returncode, ran.stdout, ran.stderr) == (-signal.SIGINT, b"", b"")


@on_linux
def test_an_ignored_ctrl_c_stays_ignored():
    def ignore():
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    with start("score", "--batch", "-", preexec_fn=ignore) as run:
        run.stdin.write(json_lines(dealt(1)).encode())
        run.stdin.flush()
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        run.communicate()
    assert run.returncode == 0


INTERRUPTED_HINT = """
import os, signal, threading, time, solver, pisti_fast
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
position = pisti_fast.Round.deal(1)
solver.hint(position, iterations=16)

def interrupt(busy_until):
    while time.process_time() < busy_until:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)

threading.Thread(target=interrupt, args=[time.process_time() + 0.1]).start()
try:
    solver.hint(position, time=3600, threads=1, stop=solver.StopFlag())
except solver.SearchInterrupted as interruption:
    print(interruption.hint.interrupted)
"""


@on_linux
def test_ctrl_c_interrupts_a_hint_that_has_one_thread_and_a_stop_flag():
    command = (sys.executable, "-c", INTERRUPTED_HINT)
    out = subprocess.check_output(command, env=ENV, timeout=60, preexec_fn=heed_ctrl_c)
    assert out == b"True\n"


@pytest.mark.parametrize("player", ["expert", "textbook", "flat"])
def test_threads_that_start_after_the_deadline_do_no_work(player, monkeypatch):
    hours = count(step=3600)
    monkeypatch.setattr(hints, "perf_counter", lambda: next(hours))
    alone, many = (
        solver.hint(Round.deal(1), player=player, time=60, threads=threads, seed=1)
        for threads in (1, 16)
    )
    assert 0 < many.iterations == alone.iterations < 1000


def test_a_thread_that_starts_late_gets_only_the_time_left(monkeypatch):
    readings = iter([0])
    monkeypatch.setattr(hints, "perf_counter", lambda: next(readings, 3599.999))
    assert solver.hint(Round.deal(1), time=3600, threads=2).iterations > 0


@pytest.mark.parametrize("spare", [0, 1])
@pytest.mark.parametrize(
    "command",
    [
        ("hint", *OPENING, "--time", 3600),
        ("hint", "--batch", "-", "--time", 0.01),
        ("review", "-", "--deal", 3),
        ("arena", "expert:1ms", "counter"),
    ],
    ids=["hint", "batch", "review", "arena"],
)
def test_running_out_of_threads_is_a_message(command, spare, monkeypatch):
    started, really_start = count(), threading.Thread.start

    def start_if_allowed(thread):
        if next(started) >= spare:
            raise RuntimeError("can't start new thread")
        really_start(thread)

    lines = dealt(1, cards_left=0) if command[0] == "review" else dealt(3)
    monkeypatch.setattr(threading.Thread, "start", start_if_allowed)
    ran = pisti(*command, "--threads", 4, stdin=json_lines(lines))
    assert ran.status == 1
    assert ran.err == "Error: The system cannot start another thread. Try fewer threads.\n"


@on_linux
@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer needs all the address space")
def test_a_real_limit_on_memory_is_a_message():
    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_STACK, (2**29, 2**29))  # each thread reserves as much

    with start("hint", *OPENING, "--threads", 256, "--time", 60, preexec_fn=limit) as run:
        _, err = run.communicate()
    assert (run.returncode, len(err.splitlines())) == (1, 1)
    assert err.endswith(b"Try fewer threads.\n")


def test_only_a_shortage_is_told_as_one(capsys):
    def fail(error):
        raise error

    unmapped = ImportError("x.so: failed to map segment from shared object")
    assert exit_status(lambda: fail(unmapped)) == exit_status(lambda: fail(MemoryError())) == 1
    assert capsys.readouterr().err.count("not enough memory") == 2
    with pytest.raises(RuntimeError):
        exit_status(lambda: fail(RuntimeError("a fault of ours")))
