"""Rounds of one team against an opponent, with earlier rounds at the same table."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pisti_fast import Round, Rules
from pisti_fast._core.handles import RoundState
from solver import StopFlag
from solver._arena.oracle import Oracle
from solver._habits.impressions import Acquaintance
from solver._players.people import PANEL
from solver._players.player import Player
from solver._players.registry import Strategy, read_player

_MOST_HISTORY = 1000


class Turn(NamedTuple):
    """A play of the team's."""

    state: RoundState
    hand: list[int]
    played: int
    dealt: RoundState  # as this deal began
    since: bytes


class Table:
    """Round `index` of a seed; the team has the first seat in every other one."""

    def __init__(self, opponent: str, players: int, seed: int, policy: Strategy) -> None:
        self.rules, self.seed = Rules(players=players), seed
        self.policy, self.opponent = self.build(policy), self.build(read_player(opponent))
        self._oracle = Oracle(self.policy, self.opponent, 24 if opponent in PANEL else 1)

    def build(self, strategy: Strategy, in_match: bool = False) -> Player:
        return strategy.build(self.rules, StopFlag(), in_match=in_match)

    def seats(self, index: int) -> range:
        return range(1 + index % 2, self.rules.players + 1, 2)

    def play(
        self, index: int, choose: Callable[[RoundState], int], earlier: int = 0
    ) -> tuple[list[Turn], RoundState]:
        """The team's turns, and the end. An `earlier` round has the seats moved on so far."""
        number = index * _MOST_HISTORY + earlier
        deal = Round.deal(self.seed, number, rules=self.rules)
        state = dealt = deal._state
        turns, since = [], b""
        for ply in range(48):
            if ply % (4 * self.rules.players) == 0:
                dealt, since = state, b""
            if (ply + index + earlier) % 2:
                card = self.opponent.card_for(state.view(), self.seed + number, ply)
            else:
                card = choose(state)
                held = deal._origin.hand(self.rules._state.hand_index(ply))
                turns.append(Turn(state, sorted({*held} - {*since}), card, dealt, since))
            state, since = state.after(bytes([card])), since + bytes([card])
        return turns, state

    def by_policy(self, state: RoundState) -> int:
        return self.policy.card_for(state.view(), 0, 0)

    def earlier(self, index: int, rounds: int) -> Iterator[tuple[int, RoundState]]:
        """Oldest first, with how many rounds ago each was. The policy plays for the team."""
        return ((ago, self.play(index, self.by_policy, ago)[1]) for ago in range(rounds, 0, -1))

    def acquaintances(self, index: int, rounds: int, strategy: Strategy) -> dict[int, Acquaintance]:
        players = self.rules.players
        known = {seat: Acquaintance(strategy.weights(players)) for seat in self.seats(index)}
        for ago, end in self.earlier(index, rounds):
            for seat, acquaintance in known.items():
                acquaintance.learn(end.record, 0, (seat - 1 + ago) % players + 1)
        return known

    def seat_of(self, state: RoundState) -> int:
        return self.rules._state.seat_at(state.ply)

    def values(
        self, index: int, turn: Turn, cards: list[int], worlds: int, partner_shown: bool = False
    ) -> dict[int, float]:
        """The team's final margin after each card, if the policy plays on for it."""
        seed = self.seed + index
        return self._oracle.card_values(turn.dealt, turn.since, cards, worlds, seed, partner_shown)
