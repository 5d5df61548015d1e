"""The examples in README.md and docs/ really run, and print what they show.

A `pycon` block is a doctest. In a `console` block, each `$` line is run by the shell, in a folder
that the page's examples share, and must succeed unless an `Error:` or `"error"` is shown after it.
What is shown must be printed, with `...` for anything left out; if nothing is shown, or the block
follows `<!-- output varies -->`, any output will do. A block that follows `<!-- not run: why -->`
is passed over, and so are `sh` and `text` blocks.
"""

import doctest
import os
import re
import shlex
import subprocess

import pytest

from tests.cli.running import PLAIN_TERMINAL, PROGRAM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- ([^\n]*) -->\s*)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# A command goes on after a backslash, and to the end of a here-document.
COMMAND = re.compile(r"^\$ (.*<<'EOF'\n(?:.*\n)*?EOF|(?:.*\\\n)*.*)\n", re.MULTILINE)
LEEWAY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [
        (note, text)
        for note, kind, text in found
        if kind == language and not note.startswith("not run")
    ]


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, tmp_path):
    for folder in ("examples", "benchmarks"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    programs = f'pisti() {{ {shlex.join(PROGRAM)} "$@"; }}\n'
    programs += f'python() {{ {shlex.quote(PROGRAM[0])} "$@"; }}\n'
    for note, text in blocks(page, "console"):
        _, *parts = COMMAND.split(text)
        assert parts, f"no command in: {text}"
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            ran = subprocess.run(
                ["sh", "-c", programs + command],
                cwd=tmp_path,
                env=os.environ | PLAIN_TERMINAL | {"XDG_CONFIG_HOME": str(tmp_path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            report = f"$ {command}\n{ran.stdout}"
            fails = re.search(r'^(Error|Hata):|"error":', shown, re.MULTILINE)
            assert ran.returncode in ((1, 2) if fails else (0,)), report
            if shown.strip() and note != "output varies":
                assert doctest.OutputChecker().check_output(shown, ran.stdout, LEEWAY), report


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(text for _note, text in blocks(page, "pycon"))
    if "import pyspiel" in text:
        pytest.importorskip("pyspiel")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=LEEWAY).run(examples)
    assert result.attempted > 0
    assert result.failed == 0


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)]+)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []
