"""Results as JSON writes them."""

from dataclasses import asdict
from typing import Any

from pisti_fast import Card


def json_fields(result: Any) -> dict[str, Any]:
    """A dataclass's fields: cards by name, and figures to four places."""
    return {key: _written(value) for key, value in asdict(result).items()}


def _written(value: object) -> object:
    if isinstance(value, tuple):
        return [_written(item) for item in value]
    if isinstance(value, float):
        return round(value, 4) + 0.0  # never -0.0
    return str(value) if isinstance(value, Card) else value
