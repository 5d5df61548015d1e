"""The house rules."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Any

from pisti_fast._base.arguments import (
    known_keys,
    read_bool,
    read_choice,
    read_int,
    read_int_choice,
    repeated_key,
)
from pisti_fast._base.errors import InputError, check_type
from pisti_fast._base.language import Message
from pisti_fast._core.handles import RulesState

PLAYS = 48
CENTRE = 4
HAND_SIZE = 4
HANDS = 12
HIDDEN_SEEN_BY = ("team", "player", "all", "nobody")  # in the order of the core's enum

# Each game by its name, which its network has too: how many play, and `teams`.
GAMES = {"4": (4, True), "2": (2, True), "3": (3, False), "4-alone": (4, False)}
_NAMES = {seating: name for name, seating in GAMES.items()}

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
    teams: bool = None  # type: ignore[assignment]  # left out, it is true unless three play

    def __post_init__(self) -> None:
        players = read_int_choice("players", self.players, (4, 3, 2))
        checked = {
            "players": players,
            "teams": _read_teams(self.teams, players),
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
        if "rules" in position and isinstance(position["rules"], Mapping | Rules):
            position = with_rules_unnested(position)
        named = {key: position[key] for key in RULE_KEYS if position.get(key) is not None}
        return Rules(**named) if named else STANDARD

    def to_position(self) -> dict[str, Any]:
        """The keys that differ from the standard game."""
        values = {key: getattr(self, key) for key in RULE_KEYS}
        values["teams"] |= self.players == 3  # that goes without saying
        return {key: value for key, value in values.items() if value != getattr(STANDARD, key)}

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{k}={v!r}' for k, v in self.to_position().items())})"

    @property
    def deals(self) -> int:
        """How many times a round the hands are dealt."""
        return HANDS // self.players

    @property
    def sides(self) -> int:
        """How many score apart: two teams, or else every player."""
        return 2 if self.teams else self.players

    @property
    def _game(self) -> str:
        return _NAMES[self.players, self.teams]

    @property
    def _state(self) -> RulesState:
        """The core's rules, which know the order of play."""
        return self._compiled(count_majority=True)

    def _compiled(self, *, count_majority: bool) -> RulesState:
        return _rules_state(
            self.players,
            self.jack_pisti,
            self.last_card_pisti,
            HIDDEN_SEEN_BY.index(self.hidden_seen_by),
            self.show_bottom,
            count_majority,
            self.sides,
        )


def _read_teams(teams: object, players: int) -> bool:
    if teams is None:
        return players != 3
    if read_bool("teams", teams) and players == 3:
        message = Message("Three players cannot make two teams. Leave teams out.")
        raise InputError(message, "conflict", "teams")
    return read_bool("teams", teams) or players == 2  # two play the same game either way


def _restore(rules: Rules, state: list[object]) -> None:
    """The first release's pickles end before `teams`."""
    for key, value in zip(RULE_KEYS, [*state, True], strict=False):
        object.__setattr__(rules, key, value)


def rules_of_game(name: str, **house_rules: Any) -> Rules:
    return Rules(players=GAMES[name][0], teams=GAMES[name][1], **house_rules)


Rules.__setstate__ = _restore  # type: ignore[attr-defined]
RULE_KEYS = tuple(field.name for field in fields(Rules))
STANDARD = Rules()


def with_rules_unnested(position: Mapping[str, Any]) -> dict[str, Any]:
    """A position's keys, with those that it has under `rules` among them."""
    keys = dict(position)
    nested = keys.pop("rules", None)
    if isinstance(nested, Rules):
        nested = asdict(nested)
    if nested is None or (isinstance(nested, str) and not nested.strip()):
        return keys
    if not isinstance(nested, Mapping):
        message = Message('rules must hold keys and their values, such as {{"players": 2}}.')
        raise InputError(message, "bad_value", "rules")
    rules: dict[str, Any] = known_keys(nested, RULE_KEYS)
    for key, value in rules.items():
        if keys.get(key) is None:
            keys[key] = value
        elif value is not None and Rules(**{key: value}) != Rules(**{key: keys[key]}):
            raise repeated_key(key)
    return keys


def read_rules(rules: Rules) -> Rules:
    """The argument `rules` of a public function."""
    check_type("rules", rules, Rules)
    return rules
