import json
import pickle
import sys

import numpy as np
import pytest

import solver
from pisti_fast import Round, View
from tests.released import samples, samples_0_2
from tests.released.common import STORED_2, cut_to
from tests.released.samples_0_2 import described
from tests.released.test_pickles import check_whole, members

HELD = json.loads((STORED_2 / "objects.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def stored():
    return pickle.loads((STORED_2 / "objects.pickle").read_bytes())


@pytest.mark.parametrize("name", HELD)
def test_an_object_holds_what_it_held_and_pickles_again(stored, name):
    value = (stored["values"] | stored["results"])[name]
    for copy in (value, pickle.loads(pickle.dumps(value))):
        check_whole(copy)
        assert cut_to(json.loads(json.dumps(described(copy))), HELD[name]) == HELD[name]
    if hasattr(value, "to_json"):
        assert json.dumps(value.to_json()) == json.dumps(copy.to_json())
    if not isinstance(value, BaseException):
        assert {copy} == {value}


def test_values_have_the_members_of_fresh_ones(stored):
    for name, fresh in samples_0_2.values().items():
        value, unworded = stored["values"][name], {"assumed": ()}
        assert type(value) is type(fresh)
        assert members(value) | unworded == members(fresh) | unworded, name


def test_history_and_what_ifs_still_steer_a_search(stored):
    search = {"iterations": 100, "threads": 1, "seed": 1}
    for name, fresh in samples_0_2.values().items():
        if isinstance(fresh, Round | View) and fresh.cards_left:
            now = solver.hint(stored["values"][name], **search)
            assert now.moves == solver.hint(fresh, **search).moves, name


def test_errors_keep_their_classes_and_details(stored):
    for name, fresh in samples_0_2.errors().items():
        error = stored["errors"][name]
        assert (type(error), error.code, error.field) == (type(fresh), fresh.code, fresh.field)
        assert str(error)


def test_arrays_functions_and_classes_are_found(stored):
    for old, new in zip(stored["scores"], samples_0_2.array_results(), strict=True):
        np.testing.assert_array_equal(old, new, strict=True)
    assert cut_to(samples.references(), stored["references"]) == stored["references"]


def test_the_openspiel_game_of_three_goes_on():
    pytest.importorskip("pyspiel")
    state = pickle.loads((STORED_2 / "openspiel.pickle").read_bytes())
    assert state.get_game().rules == samples_0_2.THREE
    assert state.round == Round.deal(11, rules=samples_0_2.THREE)
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert len(state.returns()) == 3


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="it holds bytecode of Python 3.11")
def test_a_bot_still_plays():
    bot = pickle.loads((STORED_2 / "bot.pickle").read_bytes())
    assert isinstance(bot, solver.Bot)
    assert str(bot(Round.deal(11))) == "JC"
