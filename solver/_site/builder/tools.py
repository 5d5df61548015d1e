"""The pinned tools, fetched once into a cache."""

import json
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

# A release of Pyodide goes with one Emscripten, and one minor version of Python.
CONDA = ("emscripten=4.0.9", "clang=21.1", "python=3.13", "nodejs=26")
NPM = {
    "pyodide": "0.29.5",
    "xz-decompress": "0.2.3",
    "esbuild": "0.28.2",
    "@resvg/resvg-wasm": "2.6.2",
    "spdx-license-list": "6.12.0",
}
LINKED_INTO_PYODIDE = ("bzip2", "libexpat", "libffi", "libmpdec", "zlib")  # by conda's names

KEY = f"{zlib.crc32(repr((CONDA, NPM, LINKED_INTO_PYODIDE)).encode()):08x}"
FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "pisti", f"site-{KEY}")
PREFIX = FOLDER / "conda"
NODE_MODULES = FOLDER / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
STANDARD_LIBRARY = FOLDER / "stdlib"  # Pyodide's
LICENCES = FOLDER / "licences"
WORK = Path("build", f"wasm-{KEY}")  # for what is made on the way

_FOREIGN = ("PYTHON", "EM_", "EMCC_", "EMSDK", "CFLAGS", "CPATH", "LLVM", "BINARYEN")


def run(*command: str | Path, text: str = "") -> str:
    """The tools come first on the path, and the caller's own compiler settings stay out."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_FOREIGN)}
    path = os.pathsep.join(map(str, [PREFIX / "bin", NODE_MODULES / ".bin", *os.get_exec_path()]))
    environment = kept | {"PATH": path, "NODE_PATH": str(NODE_MODULES)}
    ran = subprocess.run(
        command, env=environment, input=text, stdout=subprocess.PIPE, encoding="utf-8"
    )
    if ran.returncode:
        sys.exit(
            f"{ran.stdout}This failed, for the reason above: {' '.join(map(str, command[:2]))} ..."
        )
    return ran.stdout


def fetch() -> None:
    if (done := FOLDER / "complete").exists():
        return
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        sys.exit(
            "The site's compiler comes from conda-forge, so micromamba, mamba or conda is needed,\n"
            "and none is on the PATH. See https://mamba.readthedocs.io to install micromamba."
        )
    print(f"Fetching the site's tools from conda-forge and npm, into {FOLDER}", flush=True)
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    run(conda, "create", "-qy", "-p", PREFIX, "--override-channels", "-c", "conda-forge", *CONDA)
    quietly = "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"
    run("npm", "install", "--prefix", FOLDER, *quietly, *map("@".join, NPM.items()))
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", STANDARD_LIBRARY)
    _keep_licences()
    done.touch()


def _keep_licences() -> None:
    """They are only in conda's own cache, which may be emptied."""
    for file in (PREFIX / "conda-meta").glob("*.json"):
        package = json.loads(file.read_bytes())
        if package["name"] in LINKED_INTO_PYODIDE:
            texts = Path(package["extracted_package_dir"], "info", "licenses")
            shutil.copytree(texts, LICENCES / package["name"])
