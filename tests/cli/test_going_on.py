"""Each command that the program prints to go on with is run, and must go on as it was left."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.cli.running import pisti
from tests.reviews.evenings import saved

pytestmark = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="bash")

QUICK = ("--iterations", 64, "--threads", 1, "--seed", 1)
OPENING = "5C\nKH\n7H JS 2D 9D\n"


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(ran):
    """The command's arguments, as a shell reads them."""
    command = re.search(": (pisti .*)", ran.err.splitlines()[-1])[1]
    script = f"pisti() {{ printf '%s\\0' \"$@\"; }}; {command}"
    words = subprocess.run(["bash", "-c", script], capture_output=True, check=True).stdout
    return words.decode().split("\0")[:-1]


def last_screen(ran):
    return re.split("(?m)^── ", ran.out)[-1]


def test_play_keeps_its_tutor_and_efforts():
    start = "pisti:hands=7HKC,8S3S,9D4D,5C4H/pile=7D/captured=20,23"
    command = printed(pisti("play", "z.json", "--from", start, "--tutor", "--no-review", *QUICK))
    assert {"--no-review", "--iterations", "--seed", "--threads"} < {*command}
    ran = pisti(*command, stdin="K\n")
    assert ("Careful" in ran.out, printed(ran)) == (True, command)


@pytest.mark.parametrize("name", ["./-y.json", "./-", "a b'$c*.json", "~", "iyi\xa0maç.json"])
def test_any_file_name_comes_back(name, tmp_path):
    ran = pisti("play", name, "--level", 1, "--seat", 1)
    assert last_screen(pisti(*printed(ran))) == last_screen(ran)
    assert len(list(tmp_path.iterdir())) == 1


def test_the_table_keeps_its_history_language_and_what_ifs(tmp_path):
    saved(tmp_path, "-old.json", rounds=1)
    flags = "--seat", 1, "--history=-old.json", "--no-read-plays", *QUICK
    lines = (
        OPENING
        + "holds right K Q\nlacks left 7\nout TD\nothers counter\n7H QC 3C 4C\nline\nplayers\n"
    )
    ran = pisti("table", *flags, stdin=lines, LANGUAGE="tr")
    assert "/holds=2:K/lacks=4:7/out=TD/others=counter/read-plays=false" in ran.out
    assert last_screen(pisti(*printed(ran), stdin="line\nplayers\n")) == last_screen(ran)


def test_the_table_keeps_the_history_of_a_line(tmp_path):
    position = "--hand", "7H JS 2D 9D", "--start", "5C", "--history", saved(tmp_path, rounds=1)
    line = pisti("hint", *position, "--line").out.strip()
    ran = pisti("table", line, *QUICK, stdin="line\n")
    assert "/history=" in last_screen(ran)
    assert last_screen(pisti(*printed(ran), stdin="line\n")) == last_screen(ran)


def test_the_table_keeps_a_list_of_unseen_cards_and_english_that_was_asked_for():
    flags = "--hand", "7H 2C", "--pile", "4C 7D", "--captured", "20,22", "--lang", "en", *QUICK
    ran = pisti("table", *flags, stdin="unseen 8S 7S 9D TD JC 4H\n", LANGUAGE="tr")
    assert last_screen(pisti(*printed(ran), LANGUAGE="tr")) == last_screen(ran)


def test_a_finished_match_is_reviewed_by_the_printed_command():
    start = "pisti:hands=7H,8S,9D,5C/pile=7D/captured=24,23"
    ran = pisti("play", "./-m.json", "--from", start, "--target", 1, "--tutor", *QUICK, stdin="7\n")
    assert (ran.status, ran.out.endswith("Match over> \n"), printed(ran)[0]) == (0, True, "review")
    assert pisti(*printed(ran), "--json").json["plays"]


def test_drills_go_on_in_the_same_file_with_the_one_that_was_left(tmp_path):
    flags = "--progress", "./-mine.json", "--seed", 2, "--deal", 3, "--no-teams"
    ran = pisti("drill", *flags, stdin="skip\nline\n")
    kept = json.loads((file := tmp_path / "-mine.json").read_text())
    missed, left = kept["drills"][0]["position"], re.findall("pisti:.*", ran.out)
    assert re.findall("pisti:.*", pisti(*printed(ran), stdin="line\n").out) == [missed]
    file.unlink()  # so that, like one that was answered rightly, it is not kept
    assert re.findall("pisti:.*", pisti(*printed(ran), stdin="line\n").out) == left
