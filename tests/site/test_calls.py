"""What the site's scripts call, and what its builder picks, tried without WebAssembly."""

import json
import re
from pathlib import Path

import pytest

from pisti_fast._records.format import match_text
from solver._site import answers, app
from solver._site.builder import engine, modules, pages, tools
from tests.app.client import QUICK
from tests.cli.running import ROOT, timeless
from tests.reviews.evenings import evening
from tests.site.questions import native_answers, questions


def respond(files=None, **ask):
    return json.loads(app.respond(json.dumps({"ask": ask, "files": files})))


def answer(command, position, language="en", **options):
    texts = {"position": json.dumps(position), "options": json.dumps(options)}
    return json.loads(
        answers.answer(json.dumps({"command": command, "language": language} | texts))
    )


def keys_in(value):
    if isinstance(value, dict):
        inner = [each for key, each in value.items() if key not in ("beliefs", "example")]
        return {key for key in value if not key.isdecimal()} | keys_in(inner)
    return {key for each in value for key in keys_in(each)} if isinstance(value, list) else set()


def test_the_worker_is_told_just_what_has_changed():
    app.begin(json.dumps(QUICK))
    text = match_text(evening(1)).encode("utf-16").decode(errors="surrogateescape")
    listed = respond([{"name": "a.json", "text": text}], address="/matches")
    assert ("a.json" in listed["reply"]["html"], listed["written"], listed["removed"]) == (
        True,
        [],
        [],
    )
    renamed = respond(address="/matches/a.json", fields={"rename": "", "name": "b"})
    assert (renamed["written"], renamed["removed"]) == (
        [{"name": "b.json", "text": text}],
        ["a.json"],
    )
    assert respond([], address="/matches/b.json")["reply"]["screen"] == "problem"


def test_the_module_answers_as_the_commands_do_and_its_types_name_every_field():
    types = (ROOT / "solver/_site/scripts/pisti.d.mts").read_text("utf-8")
    typed = {*re.findall(r'(\w+)(?:\??:|")', types)}
    for command, positions in questions(2).items():
        given = [answer(command, position) for position in positions]
        assert [*map(timeless, given)] == native_answers(command, positions)
        assert keys_in(given) - typed == set()


def test_options_override_a_position_and_are_checked():
    position = {"hand": "7 J", "pile": "7", "player": "random"}
    assert answer("hint", position, player="greedy")["player"] == "greedy"
    assert answer("solve", {"hand": "7"}, level=1)["field"] == "level"
    assert answer("hint", position, "de")["field"] == "language"


def test_the_builder_finds_modules_and_data_by_itself(tmp_path):
    sources = {
        "top/__init__.py": "",
        "top/entry.py": "def later():\n    from top.inner import (\n        fast,\n    )\n",
        "top/inner/__init__.py": "import json, top.plain\nfrom . import near",
        "top/inner/fast.pyx": "from top.header cimport x",
        "top/header.pxd": "cimport top.linked",
        "top/inner/data/new.bin": "",
        "top/unused/data/other.bin": "",
    }
    others = ("linked.pyx", "plain.py", "inner/near.py", "unused/__init__.py")
    for name, text in (sources | {f"top/{name}": "" for name in others}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = modules.reached(["top.entry"], [tmp_path])
    names = "entry", "inner", "inner.fast", "inner.near", "linked", "plain"
    assert [*found] == ["top", *(f"top.{name}" for name in names)]
    assert [*engine._data([*found.values()])] == [tmp_path / "top/inner/data/new.bin"]


def test_any_change_of_a_part_makes_another_version():
    def version(**changed):
        names = ("app.js", "app.css", "icon.svg", "support.js", "worker.js", "engine.xz")
        files = pages.app_files(dict.fromkeys(names, b"") | changed)
        return re.search(rb'"version": "(.*?)"', files["index.html"])[1], {*files}

    (first, names), (second, others) = version(), version(**{"engine.xz": b"x"})
    assert version() == (first, names)
    assert (first != second, [Path(name).suffix for name in others - names]) == (True, [".xz"])


def test_a_missing_tool_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(tools, "FOLDER", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="micromamba, mamba or conda is needed"):
        tools.fetch()
