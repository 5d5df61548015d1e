"""Who can take part in the arena."""

import re
from typing import NamedTuple

from pisti_fast import InputError, Rules
from pisti_fast._base.language import Message
from solver._arena.bots.entrant import read_bot
from solver._arena.bots.player import BotPlayer
from solver._arena.interface import BuildOptions, Entrant
from solver._arena.program import OutsideProgram, split_command
from solver._players.player import Player
from solver._policy.network_file import read_network
from solver._policy.shipped import weights
from solver._strategies.registry import Strategy, read_player

DEFAULT_SECONDS = 0.01  # a move, for a searching player named without an effort
_BOT_FILE = re.compile(r".+\.py(:[^:/\\]*)?")


class BuiltIn(NamedTuple):
    strategy: Strategy

    @property
    def name(self) -> str:
        network = self.strategy.network
        return str(self.strategy) + ("" if network is None else f"@{network.path}")

    @property
    def seconds_a_move(self) -> float:
        if not self.strategy.searches:
            return 1e-7
        return self.strategy.seconds or 1e-6 * (self.strategy.iterations or 1)

    def build(self, options: BuildOptions) -> Player:
        return self.strategy.build(options.rules, options.stop, in_match=options.in_match)

    def build_for_history(self, options: BuildOptions) -> Player | None:
        """Who plays the rounds that do not count: to save time, the expert's policy."""
        if not self.strategy.learns:
            return None
        return self.strategy._replace(name="policy").build(
            options.rules, options.stop, in_match=False
        )


class Outside(NamedTuple):
    command: str
    timeout: float
    seconds_a_move: float = 1e-3

    @property
    def name(self) -> str:
        return f"exec:{self.command}"

    def build(self, options: BuildOptions) -> Player:
        program = OutsideProgram(self.command, options.rules, self.timeout, options.stop)
        options.cleanup.callback(program.close)
        rules = options.rules
        return BotPlayer(0, program.ask, rules.target, weights(rules._game), program.note_round)


def read_entrant(
    player: object, timeout: float, rules: Rules, time: object = None, iterations: object = None
) -> Entrant:
    """The effort is for a search that is named without one."""
    if isinstance(player, Entrant):
        return player
    if isinstance(player, str) and player.startswith("exec:"):
        command = player.removeprefix("exec:")
        split_command(command)
        return Outside(command, timeout)
    if callable(player) or (isinstance(player, str) and _BOT_FILE.fullmatch(player)):
        return read_bot(player, timeout, rules.sides)
    name, at, path = player.partition("@") if isinstance(player, str) else (player, "", "")
    strategy = read_player(name).or_effort(time, iterations).with_default_effort(DEFAULT_SECONDS)
    if at and strategy.name not in ("expert", "policy"):
        message = Message("{name} has no network, so it takes no file.", name=strategy.name)
        raise InputError(message, "bad_value", "player")
    return BuiltIn(strategy._replace(network=read_network(path) if at else None))
