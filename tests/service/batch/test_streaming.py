"""Batches as processes: pipes that stay open or close, signals, and disks that fill."""

import json
import os
import sys
import threading
from contextlib import closing

import pytest

from solver._runtime.pools import Threads, in_order
from tests.cli.positions import dealt
from tests.cli.running import json_lines, start

VALUES = ("solve", "--batch", "-", "--value-only")


def test_each_answer_comes_before_more_input():
    with start(*VALUES) as engine:
        for line in dealt(5):
            engine.stdin.write(json_lines([line]).encode())
            engine.stdin.flush()
            assert json.loads(engine.stdout.readline())["id"] == line["id"]
        assert engine.communicate() == (b"", b"")
    assert engine.returncode == 0


@pytest.mark.skipif(os.name != "posix", reason="needs non-blocking pipes")
def test_a_pause_in_a_non_blocking_pipe_is_not_its_end():
    parsed, writing = os.pipe()
    os.set_blocking(parsed, False)
    with start(*VALUES, stdin=parsed) as engine, open(writing, "wb", buffering=0) as questions:
        os.close(parsed)
        for line in dealt(3):
            questions.write(json_lines([line]).encode())
            assert json.loads(engine.stdout.readline())["id"] == line["id"]


def test_a_closed_pipe_ends_the_run_quietly():
    with start(*VALUES) as engine:
        engine.stdout.close()
        engine.stdin.write(json_lines(dealt(3)).encode())
        engine.stdin.flush()
        assert (engine.wait(60), engine.stderr.read()) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("flags", [(), ("--output", "/dev/full")])
def test_a_full_disk_is_told_plainly(flags):
    with open("/dev/full", "wb") as full, start(*VALUES, *flags, stdout=full) as engine:
        _, err = engine.communicate(json_lines(dealt(3)).encode())
    assert (engine.returncode, err) == (1, b"Error: The run cannot go on: the disk is full.\n")


def test_input_is_read_only_a_little_ahead_of_the_answers():
    taken = 0
    full = threading.Event()

    def calls():
        nonlocal taken
        for number in range(1000):
            taken += 1
            if taken > pool.depth:
                full.set()
            yield lambda _stop, number=number: number

    with closing(Threads(2)) as pool:
        for count, result in enumerate(in_order(pool, calls())):
            full.wait()
            assert result == count
            assert taken <= count + pool.depth + 1
    assert count == 999


def test_a_failure_to_read_comes_after_the_answers_before_it():
    def calls():
        yield lambda _stop: "first"
        raise OSError("the disk went away")

    with closing(Threads(1)) as pool:
        results = in_order(pool, calls())
        assert next(results) == "first"
        with pytest.raises(OSError, match="went away"):
            next(results)
