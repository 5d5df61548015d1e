"""The house rules, and the order of play that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

from pisti_fast._core import RulesState
from pisti_fast._errors import check_type
from pisti_fast._values import read_bool, read_choice, read_int, read_int_choice

PLAYS = 48
CENTRE = 4
HAND_SIZE = 4
HANDS = 12
HIDDEN_SEEN_BY = ("team", "player", "all", "nobody")  # in the order of the core's enum

_rules_state = cache(RulesState)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """The house rules; the defaults are the standard game."""

    players: int = 4
    target: int = 151
    jack_pisti: int = 20
    last_card_pisti: bool = False
    hidden_seen_by: str = "team"
    show_bottom: bool = True

    def __post_init__(self) -> None:
        checked = {
            "players": read_int_choice("players", self.players, (4, 2)),
            "target": read_int("target", self.target, 1, 1000),
            "jack_pisti": read_int_choice("jack_pisti", self.jack_pisti, (20, 10, 0)),
            "last_card_pisti": read_bool("last_card_pisti", self.last_card_pisti),
            "hidden_seen_by": read_choice("hidden_seen_by", self.hidden_seen_by, HIDDEN_SEEN_BY),
            "show_bottom": read_bool("show_bottom", self.show_bottom),
        }
        for key, value in checked.items():
            object.__setattr__(self, key, value)

    @staticmethod
    def from_position(position: Mapping[str, Any]) -> "Rules":
        """The rules that a position names; its other keys are passed over."""
        if type(position) is not dict:  # quicker than the check, on the way of every batch line
            check_type("position", position, Mapping)
        named = {key: position[key] for key in RULE_KEYS if position.get(key) is not None}
        return Rules(**named) if named else STANDARD

    def to_position(self) -> dict[str, Any]:
        """The keys that differ from the standard game."""
        values = {key: getattr(self, key) for key in RULE_KEYS}
        return {key: value for key, value in values.items() if value != getattr(STANDARD, key)}

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{k}={v!r}' for k, v in self.to_position().items())})"

    @property
    def deals(self) -> int:
        """How many times a round the hands are dealt."""
        return HANDS // self.players

    @property
    def _state(self) -> RulesState:
        return self._compiled(count_majority=True)

    def _compiled(self, *, count_majority: bool) -> RulesState:
        return _rules_state(
            self.players,
            self.jack_pisti,
            self.last_card_pisti,
            HIDDEN_SEEN_BY.index(self.hidden_seen_by),
            self.show_bottom,
            count_majority,
        )

    # A ply is the number of plays made so far. Seats and deals count from 1.

    def _seat_at(self, ply: int) -> int:
        return ply % self.players + 1

    def _deal_at(self, ply: int) -> int:
        return ply // (HAND_SIZE * self.players) + 1

    def _hand_size_at(self, ply: int) -> int:
        return HAND_SIZE - ply // self.players % HAND_SIZE

    def _hand_index(self, ply: int) -> int:
        """Which of the round's twelve hands, in dealing order, plays at `ply`."""
        return (self._deal_at(ply) - 1) * self.players + ply % self.players

    def _last_hand_plies(self) -> range:
        """When the dealer's last hand, which has the bottom card, is played."""
        return range(PLAYS - 1 - (HAND_SIZE - 1) * self.players, PLAYS, self.players)

    def _sees_hidden(self, first_taker: int, seat: int) -> bool:
        if self.hidden_seen_by == "team":
            return first_taker % 2 == seat % 2
        return self.hidden_seen_by == "all" or (
            self.hidden_seen_by == "player" and first_taker == seat
        )


RULE_KEYS = tuple(field.name for field in fields(Rules))
STANDARD = Rules()


def read_rules(rules: Rules) -> Rules:
    """The argument `rules` of a public function."""
    check_type("rules", rules, Rules)
    return rules
