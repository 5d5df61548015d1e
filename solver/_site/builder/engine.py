"""The engine's archive: Python, the compiled modules, and every file that they need."""

import json
import lzma
import shutil
from importlib import import_module
from itertools import accumulate, pairwise
from pathlib import Path

from solver._site.builder import compiling, modules, tools
from solver._site.builder.scripts import bundle
from solver._site.builder.tools import WORK

LIBRARIES = ("jinja2", "markupsafe")
_PACKAGES = ("pisti_fast", "solver")
_SITE = Path("solver", "_site")
_NOT_DATA = (".py", ".pyc", ".pyx", ".pxd", ".pxi", ".c", ".h", ".so", ".pyd", ".po")
_TRY_OUT = """
const folder = process.argv[1];
import(`${folder}/python.mjs`)
  .then(({ start }) => start(new Blob([fs.readFileSync(`${folder}/engine.xz`)])))
  .then((python) => python.call("app.prepare"))
  .catch((error) => process.exit(console.error(error.message) ?? 1));
"""


def archive() -> bytes:
    """In xz: the length of an index, that index, and its parts. scripts/python.js reads it."""
    for name in LIBRARIES:  # apart from the rest of this environment, which must not be shipped
        [folder] = import_module(name).__path__
        shutil.copytree(folder, WORK / "libraries" / name, dirs_exist_ok=True)
    entries = [f"solver._site.{file.stem}" for file in _SITE.glob("[!_]*.py")]
    found = modules.reached(entries, [Path(), tools.STANDARD_LIBRARY, WORK / "libraries"])
    own = [name for name in found if name.partition(".")[0] in _PACKAGES]
    files = _bytecode(found) | _data([found[name] for name in own])
    files[_SITE / "modules.json"] = json.dumps(own).encode()

    interpreter = (tools.PYODIDE / "pyodide.asm.wasm").read_bytes()
    parts = interpreter, compiling.library(found), b"".join(files.values())
    spans = pairwise(accumulate(map(len, files.values()), initial=0))
    listed = [[f"/lib/{path.as_posix()}", *span] for path, span in zip(files, spans, strict=True)]
    index = json.dumps({"parts": [*map(len, parts)], "files": listed}).encode()
    whole = b"".join([len(index).to_bytes(4), index, *parts])
    return lzma.compress(whole, check=lzma.CHECK_CRC32)


def try_out(packed: bytes) -> None:
    """Under Node, so that a module which a browser cannot import fails the build."""
    (WORK / "python.mjs").write_bytes(bundle("python.js", is_module=True))
    (WORK / "engine.xz").write_bytes(packed)
    tools.run("node", "-e", _TRY_OUT, WORK.resolve())


def _bytecode(found: dict[str, Path]) -> dict[Path, bytes]:
    """Compiled by conda's Python, which is of Pyodide's version."""
    shutil.rmtree(folder := WORK / "lib", ignore_errors=True)
    for name, source in found.items():
        if source.suffix == ".py":
            parts = name.split(".") + ["__init__"] * (source.stem == "__init__")
            copy = folder.joinpath(*parts).with_suffix(".py")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)
    flags = "-qb", "-s", folder, "--invalidation-mode=unchecked-hash"
    tools.run("python", "-X", "no_debug_ranges", "-m", "compileall", *flags, folder)
    return {file.relative_to(folder): file.read_bytes() for file in sorted(folder.rglob("*.pyc"))}


def _data(sources: list[Path]) -> dict[Path, bytes]:
    """Every file that is no code, in the packages of these modules or in a plain folder of one."""
    packages = {source.parent for source in sources} - {_SITE}
    own = [
        each for top in packages for each in top.iterdir() if not (each / "__init__.py").exists()
    ]
    files = sorted(file for each in own for file in (each, *each.rglob("*")) if file.is_file())
    return {file: file.read_bytes() for file in files if file.suffix not in _NOT_DATA}
