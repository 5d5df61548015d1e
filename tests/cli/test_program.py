"""What all commands share: help, language, errors, encodings and start-up."""

import os
import subprocess
import sys

import pytest

from solver._runtime.version import VERSION
from solver._texts.figures import percent, signed
from solver.cli.language import chosen_language
from solver.cli.program import COMMANDS
from tests.cli.positions import ENDGAME, OPENING
from tests.cli.running import PLAIN_TERMINAL, PROGRAM, pisti, start

ESCAPES = "\x1b[2J[red]x\x9b"


def test_version_and_bare_help():
    assert pisti("--version") == (0, f"pisti {VERSION}\n", "")
    assert pisti() == pisti("--help")
    assert all(f"\n  {name} " in pisti().out for name in COMMANDS)


@pytest.mark.parametrize("language", ["en", "tr"])
@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_any_terminal(name, language):
    ran = pisti(name, "--help", "--lang", language, encoding="ascii")
    assert (ran.status, ran.err) == (0, "")
    assert f"pisti {name}" in ran.out
    assert max(map(len, ran.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("args", "env", "language"),
    [
        ([], {}, "en"),
        ([], {"LANG": "tr_TR.UTF-8"}, "tr"),
        ([], {"LANG": "tr_TR.UTF-8", "LC_ALL": "C"}, "en"),
        ([], {"LANGUAGE": "de:tr:en"}, "tr"),
        (["hint", "--lang", "en"], {"LANG": "tr_TR"}, "en"),
        (["--lang=TR", "hint"], {}, "tr"),
    ],
)
def test_the_flag_or_the_locale_chooses_the_language(args, env, language, monkeypatch):
    monkeypatch.setattr(os, "environ", env)
    assert chosen_language(args) == language


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (("hnt",), "The nearest is hint."),
        (("hint",), "No position was given."),
        (("hint", "--hnad", "7H"), "The nearest is --hand."),
        (("hint", "--jack_pisti", 10), "The nearest is --jack-pisti."),
        (("hint", "--table", "5C"), '"--table" is not known here.'),
        (("solve", "--time", 1), '"--time" is not known here.'),
        (("deal", "--time", 1, "--iterations", 5), "not both"),
        (("deal", "--level", 1, "--player", "flat"), "not both"),
        (("hint", "--hand"), "--hand needs a value."),
        (("hint", "--json=1"), "--json takes no value."),
        (("hint", "--hand", "7H", "JS", "2C"), "in quotes"),
        (("hint", "--hand", "7H", "JS"), "in quotes"),
        (("hint", "--hand", "7H 7H"), "7♥"),
        (("hint", "--hand", "7H", "--bottom", "JD"), "jack"),
        (("hint", *OPENING, "--threads", 10**6), "from 1 to 256"),
        (("hint", *OPENING, "--iterations", 10**18), "iterations"),
        (("hint", *OPENING, "--time", "nan"), "time must be"),
        (("hint", *OPENING, "--time", "1e9"), "at most 86400"),
        (("hint", *OPENING, "--time", "soon"), "not a number"),
        (("hint", *OPENING, "--lang", "de"), "en, tr"),
        (("hint", *OPENING, "--resume"), "--resume needs --batch."),
        (("solve", "--batch", "-", "--resume"), "--resume needs --output."),
        (("solve", "a", "--batch", "b"), "not both"),
        (("solve", "absent.json"), "no such file"),
        (("solve", "."), "Cannot open"),
        (("solve", "-"), "empty"),
        (("solve", *OPENING), "last deal"),
        (("solve", *ENDGAME, "--players", 5), "players must be"),
        (("score", *OPENING), "every card's place"),
        (("deal", "--cards-left", 49), "from 0 to 48"),
    ],
)
def test_bad_input_gets_a_plain_message(args, complaint):
    ran = pisti(*args)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith("Error: ")
    assert complaint in ran.err
    assert ran.err.count("\n") <= 2


@pytest.mark.parametrize(
    "args",
    [
        (ESCAPES,),
        ("solve", ESCAPES),
        ("solve", "--batch", ESCAPES),
        ("solve", "--batch", "-", "--output", f"absent/{ESCAPES}"),
        ("hint", "--hand", "7H", "--seed", ESCAPES),
        ("hint", "--hand", "7H", "--player", ESCAPES),
    ],
)
def test_a_users_text_is_printed_as_text(args):
    err = pisti(*args).err
    assert r"\x1b[2J[red]x\x9b" in err
    assert err.replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp1254", "cp437"])
def test_a_terminal_without_suits_gets_letters(encoding):
    screen = pisti("solve", *ENDGAME, encoding=encoding).out
    assert "9D 10D" in screen
    assert "?" not in screen
    assert ("Pişti" if encoding == "cp1254" else "Pisti") in pisti(encoding=encoding).out


def test_figures_do_not_overstate():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [signed(value, 1) for value in (-0.01, 1.26, -3)] == ["0.0", "+1.3", "-3.0"]


@pytest.mark.parametrize("args", [("hint", *OPENING, "--iterations", "50"), ("solve", *ENDGAME)])
def test_nothing_heavy_is_imported_on_the_way_to_an_answer(args):
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], *args, "--json"]
    ran = subprocess.run(command, env=os.environ | PLAIN_TERMINAL, capture_output=True, check=True)
    imported = {line.split(b"|")[-1].strip().decode() for line in ran.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "numba", "rich", "dask", "distributed", "prompt_toolkit"}
    assert not imported & {"filelock", "fractions", "jinja2", "waitress"}
    assert ("solver._exact.values" in imported) == ("solve" in args)


@pytest.mark.parametrize(
    ("words", "offered"), [("pisti hi", b"hint"), ("pisti solve --val", b"--value-only")]
)
def test_shell_completion(words, offered):
    env = {"_PISTI_COMPLETE": "bash_complete", "COMP_WORDS": words}
    with start(env=env | {"COMP_CWORD": str(words.count(" "))}) as shell:
        assert shell.communicate()[0].split() == [b"plain," + offered]
