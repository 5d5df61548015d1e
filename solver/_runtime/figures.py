"""Results as JSON writes them, and as pickles hold them."""

from dataclasses import asdict, fields
from typing import Any

from pisti_fast import Card


def json_fields(result: Any, places: int = 4) -> dict[str, Any]:
    """A dataclass's fields: cards by name, and figures to so many places."""
    written: dict[str, Any] = as_json(asdict(result), places)
    return written


def as_json(value: object, places: int = 4) -> Any:
    if isinstance(value, dict):
        return {str(key): as_json(item, places) for key, item in value.items()}
    if isinstance(value, tuple):
        return [as_json(item, places) for item in value]
    if isinstance(value, float):
        return round(value, places) + 0.0  # never -0.0
    return str(value) if isinstance(value, Card) else value


def restore(result: Any, state: list[object]) -> None:
    """Unpickle a dataclass, of which an earlier release may have stored only the first fields."""
    for at, field in enumerate(fields(result)):
        object.__setattr__(result, field.name, state[at] if at < len(state) else field.default)
