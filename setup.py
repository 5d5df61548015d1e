"""Compile the Cython modules, the hot ones once for each instruction set, and the translations.

PISTI_CHECKED=1 turns on bounds checks and assertions.
PISTI_BUILD_PATHS names the builds to make of the hot modules (default: portable,avx2,avx512).
PISTI_SKIP_COMPILE=1 compiles nothing, for an editable install that is built in place afterwards.
"""

import os
import platform
import sys
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("PISTI_CHECKED") == "1"
GENERATED = Path("build", "checked" if CHECKED else "cython")
HOT_PACKAGES = ("solver._arena", "solver._bots", "solver.exact", "solver.ismcts", "solver.policy")

# No fused multiply-add, so that floating point gives the same bits on every code path.
COMMON = ["-O3", "-g1" if CHECKED else "-g0", "-ffp-contract=off", "-fno-math-errno"]
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, *(f"-mavx512{part}" for part in ("f", "dq", "bw", "vl", "vnni"))]
FLAGS = {"portable": COMMON, "avx2": COMMON + AVX2, "avx512": COMMON + AVX512}
if sys.platform == "win32":
    FLAGS = {"portable": [], "avx2": ["/arch:AVX2"], "avx512": ["/arch:AVX512"]}


def code_paths() -> list[str]:
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return ["portable"]
    return os.environ.get("PISTI_BUILD_PATHS", ",".join(FLAGS)).split(",")


def wide_build(module: Extension, path: str) -> Extension:
    """The same generated C, compiled into the subfolder that solver/_code_path.py looks in."""
    package, _, name = module.name.rpartition(".")
    generated = Path(module.sources[0])
    # A source file of its own gives the build an object file of its own.
    source = generated.with_name(f"{name}_{path}.c")
    if not source.exists():
        source.write_text(f'#include "{generated.name}"\n')
    return Extension(
        f"{package}._{path}.{name}",
        [source.as_posix()],
        include_dirs=module.include_dirs,
        depends=[*module.depends, generated.as_posix()],
        extra_compile_args=FLAGS[path],
    )


def extensions() -> list[Extension]:
    if os.environ.get("PISTI_SKIP_COMPILE") == "1":
        return []
    sources = sorted(file for top in ("pisti_fast", "solver") for file in Path(top).rglob("*.pyx"))
    modules = cythonize(
        [
            Extension(
                ".".join(source.with_suffix("").parts),
                [source.as_posix()],
                include_dirs=["."],
                extra_compile_args=FLAGS["portable"],
            )
            for source in sources
        ],
        build_dir=GENERATED.as_posix(),
        nthreads=os.cpu_count() or 1,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    )
    return [
        module if path == "portable" else wide_build(module, path)
        for module in modules
        for path in (code_paths() if module.name.startswith(HOT_PACKAGES) else ["portable"])
    ]


def compile_catalogues(root: Path) -> None:
    """Turn each translation into the form that gettext reads, under `root`."""
    for source in Path("pisti_fast", "locale").rglob("*.po"):
        target = root / source.with_suffix(".mo")
        target.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as text, target.open("wb") as compiled:
            write_mo(compiled, read_po(text, abort_invalid=True))


class BuildExtensions(build_ext):
    def run(self) -> None:
        compile_catalogues(Path("." if self.inplace else self.build_lib))
        super().run()

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def copy_extensions_to_source(self) -> None:
        for module in self.extensions:
            Path(*module.name.split(".")[:-1]).mkdir(exist_ok=True)
        super().copy_extensions_to_source()


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildExtensions})
