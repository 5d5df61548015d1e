"""Compile the Cython modules, the hot ones once for each instruction set, and the translations.

PISTI_CHECKED=1 turns on bounds checks and assertions.
PISTI_BUILD_PATHS names the wide builds to make (default: avx2,avx512); `native` is this machine's.
PISTI_SKIP_COMPILE=1 compiles nothing, for an editable install that is built in place afterwards.
"""

import gc
import os
import shlex
import subprocess
import sys
import sysconfig
import zlib
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

gc.set_threshold(500_000)  # or Cython spends a third of its time looking through its syntax trees

CHECKED = os.environ.get("PISTI_CHECKED") == "1"
SHIPPED = ("pisti_fast", "solver")
PACKAGES = (*SHIPPED, "tests", "benchmarks")  # the last two are built only in place

# Lanes gain from the widest vectors. The others gain only from AVX2 and its bit instructions.
IN_LANES = (
    "_policy.features",
    "_policy.lanes",
    "_policy.network",
    "_policy.rollout",
    "_habits.laplace",
    "_ismcts.inference",
    "_endings.replies",
    "_endings.expectimax",
    "arrays._random_rounds",
)
ON_BITBOARDS = (
    "_exact.search",
    "_ismcts.baselines.textbook",
    "_ismcts.determinization",
    "_ismcts.expert",
)
HOT = {
    "avx2": (*IN_LANES, *ON_BITBOARDS),
    "avx512": IN_LANES,
}
UNROLLED = ("_players.panel", "_policy.equity", "_worlds.sampler")  # they too gain from -O3
# These spend their time in other modules or in Python's own calls, so optimising them would only
# slow the build.
GLUE = ("_rows", "belief_state", "cpu", "handles", "narrowing", "probes", "queries", "searcher")
GLUE += ("self_play", "stack", "stop")

# No fused multiply-add, so that floating point gives the same bits on every code path.
COMMON = ["-O3", "-g1" if CHECKED else "-g0", "-ffp-contract=off", "-fno-math-errno"]
# Cython's own helpers would take longer to optimise than they ever run.
COMMON += [f"-DCYTHON_USE_{part}_INTERNALS=0" for part in ("UNICODE", "PYLONG", "PYLIST")]
COMMON += ["-DCYTHON_FAST_THREAD_STATE=0"]
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, *(f"-mavx512{part}" for part in ("f", "dq", "bw", "vl", "vnni"))]
FLAGS = {"portable": COMMON, "avx2": COMMON + AVX2, "avx512": COMMON + AVX512}
FLAGS["glue"], FLAGS["scalar"] = [*COMMON, "-O1"], [*COMMON, "-O2"]
# GCC makes no vector code of a loop over lanes that it has unrolled, or that compares floats.
FLAGS["lanes"] = ["--param=max-completely-peel-times=12", "-fno-trapping-math"]
if sys.platform == "win32":
    FLAGS = {"glue": [], "scalar": [], "lanes": [], "portable": [], "avx2": ["/arch:AVX2"]}
    FLAGS["avx512"] = ["/arch:AVX512", "/D__AVX512VNNI__"]  # MSVC has it, but never says so

# Only the sources' dates decide what is rebuilt, so other settings get a folder of their own.
SETTINGS = [Path(__file__).read_text("utf-8"), FLAGS, *map(os.environ.get, ("CC", "CFLAGS"))]
BUILD = Path("build", f"{zlib.crc32(repr(SETTINGS).encode()):08x}")


def is_for_x86() -> bool:
    """A universal2 build on a Mac gives the same flags to its arm64 half, so it is not."""
    named = set(os.environ.get("ARCHFLAGS", "").split()) - {"-arch"}
    return all(name.endswith(("x86_64", "amd64")) for name in named or [sysconfig.get_platform()])


def wide_modules() -> list[tuple[str, str]]:
    """The module and the code path of each wide build."""
    paths = os.environ.get("PISTI_BUILD_PATHS", ",".join(HOT)).split(",")
    if not is_for_x86():
        paths = []
    elif paths == ["native"] and not sysconfig.get_config_var("CC"):
        paths = list(HOT)  # MSVC cannot say what this machine runs, so start-up chooses
    elif paths == ["native"]:
        compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
        macros = subprocess.check_output([*compiler, "-march=native", "-dM", "-E", "-"], input=b"")
        paths = ["avx2"] * (b"__AVX2__" in macros) + ["avx512"] * (b"__AVX512VNNI__" in macros)
    return [(f"solver.{name}", path) for path in HOT if path in paths for name in HOT[path]]


def flags_for(module: str, path: str) -> list[str]:
    if module.rpartition(".")[2] in GLUE:
        return FLAGS["glue"]
    if module.removeprefix("solver.") not in (*HOT["avx2"], *UNROLLED):
        return FLAGS["scalar"]
    return FLAGS[path] + FLAGS["lanes"] * (module.removeprefix("solver.") in IN_LANES)


def wide_build(module: Extension, path: str) -> Extension:
    """The same generated C, compiled into the subfolder that code_path.py looks in."""
    package, _, name = module.name.rpartition(".")
    generated = Path(module.sources[0])
    # A source in a folder of its own gives the build its own object file, and MSVC's .lib too.
    source = generated.parent / f"_{path}" / generated.name
    if not source.exists():
        source.parent.mkdir(exist_ok=True)
        source.write_text(f'#include "../{generated.name}"\n')
    return Extension(
        f"{package}._{path}.{name}",
        [source.as_posix()],
        include_dirs=module.include_dirs,
        depends=[*module.depends, generated.as_posix()],
        extra_compile_args=flags_for(module.name, path),
    )


def extensions() -> list[Extension]:
    # pip runs this file twice for its metadata alone.
    if os.environ.get("PISTI_SKIP_COMPILE") == "1" or {"egg_info", "dist_info"} & {*sys.argv[1:2]}:
        return []
    from Cython.Build import cythonize

    in_place = {"--inplace", "editable_wheel"} & set(sys.argv)
    sources = {
        ".".join(file.with_suffix("").parts): file
        for top in (PACKAGES if in_place else SHIPPED)
        for file in Path(top).rglob("*.pyx")
    }
    modules = cythonize(
        [
            Extension(
                name,
                [source.as_posix()],
                include_dirs=["."],
                extra_compile_args=flags_for(name, "portable"),
            )
            for name, source in sorted(sources.items())
        ],
        build_dir=BUILD.as_posix(),
        nthreads=min(os.cpu_count() or 1, 61),  # the most that a pool takes on Windows
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "binding": False,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "emit_code_comments": CHECKED,
            "optimize.unpack_method_calls": False,  # it is much C, and no loop here calls Python
        },
    )
    by_name = {module.name: module for module in modules}
    return modules + [wide_build(by_name[name], path) for name, path in wide_modules()]


def compile_catalogues(root: Path) -> None:
    """Turn each translation into the form that gettext reads, under `root`."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for source in Path("pisti_fast", "locale").rglob("*.po"):
        target = root / source.with_suffix(".mo")
        target.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as text, target.open("wb") as compiled:
            write_mo(compiled, read_po(text, abort_invalid=True))


class BuildExtensions(build_ext):
    def run(self) -> None:
        root = Path("." if self.inplace else self.build_lib)
        compile_catalogues(root)
        self.remove_stale_binaries(root)
        super().run()

    def remove_stale_binaries(self, root: Path) -> None:
        """Any that this build does not make could be imported in place of one that it does."""
        wanted = {root / self.get_ext_filename(module.name) for module in self.extensions}
        pattern = "*" + sysconfig.get_config_var("EXT_SUFFIX")
        for binary in {file for top in PACKAGES for file in (root / top).rglob(pattern)} - wanted:
            binary.unlink()

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def copy_extensions_to_source(self) -> None:
        for module in self.extensions:
            binary = Path(self.get_ext_filename(module.name))
            binary.parent.mkdir(exist_ok=True)
            binary.unlink(missing_ok=True)  # or a later one, built with other settings, would stay
        super().copy_extensions_to_source()


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildExtensions},
        options={"build": {"build_base": BUILD.as_posix()}},
    )
