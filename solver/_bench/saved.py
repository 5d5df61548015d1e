"""A run as `--save` writes it, and how a later one compares."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pisti_fast import InputError
from pisti_fast._base.language import Message
from pisti_fast._base.writing import check_folder, is_stream, remove_leftovers, replace_file
from solver._bench.timing import FORMAT, RATES

_LARGEST_RATE = 1e15


def run_saver(files: ExitStack, path: str) -> Callable[[Mapping[str, Any]], object]:
    """A function that saves a run. A bad path raises OSError now, and not after the wait."""
    if is_stream(path):
        stream = files.enter_context(open(path, "ab"))  # noqa: SIM115
        return lambda figures: stream.write(_text(figures))
    file = Path(path)
    is_there = file.exists()
    if is_there:
        file.open("ab").close()
    if is_there and not os.access(file.resolve().parent, os.W_OK):  # no room for a draft
        return lambda figures: file.write_bytes(_text(figures))
    check_folder(file)
    remove_leftovers(file)
    return lambda figures: replace_file(file, _text(figures))


def _text(figures: Mapping[str, Any]) -> bytes:
    return json.dumps(figures, indent=2).encode() + b"\n"


def _is_rate(value: object) -> bool:
    return isinstance(value, int | float) and 1e-3 < value < _LARGEST_RATE


def check_saved(earlier: Mapping[str, Any]) -> None:
    version = earlier.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        message = Message("That run was saved by a newer version. Update pisti-fast to read it.")
        raise InputError(message, "newer_format", "compare")
    if not any(_is_rate(earlier.get(name)) for name in RATES):
        message = Message("That file holds no rates. Write one with: pisti bench --save FILE")
        raise InputError(message, "bad_file", "compare")


def compare(now: Mapping[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
    """The ratio of each rate that both runs have, and whether their samples do not overlap."""
    spreads = earlier.get("spread")
    ratios, clear = {}, []
    for name in RATES:
        if not _is_rate(earlier.get(name)):
            continue
        ratios[name] = round(now[name] / earlier[name], 3)
        spread = spreads.get(name) if isinstance(spreads, dict) else None
        known = spread if isinstance(spread, list) and all(map(_is_rate, spread)) else []
        then = [earlier[name], *known]
        if now["spread"][name][0] > max(then) or now["spread"][name][1] < min(then):
            clear.append(name)
    signed = ("signature", "expert_signature")
    same = {f"same_{key}": now[key] == earlier[key] if key in earlier else None for key in signed}
    return {"ratios": ratios, "beyond_noise": clear, **same}
