import json
import re
import threading
from contextlib import closing
from functools import partial

import pytest
from babel.messages.catalog import Catalog

from pisti_fast._base.language import _, ngettext, using_language
from pisti_fast._records.format import read_named
from solver._dialogues.help import PLAY_HELP, TABLE_HELP
from solver._dialogues.words import split_command
from solver._runtime.pools import Threads, in_order
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_threads
from solver.cli.program import COMMANDS
from tests.catalogue import faults, marked, marked_in, translations
from tests.cli.running import pisti
from tests.reviews.evenings import saved

ENGLISH = re.compile(r"\b(the|is|of|and|to|not|card|cards|seat|round)\b(?![-_])", re.IGNORECASE)
NAMES = re.compile(r"--[a-z-]+|\b\w+_\w+|.*pisti .*")  # flags, keys and examples stay as they are
HINT = ("hint", "--hand", "7H JS 2C 9D", "--top", "5C", "--iterations", 200, "--seed", 1)
QUICK = ("--iterations", 60, "--threads", 1, "--seed", 1)
ENDING = ("--hand", "9H 7S", "--pile", "2H 6S", "--unseen", "7C 8C 8H JS QC QH")
CLUED = "pisti:hand=6C3D4S/start=8S/bottom=QS/played=7D8H2D6HACTHJS"
SENTENCES = {"reason", "assumed", "text", "clues", "left_out", "place"}


@pytest.fixture
def turkish():
    with using_language("tr"):
        yield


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
    for typed, _meaning in (*TABLE_HELP, *PLAY_HELP):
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


def leaves(value, key=None):
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else ((key, v) for v in value):
            yield from leaves(item, name)
    elif key != "seconds":
        yield key, value


@pytest.mark.parametrize(
    ("args", "sentences"),
    [
        (("hint", "--batch", "-", *QUICK), {"reason", "assumed"}),
        (("hint", CLUED, "--why", "--iterations", 4000, *QUICK[2:]), {"reason", "clues"}),
        (("analyse", *ENDING, *QUICK), {"reason", "text", "assumed"}),
        (("solve", *ENDING), {"assumed"}),
        (("score", "--hands", "7H / 8S / 9D / 4H"), {"assumed"}),
        (("review", "friday.json", *QUICK), {"reason", "assumed", "left_out"}),
        (("review", *["friday.json"] * 2, "--summary", *QUICK), {"left_out"}),
    ],
)
def test_only_lang_makes_the_sentences_in_json_turkish(args, sentences, tmp_path, monkeypatch):
    monkeypatch.chdir(saved(tmp_path, rounds=2).parent)
    batch = '{"hand": "7H 7H"}\n{"hand": "7H JS", "top": "5C", "threads": 2}\n'
    english, by_locale, turkish = (
        list(leaves(pisti(*args, "--json", *flags, stdin=batch, LANGUAGE=locale).lines))
        for flags, locale in (((), "en"), ((), "tr"), (("--lang", "tr"), "en"))
    )
    assert english == by_locale
    changed = {ours[0] for ours, theirs in zip(english, turkish, strict=True) if ours != theirs}
    assert sentences <= changed <= SENTENCES
    for text in (text for key, text in turkish if key in SENTENCES and text):
        assert not ENGLISH.search(NAMES.sub("", text))
        assert not re.search("[♣♦♥♠]", text)


def test_two_languages_run_side_by_side_and_reach_their_threads():
    both, said = threading.Barrier(2), {}

    def speak(language):
        with using_language(language), closing(Threads(1)) as pool:
            both.wait()
            words = said[language] = [_("Trend"), *in_order(pool, [lambda stop: _("Trend")])]
            run_threads([lambda: words.append(_("Trend"))] * 2, StopFlag())
            both.wait()
        words.append(_("Trend"))

    run_threads([partial(speak, "tr"), partial(speak, "en")], StopFlag())
    assert said == {"tr": ["Gidişat"] * 4 + ["Trend"], "en": ["Trend"] * 5}


def test_a_round_is_played_in_turkish(tmp_path):
    file = tmp_path / "maç.json"
    flags = ("play", file, "--lang", "tr", "--seat", 1, "--seed", 2, "--level", 1, "--target", 1)
    pisti(*flags)
    deck = json.loads(file.read_text())["rounds"][0]["deck"]
    lines = ["yardım", "ipucu", *deck[4:8], *deck[20:24], *deck[36:40]]
    ran = pisti(*flags, "--iterations", 64, stdin="\n".join(lines))
    assert re.search("Maçı .* kazand", ran.out)
    assert_turkish(ran.out)
