"""The modules in scripts/, each bundled with what it imports."""

import json
from functools import cache
from pathlib import Path

from solver._site.builder import tools

SCRIPTS = Path("solver", "_site", "scripts")

_FLAGS = ["--bundle", "--minify", "--target=es2022", "--log-level=error"]
# Emscripten then takes every host for a page. So it needs only what Node and browsers both have.
_FLAGS += ["--define:process=undefined", "--define:window=globalThis"]
_FLAGS += ["--banner:js=/* Pişti. For the licences, see licences.txt. */"]
_FLAGS += [
    "--external:node:*",
    *(f"--external:{name}" for name in ("ws", "fs", "path", "crypto", "child_process")),
]


def bundle(name: str, *, is_module: bool = False, **constants: object) -> bytes:
    entry, form = SCRIPTS / name, "esm" if is_module else "iife"
    defined = [f"--define:{key}={json.dumps(value)}" for key, value in constants.items()]
    runtime = f"--alias:emscripten-runtime=./{_runtime().as_posix()}"
    return tools.run("esbuild", entry, *_FLAGS, f"--format={form}", runtime, *defined).encode()


@cache
def _runtime() -> Path:
    """Pyodide's script as a module. Its own API is not started, as only text is exchanged."""
    text = (tools.PYODIDE / "pyodide.asm.js").read_text("utf-8")
    text = text.replace("pyodide_js_init();", "")
    text = text.replace("globalThis._createPyodideModule =", "export default")
    (file := tools.WORK / "runtime.mjs").write_text(text, "utf-8")
    return file
