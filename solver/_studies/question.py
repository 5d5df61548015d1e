"""What a study is asked: the kind of position, and how to group and value those that are found."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from pisti_fast import InputError, Rules
from pisti_fast._base.arguments import known_keys, read_choice, read_int
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from pisti_fast._game.rules import HAND_SIZE, RULE_KEYS
from pisti_fast._game.suppositions import OTHERS
from solver._strategies.registry import MOST_ITERATIONS, Strategy, read_player, read_seed
from solver._studies.slots import MOST_SLOTS, Slot, Slots, check_possible, read_slots

Span = tuple[int, int]  # the least and the most

# In the order of pattern.pxd. The last two are leads, by which positions can only be grouped.
FIGURES = (
    *("seat", "deal", "hand_size", "pile_size", "pile_points", "jacks", "matches", "jacks_out"),
    *("captured", "points"),
)
NARROWING = FIGURES[:-2]
GROUPINGS = (*FIGURES, "score", "top", "bottom")
STUDY_KEYS = (
    *("hand", "pile", *NARROWING, "score", "by"),
    *("count", "among", "others", "iterations", "seed", *RULE_KEYS),
)

DEFAULT_COUNT, MOST_COUNT = 500, 10_000_000
DEFAULT_ITERATIONS = 3000
_USUAL_PLAYERS = "policy,keen,counter,casual"
_MOST_PLAYERS, _MOST_GROUPINGS = 16, 2
_ANY: Span = -1000, 1000
_SPAN = re.compile(r"([0-9]{1,4})(?:\.0+|\s*(\+)|\s*(?:[-–]|\.\.)\s*([0-9]{1,4}))?")


class Question(NamedTuple):
    rules: Rules
    hand: Slots
    pile: Slots
    spans: dict[str, Span]  # by figure
    score: tuple[Span, ...]  # ours first; empty outside a match
    by: tuple[str, ...]
    positions: int
    among: tuple[Strategy, ...]  # who play the rounds
    search: dict[str, Any]  # the keys of each position's hint
    seed: int

    def pattern(self) -> dict[str, Any]:
        """The struct Pattern."""
        slots = [*self.pile.each[::-1], *self.hand.each]
        ranks = {slot.rank for slot in slots}
        slots += [Slot("?")] * (sum(MOST_SLOTS.values()) - len(slots))
        least, most = zip(*(self.spans.get(key, _ANY) for key in FIGURES), strict=True)
        return {
            "slots": [slot.compiled(ranks) for slot in slots],
            "pile_slots": len(self.pile.each),
            "hand_slots": len(self.hand.each),
            "more_in_pile": self.pile.has_more,
            "more_in_hand": self.hand.has_more,
            "least": least,
            "most": most,
        }


def read_question(written: Mapping[str, object]) -> Question:
    given = {k: v for k, v in known_keys(written, STUDY_KEYS).items() if v is not None}
    rules = Rules.from_position(given)
    hand, pile = (read_slots(key, given.get(key)) for key in ("hand", "pile"))
    check_possible(hand, pile)
    limits = dict.fromkeys(NARROWING, (0, 4)) | {
        "seat": (1, rules.players),
        "deal": (1, rules.deals),
        "hand_size": (2, HAND_SIZE),
        "pile_size": (0, 51),
        "pile_points": (0, 13),
    }
    spans = {key: _span(key, given[key], *limits[key]) for key in NARROWING if key in given}
    by = tuple(dict.fromkeys(read_choice("by", key, GROUPINGS) for key in _listed(given.get("by"))))
    if len(by) > _MOST_GROUPINGS:
        message = Message("by takes at most {count} keys.", count=_MOST_GROUPINGS)
        raise InputError(message, "bad_value", "by")
    iterations = given.get("iterations", DEFAULT_ITERATIONS)
    search: dict[str, Any] = {"iterations": read_int("iterations", iterations, 1, MOST_ITERATIONS)}
    if "others" in given:
        search["others"] = read_choice("others", given["others"], OTHERS)
    return Question(
        rules,
        hand,
        pile,
        spans,
        _score(given.get("score", ["0+"] * rules.sides if "score" in by else None), rules),
        by,
        read_int("count", given.get("count", DEFAULT_COUNT), 1, MOST_COUNT),
        _players(given.get("among", _USUAL_PLAYERS)),
        search,
        read_seed(given.get("seed")),
    )


def _listed(value: object) -> list[object]:
    if isinstance(value, str):
        return [*value.replace(",", " ").split()]
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def _span(key: str, value: object, low: int, high: int) -> Span:
    """`3`, `1-3` or `3+`."""
    found = _SPAN.fullmatch(str(value).strip())
    if found:
        least = int(found[1])
        most = high if found[2] else int(found[3] or least)
        if low <= least <= most <= high:
            return least, most
    message = Message(
        "{key} must be a number from {low} to {high}, or a range such as {low}-{high} or {low}+; "
        "not {value}.",
        key=key,
        low=low,
        high=high,
        value=quoted(value),
    )
    raise InputError(message, "bad_value", key)


def _score(value: object, rules: Rules) -> tuple[Span, ...]:
    if value is None:
        return ()
    if len(parts := _listed(value)) != rules.sides:
        message = Message(
            "score needs a number or a range for each side, such as {example}.",
            example=",".join(("100-120", "140+", "0+", "0+")[: rules.sides]),
        )
        raise InputError(message, "bad_value", "score")
    return tuple(_span("score", part, 0, rules.target - 1) for part in parts)


def _players(value: object) -> tuple[Strategy, ...]:
    players = tuple(map(read_player, _listed(value)[: _MOST_PLAYERS + 1]))
    if not 0 < len(players) <= _MOST_PLAYERS or any(player.searches for player in players):
        message = Message(
            "among takes up to {count} players that do not search, such as policy,keen.",
            count=_MOST_PLAYERS,
        )
        raise InputError(message, "bad_value", "among")
    return players
