"""The keys by which a player says what they know, and those that name a moment."""

import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from pisti_fast import InputError, Round, read_position, read_round, read_view
from pisti_fast._game.line import CARD_KEYS, read_line
from tests.cli.running import pisti, timeless
from tests.records.games import finished_game
from tests.strategies import games

OPENING = {"hand": "7H JS 2C 9D", "start": "5C"}
ENDING = {"hand": "7H 2C", "unseen": "8S 7S 9D TD JC 4H", "pile": "4C 7D"}


@pytest.mark.parametrize(
    "holds",
    [
        {"2": "J 7D", "4": "K"},
        {2: ["J", "7D"], "previous": ["K"]},
        {"Right": "vale, karo 7", "sol": "papaz"},
        "2: J 7D; 4: K",
        "next:J,7:D previous=K",
        "sağ J 7D / left K",
        ["2: J 7D", "4: K"],
        "2: J\n2: 7D\n4: K",
    ],
)
def test_seats_and_cards_as_people_write_them(holds):
    keys = read_view(OPENING | {"holds": holds}).to_position()
    assert keys["holds"] == {"2": ["J", "7D"], "4": ["K"]}


@pytest.mark.parametrize(
    ("keys", "field"),
    [
        (OPENING | {"holds": "1: J"}, "holds"),
        (OPENING | {"holds": "J"}, "holds"),
        (OPENING | {"holds": "J 7D"}, "holds"),
        (OPENING | {"holds": 7}, "holds"),
        (OPENING | {"lacks": {"partner": "J"}, "players": 2}, "lacks"),
        (OPENING | {"lacks": {"2": "?"}}, "lacks"),
        (OPENING | {"lacks": ["all: A A A A A A A A A A"] * 9}, None),
        (OPENING | {"others": "expert"}, "others"),
        (OPENING | {"read_plays": "perhaps"}, "read_plays"),
        (OPENING | {"unseen": "8S"}, "unseen"),
        (OPENING | {"round": 2}, "round"),
        (OPENING | {"play": 2}, "play"),
        (ENDING | {"seen": "KC"}, "unseen"),
        (ENDING | {"unseen": "7H 8S"}, "unseen"),
        ({"hand": "7H 2C", "top": "7D", "unseen": "8S"}, "unseen"),
    ],
)
def test_what_cannot_be_read_names_its_key(keys, field):
    with pytest.raises(InputError) as caught:
        read_view(keys)
    assert caught.value.field == field


@given(games())
def test_unseen_says_what_seen_does(game):
    by_seen = read_view(game.memory())
    keys = {k: v for k, v in game.memory().items() if k != "seen"}
    assert read_view(keys | {"unseen": [str(card) for card in by_seen.unseen]}) == by_seen


def test_unseen_alone_tells_the_moment():
    whole = read_view(ENDING | {"captured": "20,22"})
    top = read_view(ENDING | {"pile": None, "top": "7D", "captured": "20,22"})
    assert "seat" in read_view(ENDING)._left_open  # or three of the six lie face down
    assert (whole.ply, top.ply, solver.analyse(whole).layouts) == (40, 40, 90)
    assert solver.analyse(top, others="greedy").beliefs[3] == pytest.approx(
        solver.analyse(whole).beliefs[3]
    )


def test_arguments_flags_and_lines_of_a_file_are_the_keys(tmp_path):
    known = {
        "holds": "2: J",
        "lacks": "3: 7",
        "out": "TD",
        "others": "counter",
        "read_plays": False,
    }
    keys, effort = (
        OPENING | {"played": "8D 3C 4C KD", "hand": "7H JS 2C"},
        {"iterations": 99, "seed": 1},
    )
    view = read_view(keys | known)
    expected = timeless(solver.hint(view, threads=1, **effort).to_json())
    assert (
        timeless(solver.hint(read_view(keys), threads=1, **effort, **known).to_json()) == expected
    )
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in (keys | known | effort).items()]
    assert timeless(pisti("hint", *flags, "--threads=1", "--json").json) == expected
    text = "".join(f"{key}: {value}\n" for key, value in (keys | known | effort).items())
    assert timeless(pisti("hint", "-", "--threads=1", "--json", stdin=text).json) == expected
    assert read_view(view.to_position()) == pickle.loads(pickle.dumps(view)) == view


def test_a_key_that_has_no_effect_is_named():
    flags = ("--hand", "7H JS 2C 9D", "--start", "5C", "--holds", "2: J", "--others", "greedy")
    assumed = " ".join(pisti("hint", *flags, "--player", "counter", "--json").json["assumed"])
    assert "holds was not used" in assumed
    assert "others was not used" in assumed


@given(games(min_plays=1, max_plays=48), st.data())
def test_any_play_of_a_round_is_a_position(game, data):
    play = data.draw(st.integers(1, len(game.played)))
    then = read_round(game.position()).rewind(play - 1)
    assert read_round(game.position() | {"play": play}) == then
    if game.is_over:
        seen = {"start": game.start, "played": game.played, "play": play} | game.house_rules
        assert {*read_view(seen).hand} == {*then.hand}
    elif then.seat == game.seat + 1:
        view, true = read_view(game.record() | {"play": play}), then.view()
        assert ({*view.hand}, view.unseen, view.pile) == ({*true.hand}, true.unseen, true.pile)
    else:
        with pytest.raises(InputError, match="has only what seat"):
            read_view(game.record() | {"play": play})


def facts(position):
    cards = sorted(position.hand), position.pile, position.points, position.captured
    return position.ply, position.score, position.rules, cards


@given(games(max_plays=48), st.sampled_from([None, [30, 120, 7, 9]]))
def test_a_line_reads_back_and_shows_only_what_its_seat_may_see(game, score):
    score = score and score[: game.sides]
    round = read_round(game.position() | {"score": score})
    assert facts(read_position(round.to_line())) == facts(round)
    for view in [] if game.is_over else [round.view(), read_view(game.memory())]:
        line, again = view.to_line(), read_position(view.to_line())
        assert (facts(again), again.unseen) == (facts(view), view.unseen)
        assert len(line) < 230 + 15 * game.sides
        assert not {*line} & {*" ?*_;&|$`'\"<>~#"}
        named = {
            c for k, v in read_line(line).items() if k in CARD_KEYS and k != "unseen" for c in v
        }
        assert not named & {str(card) for card in view.unseen}


def test_a_line_keeps_ranks_alone_and_what_ifs():
    keys = {"hand": "7 JS 2C 10", "start": "5", "played": "? K", "lacks": "all: J 7D", "out": "Q"}
    view = read_view(keys | {"read_plays": False, "jack_pisti": 10})
    assert view.to_line() == (
        "pisti:hand=7JS2CT/start=5/played=xK/lacks=4:J7D,1:J7D,2:J7D/out=Q/read-plays=false/jack-pisti=10"
    )
    assert read_view(f" `{view.to_line()[:30]}\n{view.to_line()[30:]}`.") == view


@pytest.mark.parametrize("line", ["pisti:", "pisti:hand=7Z", "pisti:hand", "pisti:hand=7H/hand=8H"])
def test_a_damaged_line_is_refused(line):
    ran = pisti("hint", line)
    assert (ran.status, ran.out) == (2, "")


def test_every_command_reads_a_line():
    round = solver.play_out(Round.deal(3), "counter", 7)
    keys = json.dumps(round.to_position())
    seen, open_cards = (
        pisti(name, "-", "--line", stdin=keys).out.strip() for name in ("analyse", "solve")
    )
    assert (seen, open_cards) == (round.view().to_line(), round.to_line())
    assert pisti("solve", open_cards, "--json").json["value"] == solver.solve(round).value
    assert pisti("score", "-", "--json", stdin=open_cards).json["seat"] == round.seat
    for name in ("hint", "analyze", "solve"):
        assert pisti(name, seen, "--json", "--seed", 1).json["seat"] == round.seat
        assert pisti(name, "--batch", "-", stdin=seen).lines[0]["seat"] == round.seat
    assert seen in pisti("table", seen, "--iterations", 10, stdin="line\n").out.replace(
        "/score=0,0", ""
    )
    over = read_round(finished_game(1).position()).to_line()
    assert len(pisti("review", over, "--iterations", 10, "--json").json["plays"]) == 48
