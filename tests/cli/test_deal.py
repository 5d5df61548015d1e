import sys
from unittest import mock

import pytest

from pisti_fast import read_round
from solver.cli.program import run
from tests.cli.running import pisti


@pytest.mark.parametrize("cards_left", [0, 1, 17, 48])
def test_lines_are_positions_with_that_many_cards_left(cards_left):
    lines = pisti("deal", "--count", 3, "--cards-left", cards_left, "--seed", 1).lines
    assert [list(line) for line in lines] == [["id", "deck", "played"]] * 3
    assert [line["id"] for line in lines] == [1, 2, 3]
    assert {read_round(line).cards_left for line in lines} == {cards_left}


def test_a_seed_fixes_the_decks_and_the_player_the_plays():
    def deal(*flags):
        return pisti("deal", "--cards-left", 4, "--seed", 1, *flags).lines

    [counter], [random, other] = deal(), deal("--player", "random", "--count", 2)
    assert deal() == deal("--player", "counter") == [counter]
    assert counter["deck"] == random["deck"] != other["deck"]
    assert counter["played"] != random["played"]
    assert pisti("deal").json != pisti("deal").json


def test_house_rules_travel_with_the_position():
    dealt = pisti("deal", "--players", 2, "--cards-left", 6).out
    assert len(pisti("score", "-", "--json", stdin=dealt).json["hands"]) == 2


def test_a_terminal_is_shown_the_cards(capsys):
    with mock.patch.object(sys.stdout, "isatty", return_value=True):
        assert run(["deal", "--seed", "1", "--lang", "en"]) == 0
        assert "Seat 1 to move" in capsys.readouterr().out
        assert run(["deal", "--seed", "1", "--json"]) == 0
        assert capsys.readouterr().out.startswith('{"id": 1')


def test_the_search_options_choose_the_player_and_its_effort():
    def deal(*flags):
        return pisti("deal", "--cards-left", 20, "--seed", 1, *flags).json

    named = deal("--player", "textbook:5")
    assert deal("--player", "textbook", "--iterations", 5) == named != deal("--player", "flat:5")
    assert deal("--level", 1) == deal("--player", "level:1") != deal()
    assert deal("--iterations", 5) == deal()
