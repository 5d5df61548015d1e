"""Positions as a phone or a chat leaves them."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast import InputError, read_view
from pisti_fast._game.line import read_line, write_line
from tests.cli.running import pisti, timeless
from tests.habits.tables import history_with

LINE = "pisti:hand=7HJS2C9D/start=5C/played=8DxKS/holds=1:J/others=policy/jack-pisti=10"
MARKS = "\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2066\u2069\u00ad\ufeff"
HINT = ("hint", "--iterations", 50, "--seed", 1, "--threads", 1, "--json")
CHANGES = {
    "corrected": lambda line: line.replace("pisti", "pişti"),
    "decomposed": lambda line: line.replace("pisti", "Pis\u0327ti"),
    "capitals": lambda line: line.replace("pisti", "pişti").replace("i", "İ").upper(),
    "dotless": lambda line: line.replace("i", "ı"),
    "marked": lambda line: "\u200e" + line.replace("/", "/\u200b") + "\u200f",
    "slash": lambda line: line + "/",
    "link": lambda line: "<" + line.replace(":", "://", 1) + "/>.",
    "brackets": lambda line: f"[{line}]",
    "slashes encoded": lambda line: line.replace("/", "%2F"),
    "encoded twice": lambda line: quote(quote(line.replace("pisti", "pişti"), safe="")),
    "markdown": lambda line: "> **" + line.replace("-", "\\-") + "**",
    "typeset": lambda line: "«" + line.replace("-", "–").replace("x", "×").replace(":", "：") + "»",
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_changed_line_is_the_same_position_everywhere(change):
    line, expected = change(LINE), timeless(pisti(*HINT, LINE).json)
    assert read_view(line) == read_view(LINE)
    assert timeless(pisti(*HINT, line).json) == expected
    assert timeless(pisti(*HINT, "-", stdin=line + "\r\n").json) == expected
    assert timeless(pisti(*HINT, "--batch", "-", stdin=line).json) == expected


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_history_may_be_such_lines(change, tmp_path):
    rounds = history_with(["counter", "policy", "casual"], 2)
    (clean := tmp_path / "clean").write_text(json.dumps(rounds))
    lines = "\n".join(change(write_line(keys, str)) for keys in rounds)
    (pasted := tmp_path / "pasted").write_text(lines, "utf-8")
    answers = [timeless(pisti(*HINT, LINE, "--history", file).json) for file in (clean, pasted)]
    assert answers[0] == answers[1] != timeless(pisti(*HINT, LINE).json)


@given(st.lists(st.tuples(st.integers(0, len(LINE)), st.sampled_from(MARKS + " \xa0\n"))))
def test_marks_and_spaces_may_stand_anywhere(insertions):
    line = LINE
    for at, mark in insertions:
        line = line[:at] + mark + line[at:]
    assert read_line(line) == read_line(LINE)


@pytest.mark.parametrize("end", ["…", "...", "/...", "?"])
def test_a_line_that_was_cut_short_is_refused(end):
    with pytest.raises(InputError, match="Copy it again"):
        read_view("pisti:hand=7HJS2C9D/start=5C/played=8DKS" + end)


@pytest.mark.parametrize("mark", MARKS)
def test_marks_around_keys_and_values_do_no_harm(mark):
    keys = {"hand": "7H 10D", "top": "5", "seat": "2", "score": "12,30", "holds": "next: J"}
    keys |= {"teams": "yes", "others": "greedy"}
    marked = {f"{mark}{key}{mark}": f"{mark}{value}{mark}" for key, value in keys.items()}
    assert read_view(marked) == read_view(keys)
    for text in (
        "".join(f"{key}: {value}\n" for key, value in marked.items()),
        f"{mark}# a comment\n{mark}{json.dumps(keys)}{mark}",
    ):
        assert pisti("hint", "-", "--line", stdin=text).out == read_view(keys).to_line() + "\n"
    batch = pisti(
        *HINT, "--batch", "-", stdin=f"{mark}# note\n{mark}\n{mark}{json.dumps(keys)}{mark}"
    )
    assert timeless(batch.json) == timeless(pisti(*HINT, "-", stdin=json.dumps(keys)).json)
