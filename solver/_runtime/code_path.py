"""Choose, at import, the fastest build of each compiled module that this processor can run.

A package's portable modules lie in its own folder, and its hot ones, compiled for wider
instruction sets, in its subfolders `_avx2` and `_avx512`. Putting those first on the package's
`__path__` redirects both `import` and `cimport`. The variable PISTI_CPU caps the choice.
"""

import os
from collections.abc import MutableSequence

from solver._runtime import cpu

_ALL = ("portable", "avx2", "avx512")
SUPPORTED = _ALL[: cpu.level() + 1]

_cap = os.environ.get("PISTI_CPU", "").lower()
_usable = SUPPORTED[: _ALL.index(_cap) + 1] if _cap in _ALL else SUPPORTED


def prefer_fast_builds(package_path: MutableSequence[str]) -> None:
    """Call from a package's `__init__`, before it imports a compiled module."""
    folder = package_path[0]
    for name in _usable[1:]:
        package_path.insert(0, os.path.join(folder, f"_{name}"))
