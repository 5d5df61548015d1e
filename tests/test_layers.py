"""Imports, cimports and includes go one way: up the table of layers in docs/architecture.md."""

import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.cli.running import ROOT

LAYERS = re.findall(
    r"^\| `(\w+)/(\w+)/` \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M
)
FROM = re.compile(r"^ *from ([\w.]+) c?import (\([^)]*\)|.*)", re.M)
PLAIN = re.compile(r'^ *(?:c?import |cdef extern from "|#include ")([\w./]+?)(?:\.h"|\s)', re.M)
TERMINAL = {"click", "rich", "prompt_toolkit"}


def sources():
    """The text of each module, a .pyx together with its .pxd and .pyi."""
    found = defaultdict(str)
    for file in (file for top in ("pisti_fast", "solver") for file in (ROOT / top).rglob("*")):
        if file.suffix in (".py", ".pyx", ".pxd", ".pyi", ".h"):
            parts = file.relative_to(ROOT).with_suffix("").parts
            found[parts[:-1] if parts[-1] == "__init__" else parts] += file.read_text("utf-8")
    return dict(found)


def imports(modules):
    for module, text in modules.items():
        named = [tuple(re.split("[./]", name)) for name in PLAIN.findall(text)]
        for package, names in FROM.findall(text):
            parts = tuple(package.split("."))
            inner = [(*parts, name) for name in re.findall(r"\w+", names)]
            named += [each if each in modules else parts for each in inner]
        yield from ((module, other) for other in set(named) - {module})


def faults(modules):
    def height(module):
        """A top package's own module re-exports, and so stands over all its layers."""
        own = [at for at, layer in enumerate(LAYERS) if layer[0] == module[0]]
        return LAYERS.index(module[:2]) if module[:2] in LAYERS else own[-1] + 0.5

    siblings = defaultdict(set)
    for module, other in imports(modules):
        name = f"{'.'.join(module)} imports {'.'.join(other)}"
        if other[0] in TERMINAL and module[1] != "cli" and module[-1] != "__main__":
            yield f"a terminal: {name}"
        if other in modules and height(other) > height(module):
            yield f"downwards: {name}"
        elif other in modules:  # two packages make a circle even if no two of their modules do
            depth = next(at for at in range(9) if module[: at + 1] != other[: at + 1])
            siblings[module[: depth + 1]].add(other[: depth + 1])
    try:
        TopologicalSorter(siblings).prepare()
    except CycleError as error:
        yield "a circle: " + " ".join(map(".".join, error.args[1]))


def test_every_package_is_on_the_map():
    packages = {module[:2] for module in sources() if len(module) > 1}
    assert packages - {("solver", "__main__")} == set(LAYERS)


def test_nothing_is_imported_the_wrong_way():
    assert list(faults(sources())) == []


@pytest.mark.parametrize(
    ("module", "line", "fault"),
    [
        ("solver._policy.lanes", "from solver._players.player cimport Turn", "downwards"),
        (
            "solver._policy.lanes",
            'cdef extern from "solver/_ismcts/baselines/sequence.h":',
            "downwards",
        ),
        ("solver._hints.hint", "    import solver", "downwards"),
        ("pisti_fast._game.round", "from pisti_fast import Card", "downwards"),
        (
            "solver._policy.lanes",
            "from solver._policy.rollout cimport (\n    Style,\n)",
            "a circle",
        ),
        ("pisti_fast._cards.notation", "from pisti_fast._cards import lists", "a circle"),
        ("solver._arena.bots.files", "from solver._arena.run import arena", "a circle"),
        ("solver._service.requests", "from rich.text import Text", "a terminal"),
    ],
)
def test_a_wrong_import_is_found(module, line, fault):
    modules = sources()
    modules[tuple(module.split("."))] += f"\n{line}\n"
    assert [found.partition(":")[0] for found in faults(modules)] == [fault]
