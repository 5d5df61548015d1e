import json
import re

import pytest
from babel.messages.catalog import Catalog

from pisti_fast._base.language import _, ngettext, set_language
from pisti_fast._records.format import read_named
from solver._service.dialogues.play import PlayDialogue
from solver._service.dialogues.table import TableDialogue
from solver._service.dialogues.words import split_command
from solver.cli import COMMANDS
from tests.catalogue import faults, marked, marked_in, translations
from tests.cli.running import pisti

ENGLISH = re.compile(r"\b(the|is|of|and|to|not|card|cards|seat|round)\b(?![-_])", re.IGNORECASE)
NAMES = re.compile(r"--[a-z-]+|\b\w+_\w+|.*pisti .*")  # flags, keys and examples stay as they are
HINT = ("hint", "--hand", "7H JS 2C 9D", "--top", "5C", "--iterations", 200, "--seed", 1)


@pytest.fixture
def turkish():
    set_language("tr")
    yield
    set_language("en")


def assert_turkish(text):
    assert re.search("[çğışöüİ]", text)
    assert not ENGLISH.search(NAMES.sub("", text)), text
    prose = [line for line in text.splitlines() if not re.search("pisti[ :]", line)]  # to be copied
    assert max(len(line.rstrip()) for line in prose) <= 80


def test_every_marked_text_is_translated_with_its_fields():
    assert list(faults(marked(), translations())) == [], "see: python -m tests.catalogue"


def test_a_gap_in_a_catalogue_is_found():
    source = '_("a"); N_("b {x}"); Message("c", y=ngettext("one", "{n} of", 2)); other("d")'
    catalogue = Catalog("tr")
    for text, translation in (("a", ""), ("b {x}", "b {y}"), ("c", "c"), ("old", "eski")):
        catalogue.add(text, translation)
    found = faults(dict.fromkeys(marked_in(source), "x.py"), catalogue)
    assert [re.split("[,:]", fault)[0] for fault in found] == [
        *("missing", "fields differ", "missing", "no longer used")
    ]


@pytest.mark.usefixtures("turkish")
def test_the_build_has_compiled_the_whole_catalogue():
    for entry in filter(lambda entry: entry.id, translations()):
        if entry.pluralizable:
            assert (ngettext(*entry.id, 1), ngettext(*entry.id, 2)) == tuple(entry.string)
        else:
            assert _(entry.id) == entry.string, "rebuild: make build"


@pytest.mark.usefixtures("turkish")
def test_the_commands_that_help_lists_are_understood():
    for typed, _meaning in (*TableDialogue.HELP, *PlayDialogue.HELP):
        command = split_command(typed.split(",")[0])[0]
        assert split_command(_(typed).split(",")[0])[0] == command
        if command is None:
            assert len(read_named(None, _(typed))) == len(read_named(None, typed))


@pytest.mark.parametrize("command", [(), *zip(COMMANDS)])
def test_help_is_in_turkish(command):
    assert_turkish(pisti(*command, "--help", "--lang", "tr").out)


@pytest.mark.parametrize(
    "args",
    [
        ("hitn",),
        ("hint", "--hnad", "7H"),
        ("hint", "--hand"),
        ("hint", "--json=1"),
        ("hint", "--hand", "7H 7H"),
        ("hint", "--hand", "kario 7"),
        ("hint", "--hand", "7H", "--level", "9"),
        ("arena", "counter"),
        ("score", "missing.json"),
    ],
)
def test_errors_are_in_turkish(args):
    ran = pisti(*args, "--lang", "tr")
    assert (ran.status, ran.err[:6]) == (2, "Hata: ")
    assert not ENGLISH.search(NAMES.sub("", ran.err))


def test_the_locale_chooses_the_language():
    assert_turkish(pisti(*HINT, LANGUAGE="", LC_ALL="", LC_MESSAGES="", LANG="tr_TR.UTF-8").out)


def test_json_does_not_change_with_the_language():
    batch = '{"hand": "7H 7H"}\n{"hand": "7H JS", "top": "5C"}\n'
    flags = ("hint", "--batch", "-", "--player", "counter", "--seed", 1, "--lang")
    answers = [pisti(*flags, language, stdin=batch).lines for language in ("en", "tr")]
    english, turkish = ([line | {"seconds": 0} for line in lines] for lines in answers)
    assert english == turkish
    assert english[0]["error"]
    assert english[1]["assumed"]


def test_a_round_is_played_in_turkish(tmp_path):
    file = tmp_path / "maç.json"
    flags = ("play", file, "--lang", "tr", "--seat", 1, "--seed", 2, "--level", 1, "--target", 1)
    pisti(*flags)
    deck = json.loads(file.read_text())["rounds"][0]["deck"]
    lines = ["yardım", "ipucu", *deck[4:8], *deck[20:24], *deck[36:40]]
    ran = pisti(*flags, "--iterations", 64, stdin="\n".join(lines))
    assert re.search("Maçı .* kazand", ran.out)
    assert_turkish(ran.out)
