"""Every build for an instruction set gives the same answers, bit for bit."""

import json
import os
import subprocess
import sys

import pytest

from solver._runtime.code_path import SUPPORTED
from tests.cli.running import ROOT
from tests.runtime import answers


@pytest.mark.parametrize("path", SUPPORTED)
def test_every_build_gives_the_recorded_answers(path):
    if not any((ROOT / "solver" / "_policy" / f"_{path}").glob("network.*")) and path != "portable":
        pytest.skip(f"{path} was left out of this build")
    env = os.environ | {"PISTI_CPU": path}
    command = [sys.executable, "-m", answers.__name__]
    found = json.loads(subprocess.check_output(command, env=env, cwd=ROOT))
    assert found == {"path": path, "answers": answers.expected()}
