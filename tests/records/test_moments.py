"""--round and --play, on saved matches."""

import json

import pytest

from pisti_fast import Round, Rules, read_round
from pisti_fast._records.entries import Played
from pisti_fast._records.format import match_text
from pisti_fast._records.moments import moment_of
from pisti_fast._records.saved import RealRound, TableMatch
from tests.cli.running import pisti
from tests.records.games import finished_game, recorded

FIRST, SECOND = finished_game(1), finished_game(2)


@pytest.fixture
def match():
    """A whole round in seat 2, and then one in seat 1, of which the eighth play was missed."""
    first, entries = recorded(FIRST, 2), list(recorded(SECOND, 1).entries)
    plays = [at for at, entry in enumerate(entries) if isinstance(entry, Played)]
    entries[plays[7]] = Played(None)
    return TableMatch((first, RealRound(Rules(), 1, first.points, tuple(entries[: plays[12]]))))


def test_a_whole_round_gives_any_seats_turn_with_every_card(match):
    moment, true = moment_of(match, 1, 39), read_round(FIRST.position()).rewind(38)
    assert isinstance(moment, Round)
    assert [{*hand} for hand in moment.hands] == [{*hand} for hand in true.hands]


def test_a_round_with_gaps_gives_the_users_turns_with_the_score_and_the_history(match):
    now, earlier = moment_of(match, None, None), moment_of(match, 2, 5)
    assert (now.ply, now.played[7], earlier.ply, len(earlier.hand)) == (12, None, 4, 3)
    assert (earlier.score, len(earlier._history)) == (match.rounds[0].points, 1)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--round", 1), "Round 1 is over"),
        (("--round", 3), "from 1 to 2"),
        (("--round", 1, "--play", 49), "from 1 to 48"),
        (("--play", 2), "only what seat 1 saw"),
        (("--play", 17), "does not hold the position"),
        (("--hand", "7H"), "does not go with a saved match"),
    ],
)
def test_a_moment_that_is_not_there_is_refused(match, flags, complaint):
    ran = pisti("analyse", "-", *flags, stdin=match_text(match))
    assert ran.status == 2
    assert complaint in ran.err


def test_the_commands_take_a_moment(match):
    def ask(command, *flags):
        return pisti(
            command, "-", "--round", 1, "--play", 42, "--json", *flags, stdin=match_text(match)
        ).json

    rank = FIRST.played[42][0]
    assert ask("hint", "--iterations", 50, "--holds", f"next: {rank}")["beliefs"]["3"][rank] == 1
    assert (ask("analyse")["exact"], ask("solve")["seat"]) == (True, 2)
    assert "line" in ask("solve")
    assert "layouts" in ask("solve", "--holds", f"next: {rank}")


def test_a_saved_match_is_no_line_of_a_batch(match):
    line = json.dumps(json.loads(match_text(match)))
    assert "This is a saved match" in pisti("hint", "--batch", "-", stdin=line).lines[0]["error"]
