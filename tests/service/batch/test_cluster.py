"""A real Dask cluster on loopback, started as the manual says."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from solver._runtime import cluster as _cluster
from tests.cli.positions import dealt
from tests.cli.running import PLAIN_TERMINAL, json_lines, pisti, start, timeless

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

VALUES = ("solve", "--batch", "-", "--value-only")
ARENA = ("arena", "textbook:20", "counter", "--pairs", 2000, "--seed", 3, "--json")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def dask(*args):
    command = [sys.executable, "-m", "dask", *map(str, args), *LOOPBACK]
    env = os.environ | PLAIN_TERMINAL
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_cluster_gives_the_local_results_whatever_dies(tmp_path):
    """One test, as a cluster takes seconds to start and each step leaves it smaller."""
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask("scheduler", "--port", 0, "--scheduler-file", file))
        worker = ("worker", "--scheduler-file", file, "--no-nanny", "--nthreads", 1)
        for _ in range(3):
            stack.enter_context(dask(*worker, "--local-directory", tmp_path))
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        client.wait_for_workers(3, timeout=120)

        check_equal_results(address)
        check_a_worker_may_die(VALUES, client)
        check_a_worker_may_die(ARENA, client)
        check_a_bot_goes_without_its_file(address, tmp_path)
        client.close()
        check_a_lost_scheduler_is_told(address, scheduler)


def check_equal_results(address):
    batch = json_lines([*dealt(20), {"id": "bad"}, *dealt(3), *dealt(3)])
    for command in (VALUES, ("score", "--batch", "-", "--echo")):
        assert pisti(*command, "--scheduler", address, stdin=batch) == pisti(*command, stdin=batch)
    hints = ("hint", "--batch", "-", "--iterations", 100, "--seed", 1, "--lang", "tr")
    there, here = (pisti(*hints, *flags, stdin=batch) for flags in (("--scheduler", address), ()))
    assert list(map(timeless, there.lines)) == list(map(timeless, here.lines))


def check_a_worker_may_die(command, client):
    """The workers are paused, so that the one that is killed surely has work in hand."""
    batch = json_lines(dealt(150))
    wait_until(lambda: not any(client.processing().values()))
    workers = client.run(os.getpid)
    for pid in workers.values():
        os.kill(pid, signal.SIGSTOP)
    scheduler = ("--scheduler", client.scheduler.address)
    with start(*command, *scheduler) as run, ThreadPoolExecutor() as helper:
        ended = helper.submit(run.communicate, batch.encode())
        try:
            wait_until(lambda: any(client.processing().values()))
            doomed = next(name for name, work in client.processing().items() if work)
            os.kill(workers.pop(doomed), signal.SIGKILL)
        finally:
            for pid in workers.values():
                os.kill(pid, signal.SIGCONT)
        out, err = ended.result()
    assert (run.returncode, err) == (0, b"")
    there = [timeless(json.loads(line)) for line in out.splitlines()]
    assert there == list(map(timeless, pisti(*command, stdin=batch).lines))


def check_a_bot_goes_without_its_file(address, folder):
    (folder / "mine.py").write_text("def play(view): return view.hand[-view.random_below(2)]")
    command = ("arena", folder / "mine.py:play", "counter", "--pairs", 9000, "--seed", 3, "--json")
    assert timeless(pisti(*command, "--scheduler", address).json) == timeless(pisti(*command).json)


def check_a_lost_scheduler_is_told(address, scheduler):
    line = json_lines(dealt(1)).encode()
    with start(*VALUES, "--scheduler", address) as run:
        run.stdin.write(line)
        run.stdin.flush()
        assert b"value" in run.stdout.readline()
        scheduler.kill()
        _, err = run.communicate(line, timeout=120)
    assert (run.returncode, err.decode()) == (1, f'Error: The scheduler at "{address}" was lost.\n')


def test_no_scheduler_at_the_address(monkeypatch, tmp_path):
    monkeypatch.setattr(_cluster, "_CONNECT_SECONDS", 0.2)
    output = tmp_path / "kept.jsonl"
    output.write_text("earlier")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        ran = pisti(*VALUES, "--scheduler", address, "--output", output)
    assert (ran.status, output.read_text()) == (1, "earlier")
    assert "No scheduler answers" in ran.err


def test_no_address_at_all():
    ran = pisti(*VALUES, "--scheduler", "tcp://127.0.0.1:port")
    assert ran.status == 2
    assert "not a scheduler's address" in ran.err


def test_a_worker_of_another_version_refuses():
    with pytest.raises(_cluster.ClusterError, match="might answer otherwise"):
        _cluster._run_here("0.0.1", b"")
