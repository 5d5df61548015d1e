"""From the Cython modules to one WebAssembly library. Only what has changed is compiled again."""

import hashlib
import os
import re
import runpy
import shutil
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from solver._site.builder import tools
from solver._site.builder.tools import WORK

# With -msse2, Emscripten maps the headers' SSE2 paths onto WebAssembly's vectors.
_FLAGS = ["-fPIC", "-fvisibility=hidden", "-msimd128", "-msse2", "-DNDEBUG", "-w"]
_FLAGS += ["-fno-strict-overflow", "-DCYTHON_COMPRESS_STRINGS=0"]  # the whole is compressed later
# As GCC's flags in setup.py: a loop over lanes makes better vector code if not unrolled first.
_IN_LANES = ["-mllvm", "-unroll-full-max-count=12"]


def library(wanted: Collection[str]) -> bytes:
    """The named modules, with the flags of setup.py's portable build, and embedding.c."""
    setup = runpy.run_path("setup.py")
    modules = [each for each in setup["extensions"]() if each.name in wanted]
    inits = {module.name: f"init_{module.name.replace('.', '_')}" for module in modules}
    common = [*_FLAGS, f"-I{_python_headers()}", "-I."]

    def compiled(module: Any) -> Path:
        # Two packages may each have a module of one name.
        renamed = f"-DPyInit_{module.name.rpartition('.')[2]}={inits[module.name]}"
        flags = [*module.extra_compile_args, *common, renamed]
        is_in_lanes = module.name.removeprefix("solver.") in setup["IN_LANES"]
        return _object(Path(module.sources[0]), flags + _IN_LANES * is_in_lanes)

    listed = " ".join(f'MODULE("{name}", {init})' for name, init in inits.items())
    embedding = Path(__file__).with_name("embedding.c")
    objects = [_object(embedding, ["-O2", *common, f"-DMODULES={listed}"])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects += pool.map(compiled, modules)
    for stale in {*WORK.glob("*.o")} - {*objects}:
        stale.unlink()
    # At a higher level Emscripten runs Binaryen, and conda-forge's is too old for it.
    linked = WORK / "pisti.wasm"
    tools.run("emcc", "-O0", "-sSIDE_MODULE=2", "-Wl,--strip-all", "-w", *objects, "-o", linked)
    return linked.read_bytes()


def _object(source: Path, flags: list[str]) -> Path:
    """Its name is a digest of all that it is made from."""
    digest = hashlib.sha256(repr((_with_headers(source), flags)).encode()).hexdigest()
    target = WORK / f"{source.stem}-{digest[:16]}.o"
    if not target.exists():
        print(f"Compiling {source.stem} to WebAssembly", flush=True)
        tools.run("emcc", "-c", *flags, source, "-o", draft := target.with_suffix(".tmp"))
        draft.replace(target)
    return target


def _with_headers(source: Path) -> list[str]:
    text = source.read_text("utf-8")
    named = re.findall(r'(?m)^#include "(.*)"', text)
    own = (file for name in named for file in (Path(name), source.parent / name) if file.is_file())
    return [text, *(each for file in own for each in _with_headers(file))]


def _python_headers() -> Path:
    """Those of conda's Python, with each setting of pyconfig.h as Pyodide was built with it."""
    [native], folder = tools.PREFIX.glob("include/python3.*"), WORK / "python"
    shutil.copytree(native, folder, dirs_exist_ok=True)
    [recorded] = tools.STANDARD_LIBRARY.glob("_sysconfigdata_*.py")
    settings = runpy.run_path(str(recorded))["build_time_vars"]

    def setting(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        if name not in settings:
            return found[0]
        return f"#define {name} {settings[name]}" if settings[name] else ""

    header, line = folder / "pyconfig.h", r"(?m)^#define (\w+) .*|^/\* #undef (\w+) \*/"
    header.write_text(re.sub(line, setting, header.read_text("utf-8")), "utf-8")
    return folder
