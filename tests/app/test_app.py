"""What holds of every screen."""

import random
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast._base.language import _, using_language
from solver._app.rendering import _BY_TOUCH, prose
from tests.app.client import Tab
from tests.app.test_ask import ENDING
from tests.cli.running import ROOT
from tests.reviews.evenings import evening
from tests.test_turkish import ENGLISH

WITHOUT_A_SYSTEM = """
import sys, threading
sys.modules.update(dict.fromkeys(["numpy", "numba", "filelock", "rich", "click", "waitress"]))
threading.Thread.start = None
from tests.app.client import Tab
tab = Tab(target="1").tap("#play").tap("#hint")
while tab.page.all(".hand"):
    tab.tap(".hand", "button")
assert tab.tap("#ending", "a").tap("name=export").reply["download"]
assert tab.go("/ask/" + sys.argv[1]).page.all("#advice")
"""


def test_it_needs_no_thread_lock_or_server():
    subprocess.run([sys.executable, "-c", WITHOUT_A_SYSTEM, ENDING], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    "start", ["/", "/new/table", "/position", f"/ask/{ENDING}", "/review/cuma.json"]
)
def test_whatever_is_tapped_gives_a_page_in_turkish(start):
    chance = random.Random(start)
    tab = Tab(language="tr", opponents="greedy", partner="greedy").keep(evening(1), "cuma.json")
    tab.go(start)
    for _tap in range(40):
        buttons = [each for each in tab.page.all("button") if each["name"] not in ("", "begin")]
        controls = [each for each in buttons * 5 + tab.page.all("a") if each.is_enabled]
        tab.press(chance.choice(controls))
        assert tab.reply["screen"] != "problem"
        assert not ENGLISH.search(re.sub(r"pisti:\S+", "", tab.page.text))


words = st.sampled_from(["match", "matches", "review", "ask", "position", "drill", "new", "play"])
parts = words | st.sampled_from(["friday.json", "fix", "menu", "1-1", ENDING]) | st.text(max_size=5)
FIELDS = """line pick unpick done then slot seat game round card from upload restore match position
target opponents picked others keep"""
names = st.sampled_from(FIELDS.split())
tables = st.dictionaries(
    names, st.sampled_from(["quit", "7", "?", "²"]) | st.text(max_size=5), max_size=3
)


@settings(max_examples=150)
@given(st.lists(parts, max_size=3), tables, tables, tables)
def test_any_request_gets_a_page(path, query, fields, preferences):
    address = "/".join(path) + "?" + "&".join(map("=".join, query.items()))
    tab = Tab(waits=False, **preferences).keep(evening(1)).go(address)
    assert tab.post(fields, address).page.all("h1")


@pytest.mark.parametrize(
    "message", [None, [], {"address": 7}, {"fields": {"a": 1}}, {"fields": []}]
)
def test_a_message_of_another_shape_is_refused(message):
    assert "cannot be read" in Tab().app.respond(message)["html"]


@pytest.mark.parametrize("language", ["en", "tr"])
def test_sentences_about_typing_are_said_of_tapping(language):
    sources = "".join(file.read_text("utf-8") for file in ROOT.glob("*/_[dr]*/*.py"))
    with using_language(language):
        for typed, tapped in _BY_TOUCH.items():
            assert typed in sources
            assert prose(_(typed)).unescape() == _(tapped)


def test_the_site_may_be_renewed_only_while_no_match_is_under_way():
    def home(tab):
        return tab.app.respond({"address": "/", "device": {"update": "ready"}})

    assert (home(tab := Tab())["isIdle"], tab.tap("#play").reply["isIdle"]) == (True, False)
    assert (home(tab)["isIdle"], 'name="update"' in home(tab)["html"]) == (False, True)
