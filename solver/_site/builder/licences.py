"""The licence of everything that the site bundles, as one text."""

import json
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from solver._site.builder import tools
from solver._site.builder.engine import LIBRARIES

_PYODIDE = """Pyodide {version}, with hiwire. Its source is at https://github.com/pyodide/pyodide.
Its script is minified here, exported as a module, and without its call of pyodide_js_init."""
# These packages name their licences, but hold no text of them.
_MIT = {
    "HACL*, in Python": "2016-2023 INRIA, CMU, Microsoft Corporation and HACL* Contributors",
    "error-stack-parser and stackframe, in Pyodide": "2017 Eric Wendelin and other contributors",
    "node-lz4, in Emscripten": "2012 Pierre Curto",
    "xz-decompress, with xzwasm, walloc, and xz-embedded (public domain)": (
        "Tim Perry; Steve Sanderson; 2020 Igalia, S.L."
    ),
}


def licences() -> str:
    return "".join(f"{'=' * 79}\n{title}\n\n{text.strip()}\n\n" for title, text in _each())


def _each() -> Iterator[tuple[str, str]]:
    yield "pisti-fast", Path("LICENSE").read_text("utf-8")
    yield _PYODIDE.format(version=tools.NPM["pyodide"]), _standard("MPL-2.0")
    files = {
        "Python, of whose library only a part is here": "lib/python3.*/LICENSE.txt",
        "Emscripten": "lib/emscripten-*/LICENSE",
        "musl": "lib/emscripten-*/system/lib/libc/musl/COPYRIGHT",
        "LLVM's libc++ and runtime libraries": "lib/emscripten-*/system/lib/libcxx/LICENSE.TXT",
    }
    for title, pattern in files.items():
        yield title, next(tools.PREFIX.glob(pattern)).read_text("utf-8")
    for name in tools.LINKED_INTO_PYODIDE:
        yield from ((name, file.read_text("utf-8")) for file in (tools.LICENCES / name).iterdir())
    for name in LIBRARIES:
        [file] = (each for each in distribution(name).files or () if each.stem == "LICENSE")
        yield name, file.read_text("utf-8")
    for title, holders in _MIT.items():
        yield title, _standard("MIT").replace("<year> <copyright holders>", holders)


def _standard(name: str) -> str:
    file = tools.NODE_MODULES / "spdx-license-list" / "licenses" / f"{name}.json"
    return str(json.loads(file.read_bytes())["licenseText"])
