"""A program that knows only docs/dialogues.md, at the other end of real pipes."""

import json
import re
from contextlib import contextmanager
from itertools import count

import pytest

from tests.cli.running import ROOT, pisti, start, timeless
from tests.dialogues.talking import without_aid
from tests.records.games import entries, finished_game

QUICK = ("--iterations", 32, "--threads", 1, "--seed", 1)
ENDING = "pisti:hand=7H2C/unseen=8S7S9DTDJC4H/pile=4C7D/captured=20,22"
ENGLISH = re.compile(r"\b(the|is|of|and|to|not|your|card|round)\b", re.IGNORECASE)

both_languages = pytest.mark.parametrize("language", ["en", "tr"])


def documented(heading):
    page = (ROOT / "docs/dialogues.md").read_text("utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", section, re.M))))


KINDS, TYPES = documented("Questions"), documented("Events")


class Client:
    def __init__(self, process, language):
        self.process, self.language, self.events = process, language, []
        self._read()

    def send(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()
        return self._read()

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def _read(self):
        reply = json.loads(self.process.stdout.readline())
        self.events += reply["events"]
        self.question = reply["question"]
        assert {event["type"] for event in reply["events"]} <= TYPES
        assert self.question is None or self.question["kind"] in KINDS
        for said in (*reply["events"], self.question or {}) if self.language == "tr" else ():
            assert not ENGLISH.search(f"{said.get('text')} {said.get('reason')}"), said
        return reply["events"]


@contextmanager
def client(*args, language="en"):
    with start(*args, "--json", "--lang", language) as process:
        yield Client(process, language)
        assert (process.communicate()[0], process.returncode) == (b"", 0)


@both_languages
def test_a_whole_match_is_played(language, tmp_path):
    file, flags, lines = tmp_path / "match.json", ("--level", 1, "--target", 31, *QUICK), []
    with client("play", file, *flags, language=language) as play:
        (refused,) = play.send("7z")
        assert (refused["code"], refused["error"][:18]) == ("bad_card", '"7z" is not a card')
        assert play.send("hint")[0]["best"] in play.question["options"]
        while play.question["kind"] != "match_over":
            if play.question["kind"] == "card":
                assert play.question["options"] == play.all("board")[-1]["hand"]
            play.send(line := play.question["options"][0])
            lines += [line] * bool(line)
        assert play.all("score")[-1]["winner"] in (1, 2)
        play.send("undo")
        assert play.question["options"] == lines[-1:]
        play.send(lines[-1])
        play.send("")
        play.send("quit")
        assert play.question is None
    assert len(play.all("refusal")) == 1
    assert pisti("score", file, "--json").json["points"] == play.all("score")[-1]["score"]

    rounds = range(1, len(json.loads(file.read_text())["rounds"]) + 1)
    assert [review["round"] for review in play.all("review")] == [*rounds]
    alone = pisti("review", file, "--round", 1, "--mine", "--json", "--lang", language, *QUICK).json
    assert [{"round": 1} | each for each in play.all("review")[0]["plays"]] == alone["plays"]
    pisti("play", plain := tmp_path / "plain.json", *flags, stdin="\n".join(lines))
    assert json.loads(plain.read_text()) == without_aid(json.loads(file.read_text()))


@both_languages
def test_a_table_is_followed(language):
    with client("table", "--target", 21, *QUICK, language=language) as table:
        assert (table.question["key"], table.question["options"]) == ("seat", [*"1234"])
        table.send(2)
        for number in count():
            game, seat = finished_game(number), table.all("round")[-1]["your_seat"]
            for key, cards in entries(game, seat):
                assert table.question["key"] == key
                if table.question.get("seat") == seat:
                    assert table.events[-1]["best"] in table.question["options"]
                assert key != "played" or cards[0] in table.question["options"]
                table.send(" ".join(cards))
            assert table.all("tally")[-1]["points"] == game.points()
            if table.question["kind"] == "match_over":
                break
        assert table.send("undo")[0] == {"type": "taken_back", "entry": {"played": game.played[-1]}}
    assert not table.all("refusal")


@both_languages
def test_drills_are_done(language, tmp_path):
    file = tmp_path / "drills.json"
    with client("drill", "--count", 2, "--seed", 1, "--progress", file, language=language) as drill:
        drill.send("skip")
        missed = drill.all("hint")[0]["best"]
        while drill.question:
            is_repeat = drill.question["kind"] == "card" and drill.all("drill")[-1]["repeat"]
            drill.send(missed if is_repeat and missed else drill.question["options"][0])
            missed = None if is_repeat else missed
    answers, kept = drill.all("answer"), json.loads(file.read_text())
    assert (answers[0]["card"], answers[2]["right"]) == (None, True)
    assert (kept["asked"], kept["right"]) == (len(answers), sum(a["right"] for a in answers))
    assert drill.all("result")[0]["asked"] == 2


@pytest.mark.parametrize(("command", "kind"), [("analyse", "analysis"), ("solve", "solution")])
def test_an_ending_is_explored_with_the_fields_of_its_command(command, kind):
    with client(command, ENDING, "--explore", "--seed", 1) as explore:
        while explore.question:
            explore.send(explore.question["options"][0])
    first = timeless(explore.all(kind)[0])
    del first["type"], first["position"]
    assert first == timeless(pisti(command, ENDING, "--seed", 1, "--json").json)
    assert (len(explore.all("margin")), explore.all("refusal")) == (1, [])


def test_a_hint_and_its_reasons_have_the_fields_of_pisti_hint():
    flags = "--level", 1, "--seat", 4, "--json", *QUICK
    replies = pisti("play", *flags, stdin="line\nhint\nwhy\n").lines
    line, hint, why = (reply["events"][0] for reply in replies[1:])
    alone = timeless(pisti("hint", line["line"], "--why", "--json", *QUICK).json)
    assert timeless(why) == {"type": "why"} | alone
    assert hint | {"type": "why", "clues": why["clues"]} == why


@pytest.mark.parametrize("line", [b"# note", b"\xff\0", b"7" * 200_000], ids=len)
def test_every_line_gets_one_reply(line):
    ran = pisti("play", "--level", 1, "--json", stdin=b"show\n" + line + b"\nshow\n")
    assert [reply["events"][-1]["type"] for reply in ran.lines[1:]] == ["board", "refusal", "board"]


def test_the_locale_alone_leaves_the_json_english():
    ran = pisti("play", "--level", 1, "--json", LANGUAGE="tr")
    assert (ran.json["question"]["text"], "Kaydedildi" in ran.err) == ("Your card", True)
