import json
import re

import pytest

from tests.cli.positions import vectors
from tests.cli.running import json_lines, pisti

FINISHED = vectors("rounds")[0]


def test_every_known_round_is_scored():
    known = vectors("rounds")
    ran = pisti("score", "--batch", "-", stdin=json_lines(line["position"] for line in known))
    assert [(a["points"], a["cards"], a["over"]) for a in ran.lines] == [
        (line["points"], line["cards"], True) for line in known
    ]


def test_the_items_on_screen_add_up_to_the_total():
    for known in vectors("rounds")[:12]:
        screen = pisti("score", "-", stdin=json.dumps(known["position"])).out
        rows = re.findall(r"  +(\d+|-) +(\d+|-)$", screen, re.MULTILINE)
        *items, total = ([0 if cell == "-" else int(cell) for cell in row] for row in rows)
        assert [sum(column) for column in zip(*items, strict=True)] == total == known["points"]


def test_an_app_can_use_it_as_its_referee():
    deck = FINISHED["position"]["deck"]
    played, answer = [], pisti("score", "--deck", deck, "--json").json
    assert (answer["last_play"], len(answer["pile"])) == (None, 4)
    turned_jacks = re.match("(J. )*", deck)[0].count("J")
    assert answer["face_down"] == 3 - turned_jacks
    while not answer["over"]:
        seat, pile = answer["seat"], answer["pile"]
        played.append(answer["hands"][seat - 1][0])
        answer = pisti("score", "--deck", deck, "--played", " ".join(played), "--json").json
        last = answer["last_play"]
        assert (last["seat"], last["card"]) == (seat, played[-1])
        assert last["captured"] in ([], [*pile, played[-1]])
    assert (len(played), sum(answer["cards"])) == (48, 52)


def test_a_match_score_is_carried_on():
    position = json.dumps(FINISHED["position"])
    first, second = FINISHED["points"]
    match = pisti("score", "-", "--score", "100,150", "--json", stdin=position).json["match"]
    assert match == {"score": [100 + first, 150 + second], "winner": 2}
    assert "Seats 2 and 4." in pisti("score", "-", "--score", "100,150", stdin=position).out


@pytest.mark.parametrize(
    ("card", "pile", "flags", "said"),
    [
        ("7H", "7D", (), ["--last-card-pisti"]),
        ("7H", "7D", ("--last-card-pisti",), []),
        ("7H", "4C 7D", (), []),
        ("7H", "7D", ("--last-card-pisti", "--captured", "24,26"), ["26 cards each"]),
        ("JH", "7D", (), ["only on a lone jack"]),
        ("JH", "JD", ("--last-card-pisti", "--jack-pisti", "0"), ["--jack-pisti 0"]),
    ],
)
def test_points_that_some_would_count_are_explained(card, pile, flags, said):
    reasons = ["--last-card-pisti", "26 cards each", "only on a lone jack", "--jack-pisti 0"]
    position = ("--hands", f"- / - / - / {card}", "--pile", pile, *flags)
    for screen in (pisti("score", *position, "--played", card).out, pisti("solve", *position).out):
        assert [reason for reason in reasons if reason in screen] == said
