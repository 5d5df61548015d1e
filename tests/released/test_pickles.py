import dataclasses
import json
import pickle
import sys
from unittest import mock

import numpy as np
import pytest

import solver
from pisti_fast import Card, InputError, Round, View, read_position
from solver.cli.program import program
from tests.cli.running import pisti
from tests.released import samples
from tests.released.common import STORED, cut_to

RESULTS = json.loads((STORED / "results.json").read_text())


def load(name):
    return pickle.loads((STORED / f"{name}.pickle").read_bytes())


def objects():
    more = load("more")
    return load("objects") | more["values"] | more["results"]


def members(value):
    found = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return {name: member for name, member in found.items() if not callable(member)}


def check_whole(value):
    """No slot is left empty, at any depth."""
    if dataclasses.is_dataclass(value) or isinstance(value, tuple):
        for part in value if isinstance(value, tuple) else members(value).values():
            check_whole(part)


def leaves_keys_open(fresh):
    """A release filled those in with guesses, and what it stored keeps them."""
    keys = fresh.to_position() if hasattr(fresh, "to_line") else {}
    return bool(keys.keys() & {"pile", "top"}) and "points" not in keys


def in_turkish(messages):
    """The language is chosen by a command line, so ask from within one."""
    texts = []
    with mock.patch.object(program, "callback") as callback:
        callback.side_effect = lambda **_: texts.extend(each.localized() for each in messages)
        assert pisti("--lang", "tr").status == 0
    return texts


def test_values_equal_fresh_ones():
    stored = objects()
    for name, fresh in (samples.first_values() | samples.more_values()).items():
        value = stored[name]
        if leaves_keys_open(fresh):
            assert repr(value) == repr(fresh)
            assert members(value) | {"assumed": ()} == members(fresh) | {"assumed": ()}, name
            continue
        assert (type(value), value, hash(value)) == (type(fresh), fresh, hash(fresh)), name
        assert (repr(value), members(value)) == (repr(fresh), members(fresh)), name


def test_objects_are_whole_and_pickle_again():
    for name, value in objects().items():
        if not isinstance(value, BaseException):
            check_whole(value)
            assert {pickle.loads(pickle.dumps(value))} == {value}, name


def test_positions_can_be_played_and_searched():
    for name, position in objects().items():
        if isinstance(position, Round) and position.is_over:
            position = position.rewind(44)
        if isinstance(position, Round | View):
            assert read_position(position.to_position()).hand, name
            assert solver.hint(position, iterations=20, threads=1, seed=1).best in position.hand
        if isinstance(position, Round):
            best = position.play(*solver.solve(position).line)
            assert best.tally().points == best.points, name


def test_a_match_goes_on():
    match = objects()["match"]
    assert match.after(samples.finished()).scores == (4, 32)
    assert match.deal(1).rules.target == 51


@pytest.mark.parametrize("name", RESULTS)
def test_results_say_what_they_said(name):
    now = json.loads(json.dumps(samples.described(objects()[name])))
    assert cut_to(now, RESULTS[name]) == RESULTS[name]


def test_results_work():
    stored = objects()
    solution, review = stored["solution"], stored["review"]
    assert solution.position == stored["round"]
    assert solution.moves == solver.solve(stored["round"]).moves
    assert tuple(step.play.card for step in solution.steps()) == solution.line
    assert review.position == samples.finished()
    assert review.value_before(review.plays[40]) == solution.value
    assert dataclasses.replace(stored["hint"], seed=2).moves == stored["hint"].moves


def test_errors_keep_their_classes_and_details():
    stored = load("more")["errors"]
    for name, fresh in samples.errors().items():
        error = stored[name]
        assert (type(error), str(error)) == (type(fresh), str(fresh))
        if isinstance(fresh, InputError):
            assert (error.code, error.field) == (fresh.code, fresh.field)
    assert isinstance(stored["WrongTypeError"], TypeError)
    for name in ("SearchInterrupted", "ArenaInterrupted"):
        assert type(objects()[name]) is getattr(solver, name)


def test_messages_are_still_translated():
    errors = load("more")["errors"]
    messages = [error for error in errors.values() if isinstance(error, InputError)]
    messages.append(errors["PlayerError"].args[0])
    fresh = samples.first_values() | samples.more_values()
    for name, value in objects().items():
        if not leaves_keys_open(fresh.get(name)):
            messages += getattr(value, "assumed", ())
    for message, turkish in zip(messages, in_turkish(messages), strict=True):
        assert turkish != message.localized()
    assert errors["PositionError"].localized().startswith("7♥ ")


def test_arrays_equal_fresh_ones():
    stored = load("more")["arrays"]
    for name, fresh in samples.array_results().items():
        assert type(stored[name]) is type(fresh)
        for old, new in zip(stored[name], fresh, strict=True):
            np.testing.assert_array_equal(old, new, strict=True)


def test_functions_and_classes_are_found():
    stored = load("more")["references"]
    assert cut_to(samples.references(), stored) == stored


def test_stop_flags_keep_their_state():
    lowered, raised = load("more")["flags"]
    assert (lowered.is_set(), raised.is_set()) == (False, True)
    lowered.set()
    with pytest.raises(solver.StoppedError):
        solver.solve(Round.deal(1), stop=lowered)


def test_the_openspiel_game_goes_on():
    pytest.importorskip("pyspiel")
    stored, fresh = load("openspiel"), samples.openspiel()
    assert stored["game"].rules == fresh["game"].rules
    assert stored["game"].new_initial_state().is_chance_node()
    for state in (stored["state"], fresh["state"]):
        while not state.is_terminal():
            state.apply_action(state.legal_actions()[0])
    assert stored["state"].round == fresh["state"].round
    assert stored["state"].history() == fresh["state"].history()


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="it holds bytecode of Python 3.11")
def test_a_bot_still_plays():
    bot = load("bot")
    assert isinstance(bot, solver.Bot)
    assert bot.function.__annotations__ == {"view": solver.BotView, "return": Card}
    assert bot(Round.deal(11)) == Card("JC")
    assert solver.arena(bot.uncompiled, "greedy", pairs=2, seed=1, threads=1).rounds == 4
