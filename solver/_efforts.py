"""Search options, for the calls that take a player by its name alone."""

from pisti_fast import InputError
from pisti_fast._i18n import Message
from solver._players import SEARCHERS, read_seconds


def with_effort(player: str, time: float | None, iterations: int | None) -> str:
    """The name with this effort after it, if it is that of a search and has no effort yet."""
    if time is not None and iterations is not None:
        raise InputError(Message("Give time or iterations, not both."), "conflict", "time")
    effort = iterations if time is None else f"{read_seconds('time', time):.9f}s"
    if effort is None or player.strip().lower() not in SEARCHERS:
        return player
    return f"{player}:{effort}"


def chosen_player(player: str | None, level: int | None, default: str) -> str:
    if player is not None and level is not None:
        raise InputError(Message("Give player or level, not both."), "conflict", "level")
    if level is not None:
        return f"level:{level}"
    return default if player is None else player
