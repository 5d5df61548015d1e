"""What the figures were measured on."""

import os
import platform
import subprocess
import sys
from contextlib import suppress

from solver._policy import network


def cpu_name() -> str:
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8", errors="replace") as lines:
        for line in lines:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    if platform.system() == "Darwin":
        with suppress(OSError, subprocess.SubprocessError):
            asked = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(asked, text=True).strip()
    return platform.processor() or platform.machine()


def code_path() -> str:
    """The build that was really loaded, which is told by its folder."""
    folder = os.path.basename(os.path.dirname(network.__file__))
    return folder.removeprefix("_") if folder.startswith("_avx") else "portable"


def peak_memory_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (2**20 if sys.platform == "darwin" else 2**10), 1)
