"""Who can take part in the arena. An entrant is a picklable recipe for a compiled player."""

import re
from contextlib import ExitStack
from typing import NamedTuple, Protocol, runtime_checkable

from pisti_fast import Rules
from solver._arena._foreign import Foreign
from solver._arena._program import Program, split_command
from solver._bots._entrant import read_bot
from solver._players import Strategy, read_player
from solver._stop import StopFlag
from solver.ismcts._player import Player

DEFAULT_SECONDS = 0.01  # a move, for a searching player named without an effort
_BOT_FILE = re.compile(r".+\.py(:[^:/\\]*)?")


class Venue(NamedTuple):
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
        """A rough guess, to size blocks of pairs."""

    def enter(self, venue: Venue) -> Player:
        """A player for one thread. If it fails, it keeps the exception as `failure`."""


class BuiltIn(NamedTuple):
    strategy: Strategy

    @property
    def name(self) -> str:
        return str(self.strategy)

    @property
    def seconds_a_move(self) -> float:
        if not self.strategy.searches:
            return 1e-7
        return self.strategy.seconds or 1e-6 * (self.strategy.iterations or 1)

    def enter(self, venue: Venue) -> Player:
        return self.strategy.build(venue.rules, venue.stop, in_match=venue.in_match)


class Outside(NamedTuple):
    command: str
    timeout: float
    seconds_a_move: float = 1e-3

    @property
    def name(self) -> str:
        return f"exec:{self.command}"

    def enter(self, venue: Venue) -> Player:
        program = Program(self.command, venue.rules, self.timeout, venue.stop)
        venue.cleanup.callback(program.close)
        return Foreign(program.ask)


def read_entrant(player: object, timeout: float) -> Entrant:
    if isinstance(player, Entrant):
        return player
    if isinstance(player, str) and player.startswith("exec:"):
        command = player.removeprefix("exec:")
        split_command(command)
        return Outside(command, timeout)
    if callable(player) or (isinstance(player, str) and _BOT_FILE.fullmatch(player)):
        return read_bot(player, timeout)
    return BuiltIn(read_player(player).with_default_effort(DEFAULT_SECONDS))
