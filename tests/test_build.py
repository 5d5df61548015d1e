import os
import runpy
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.cli.running import ROOT

SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")


def test_a_narrower_build_removes_the_wide_binaries_and_those_of_moved_modules(tmp_path):
    shutil.copy(ROOT / "setup.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text(
        '[project]\nname = "small"\nversion = "1"\n[tool.setuptools]\npackages = ["solver"]\n'
    )
    for stale in ("_avx512/kept", "_avx2/kept", "moved", "kept"):
        binary = tmp_path / "solver" / f"{stale}{SUFFIX}"
        binary.parent.mkdir(parents=True, exist_ok=True)
        binary.write_text("stale")
        os.utime(binary, (2**32, 2**32))
    (tmp_path / "solver" / "__init__.py").touch()
    (tmp_path / "solver" / "kept.pyx").write_text("FRESH = True\n")
    command = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
    subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PISTI_BUILD_PATHS": "portable"}, check=True
    )
    binaries = list((tmp_path / "solver").rglob(f"*{SUFFIX}"))
    assert [binary.name for binary in binaries] == [f"kept{SUFFIX}"]
    assert b"FRESH" in binaries[0].read_bytes()


@pytest.mark.parametrize(
    ("platform", "archflags", "is_wide"),
    [
        ("linux-x86_64", "", True),
        ("win-amd64", "", True),
        ("linux-aarch64", "", False),
        ("macosx-10.9-universal2", "", False),
        ("macosx-10.9-universal2", "-arch x86_64", True),
        ("macosx-10.9-x86_64", "-arch arm64 -arch x86_64", False),
    ],
)
def test_x86_flags_go_only_to_a_build_for_x86_alone(monkeypatch, platform, archflags, is_wide):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    monkeypatch.setenv("ARCHFLAGS", archflags)
    monkeypatch.setenv("PISTI_BUILD_PATHS", "avx2")
    assert bool(runpy.run_path(str(ROOT / "setup.py"))["wide_modules"]()) == is_wide


def test_a_native_build_without_a_c_compiler_variable_makes_every_path(monkeypatch):
    """As on Windows."""
    wide_modules = runpy.run_path(str(ROOT / "setup.py"))["wide_modules"]
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-amd64")
    monkeypatch.setattr(sysconfig, "get_config_var", lambda _name: None)
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.delenv("ARCHFLAGS", raising=False)
    monkeypatch.setenv("PISTI_BUILD_PATHS", "native")
    assert {path for _module, path in wide_modules()} == {"avx2", "avx512"}


def test_every_benchmark_script_can_be_loaded():
    pytest.importorskip("pyspiel")
    names = ", ".join(script.stem for script in (ROOT / "benchmarks").glob("[!t]*.py"))
    subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path[1:1] = ['..']; import {names}"],
        cwd=ROOT / "benchmarks",
        check=True,
    )
