"""The JSON of a saved file. An unknown key is refused, as the next save would drop it."""

import json
from collections.abc import Mapping
from datetime import date
from typing import Any

from pisti_fast._base.arguments import known_keys
from pisti_fast._base.errors import InputError, quoted
from pisti_fast._base.language import Message


def check_version(keys: Mapping[str, Any], newest: int) -> None:
    version = keys.get("version")
    if type(version) is int and version > newest:
        message = Message(
            "This was saved in format version {version}, and this pisti reads up to "
            "{newest}. Upgrade pisti-fast to open it.",
            version=quoted(version).strip('"'),
            newest=newest,
        )
        raise InputError(message, "newer_version", "version")


def read_object(
    key: str, value: object, required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise misshapen(key)
    given = known_keys(value, required + optional)
    for missing in (name for name in required if name not in given):
        raise InputError(Message("The key {key} is missing.", key=missing), "missing_key", missing)
    return given


def read_array(key: str, value: object, fewest: int, most: int) -> list[object]:
    if not isinstance(value, list):
        raise misshapen(key)
    if not fewest <= len(value) <= most:
        message = Message(
            "{key} must have from {low} to {high} items.", key=key, low=fewest, high=most
        )
        raise InputError(message, "bad_size", key)
    return value


def read_date(key: str, value: object) -> date:
    try:
        return date.fromisoformat(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise misshapen(key) from None


def misshapen(key: str) -> InputError:
    return InputError(Message("The value of {key} has the wrong form.", key=key), "bad_value", key)


def laid_out(value: Any, levels: int, depth: int = 0) -> str:
    """JSON that people can read: objects, and lists of them, have a line an item, `levels` deep."""
    indent = "\n" + "  " * depth
    if depth < levels and isinstance(value, dict) and depth % 2 == 0:
        lines = [f'"{key}": {laid_out(item, levels, depth + 1)}' for key, item in value.items()]
        opening, closing = "{", "}"
    elif depth < levels and isinstance(value, list) and value and isinstance(value[0], dict):
        lines = [laid_out(item, levels, depth + 1) for item in value]
        opening, closing = "[", "]"
    else:
        return json.dumps(value)
    return opening + ",".join(f"{indent}  {line}" for line in lines) + indent + closing
