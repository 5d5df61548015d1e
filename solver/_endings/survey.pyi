from typing import Any

from solver._players.observer import Observer

def survey(
    observer: Observer, worlds: int
) -> dict[int, tuple[dict[str, Any], dict[int, float]]]: ...
