import pytest

from pisti_fast import InputError
from pisti_fast._records.corrections import (
    corrected,
    latest_mention,
    numbered_play,
    without_last_entry,
)
from pisti_fast._records.format import read_named
from pisti_fast._records.saved import TableMatch
from tests.records.games import Answers, after, begun, finished_game, recorded


def fixed(round, wrong, right, *answers):
    mention = latest_mention(round, *read_named(None, wrong))
    return corrected(round, mention, read_named(None, right), Answers(*answers))


@pytest.mark.parametrize(
    ("wrong", "right", "played"),
    [
        ("4C", "3D", "3C 3D 6C 7H 8C"),
        ("4", "Q", "3C Q 6C 7H 8C"),
        ("7H", "9D", "3C 4C 6C 9D 8C"),
        ("8C", "QC 8C", "3C 4C 6C 7H QC 8C"),
        ("8C", "", "3C 4C 6C 7H"),
    ],
)
def test_a_corrected_record_is_the_one_that_should_have_been_typed(wrong, right, played):
    assert fixed(after(begun(), "3C 4C 6C 7H 8C"), wrong, right) == after(begun(), played)


def test_a_card_of_the_hand_is_corrected_where_it_was_played_too():
    round = fixed(after(begun(), "3C 4C 6C 7H"), "7H", "8H")
    assert round == after(begun("8H JS 2D 9D"), "3C 4C 6C 8H")


def test_the_start_and_the_bottom_card_can_be_corrected():
    assert fixed(fixed(begun(), "5C", "6C"), "KH", "?") == begun(start="6C", bottom="?")


def test_two_plays_are_swapped_only_on_request():
    round = after(begun(), "3C 4C 6C")
    assert fixed(round, "3C", "6C", True) == after(begun(), "6C 4C 3C")
    with pytest.raises(InputError, match="6C was already played"):
        fixed(round, "3C", "6C", False)


def test_a_missed_card_can_be_named_later():
    round = after(begun(), "? 4C", Answers(False, False))
    assert fixed(round, "?", "10", True) == after(begun(), "TD 4C")


def test_a_play_is_found_by_its_number():
    round = after(begun(), "8 3C 8")
    assert corrected(round, numbered_play(round, 1), read_named(None, "Q"), Answers()) == after(
        begun(), "Q 3C 8"
    )
    with pytest.raises(InputError, match="#4 is not in the record"):
        numbered_play(round, 4)


def test_undo_reaches_back_into_the_round_before():
    round = recorded(finished_game(1), 2)
    match = TableMatch((round,)).advanced()
    assert len(match.rounds) == 2
    match, last = without_last_entry(match)
    assert (len(match.rounds), last, match.current.points) == (1, round.entries[-1], None)
