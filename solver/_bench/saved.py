"""A run as `--save` writes it, and how a later one compares."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pisti_fast import InputError
from pisti_fast._base.language import Message
from pisti_fast._base.outputs import write_output
from solver._bench.timing import FORMAT, RATES

_LARGEST_RATE = 1e15

is_run = re.compile(rf'{{\s*"({"|".join(RATES)})":').match


def save_run(path: str, figures: Mapping[str, Any]) -> None:
    write_output(path, is_run, json.dumps(figures, indent=2).encode() + b"\n")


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
