"""What the arena asks of an entrant, which is a picklable recipe for a compiled player."""

from contextlib import ExitStack
from typing import NamedTuple, Protocol, runtime_checkable

from pisti_fast import PistiError, Rules
from solver._players.player import Player
from solver._runtime.stop import StopFlag


class PlayerError(PistiError):
    """A player hung, died, failed, or played a card that it did not hold."""


class BuildOptions(NamedTuple):
    rules: Rules
    in_match: bool
    stop: StopFlag
    cleanup: ExitStack  # closed when the player is no longer needed


@runtime_checkable
class Entrant(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def seconds_a_move(self) -> float:
        """A rough guess, from which the size of a block of pairs is chosen."""

    def build(self, options: BuildOptions) -> Player:
        """A player for one thread. If it fails, it keeps the exception as `failure`."""
