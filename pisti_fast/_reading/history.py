"""The key `history`: finished rounds, each with the seat that the player now asking had in it."""

from collections.abc import Callable, Hashable, Iterable, Sized
from typing import Any

from pisti_fast._base.errors import InputError, PositionError
from pisti_fast._base.language import Message
from pisti_fast._game.history import MOST_HISTORY, PastRound
from pisti_fast._game.origins import SeenStart
from pisti_fast._game.round import Round
from pisti_fast._game.rules import RULE_KEYS, Rules
from pisti_fast._game.sides import game_name
from pisti_fast._reading.past_round import Keys, read_past_round


def read_history(
    value: object,
    rules: Rules,
    plain_keys: Callable[[object], Keys],
    whole_round: Callable[[Keys], Round],
) -> tuple[PastRound, ...]:
    """A round has the house rules of the position, but for any that it names. It counts once."""
    if not isinstance(value, list | tuple):
        message = Message(
            "history must be a list of finished rounds, each with start, played and seat. "
            "To read them from a file or a saved match, use --history FILE."
        )
        raise PositionError(message, "bad_value", "history")
    if len(value) > MOST_HISTORY:
        message = Message(
            "history has {count} rounds, and can have {limit}. Leave out the oldest.",
            count=len(value),
            limit=MOST_HISTORY,
        )
        raise PositionError(message, "too_large", "history")
    rounds: dict[Hashable, PastRound] = {}
    for number, item in enumerate(value, 1):
        try:
            if not isinstance(item, PastRound):
                keys = plain_keys(item)
                own_rules = {key: keys[key] for key in RULE_KEYS if key in keys}
                item = read_past_round(keys | rules.to_position() | own_rules, whole_round)
            _check_players(item, rules)
        except InputError as error:
            message = Message(
                "Round {number} of history: {problem}", number=number, problem=error.message
            )
            raise PositionError(message, error.code, "history") from None
        # A later copy of a match may know who left the table after the round.
        if identity(item) not in rounds or item.leavers:
            rounds[identity(item)] = item
    return tuple(rounds.values())


def identity(past: PastRound) -> Hashable:
    """What tells a round from others, however it was written. Another seat makes another round."""
    origin = past.origin
    return past.seat, origin.start if isinstance(origin, SeenStart) else origin, past.played


def besides(history: tuple[PastRound, ...], known: Iterable[PastRound]) -> tuple[PastRound, ...]:
    """Without the rounds of the very match or review that the history is given for."""
    repeats = set(map(identity, known)) if history else set()
    return tuple(past for past in history if identity(past) not in repeats)


def counted_once(given: Any, rounds: Sized) -> tuple[Message, ...]:
    """What to say if the key `history` gave some of these rounds more than once."""
    if not given or len(given) == len(rounds):
        return ()
    repeats = len(given) - len(rounds)
    return (
        Message("Each round of history counts once. Repeats left out: {count}.", count=repeats),
    )


def _check_players(past: PastRound, rules: Rules) -> None:
    if past.rules._game != rules._game:
        message = Message(
            "It had {then}, and this position has {now}.",
            then=game_name(past.rules),
            now=game_name(rules),
        )
        is_count = past.rules.players != rules.players
        raise PositionError(message, "conflict", "players" if is_count else "teams")
