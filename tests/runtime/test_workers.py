"""What the workers of a cluster do. They run in this process, and the command in its own."""

import os
import pickle
import signal
import threading
import time
from contextlib import closing

import pytest

import solver
from pisti_fast import InputError
from solver._arena.bots import bot as bots
from solver._runtime.cluster import Cluster
from tests.cli.positions import dealt
from tests.cli.running import json_lines, start

distributed = pytest.importorskip("distributed")
UNCOMPILED = {"NUMBA_DISABLE_JIT": "1"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as started:
        yield started


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("command", "ending", "status"),
    [
        (("arena", "textbook:3600s", "counter"), "SIGINT", -2),
        (("hint", "--batch", "-", "--time", 3600), "SIGKILL", -9),
    ],
    ids=["arena", "batch"],
)
def test_workers_stop_with_the_command(command, ending, status, cluster):
    worker = cluster.workers[0]
    with start(*command, "--scheduler", cluster.scheduler_address) as run:
        run.stdin.write(json_lines(dealt(3, cards_left=40)).encode())
        run.stdin.flush()
        wait_until(lambda: worker.active_threads)
        run.send_signal(getattr(signal, ending))
        assert run.wait(60) == status
    wait_until(lambda: not worker.active_threads)
    with closing(Cluster(cluster.scheduler_address)) as pool:
        assert pool.submit(solver.StopFlag.is_set)() is False


def test_a_module_that_a_worker_lacks_is_named(cluster, tmp_path):
    (tmp_path / "next_door.py").write_text("def first(cards): return cards[0]")
    (tmp_path / "my.py").write_text("from next_door import first\nplay = lambda v: first(v.hand)")
    words = "arena", tmp_path / "my.py:play", "counter", "--scheduler", cluster.scheduler_address
    with start(*words, env=UNCOMPILED, text=True) as run:
        _, err = run.communicate()
    assert run.returncode == 1
    assert err.startswith('Error: A worker cannot import the module "next_door".')


def test_a_bot_from_another_python_is_refused_unopened(cluster, monkeypatch):
    bot = solver.bot(lambda view: view.hand[0]).uncompiled
    monkeypatch.setattr(
        solver.Bot, "__reduce__", lambda _: (bots._unpickled, (b"no pickle", False, "3.1"))
    )
    with pytest.raises(solver.PlayerError, match=r"from Python 3\.1 cannot run in Python 3\.1\d"):
        solver.arena(bot, "counter", scheduler=cluster.scheduler_address)


def test_a_bot_is_pickled_with_its_python(monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(bots, "_PYTHON", "3.1")
        sent = pickle.dumps(solver.bot(lambda view: view.hand[0]))
    with pytest.raises(solver.PlayerError):
        pickle.loads(sent)


def test_a_bot_that_cannot_be_sent_is_bad_input(cluster):
    lock = threading.Lock()
    bot = solver.bot(lambda view: view.hand[lock.locked()]).uncompiled
    with pytest.raises(InputError, match=r"cannot be sent.*lock"):
        solver.arena(bot, "counter", scheduler=cluster.scheduler_address)
