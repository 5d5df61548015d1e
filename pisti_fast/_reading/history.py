"""The key `history`: finished rounds, each with the seat that the player now asking had in it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sized
from typing import Any

from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import InputError, PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.lists import read_cards
from pisti_fast._game.checks import check_hidden_count, check_start
from pisti_fast._game.history import MOST_HISTORY, PastRound
from pisti_fast._game.origins import SeenStart
from pisti_fast._game.round import Round
from pisti_fast._game.rules import PLAYS, RULE_KEYS, Rules
from pisti_fast._game.sides import game_name
from pisti_fast._reading.bottom import misplaced_bottom, read_bottom, resolve_with_bottom

Keys = dict[str, Any]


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
                item = _past_round(keys | rules.to_position() | own_rules, whole_round)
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


def counted_once(given: Any, kept: Sized) -> tuple[Message, ...]:
    """What to say if fewer rounds were kept than the key `history` gave."""
    if not given or len(given) == len(kept):
        return ()
    repeats = len(given) - len(kept)
    return (
        Message("Each round of history counts once. Repeats left out: {count}.", count=repeats),
    )


def past_round(round: Round, seat: int) -> PastRound:
    return PastRound(round.rules, seat, round._origin.public(round.rules), round.played)


def _past_round(keys: Keys, whole_round: Callable[[Keys], Round]) -> PastRound:
    rules = Rules.from_position(keys)
    if "seat" not in keys:
        message = Message("seat is missing. Give the seat that you had in that round.")
        raise PositionError(message, "missing_key", "seat")
    seat = read_int("seat", keys.pop("seat"), 1, rules.players)
    for key in keys.keys() & {"history", "hand", "play"}:
        message = Message("{key} does not belong in a finished round.", key=key)
        raise PositionError(message, "mixed_forms", key)
    keys["played"] = played = read_cards("played", keys.get("played"), missed=True)
    if "start" in keys and None in played:
        return round_with_gaps(keys, rules, seat)
    if "hands" not in keys:
        _check_all_played(played)
    return past_round(whole_round(keys), seat)


def _check_all_played(played: Sized) -> None:
    if len(played) != PLAYS:
        message = Message(
            "played must have all 48 cards, not {count}. Write ? for any that you missed.",
            count=len(played),
        )
        raise PositionError(message, "round_not_over", "played")


def round_with_gaps(keys: Mapping[str, Any], rules: Rules, seat: int) -> PastRound:
    lists = {key: read_cards(key, keys.get(key), missed=True) for key in ("start", "played")}
    lists["hidden"] = read_cards("hidden", keys.get("hidden"))
    _check_all_played(lists["played"])
    places = [("played", ply) for ply in rules._state.last_hand_plies()]
    surely_seen = all(lists[key][at] is not None for key, at in places)
    named = read_bottom(keys, rules, [])
    resolver, bottom = resolve_with_bottom(lists, named, places, among_them=surely_seen)
    start, played = resolver.cards("start"), resolver.cards_or_missed("played")
    check_start(start)
    is_dealers = bottom in [played[at] for _, at in places]
    if bottom is not None and not is_dealers and (surely_seen or bottom in (*start, *played)):
        raise misplaced_bottom(bottom, "played")
    hidden = resolver.cards("hidden")
    check_hidden_count(len(hidden), start)
    return PastRound(rules, seat, SeenStart(start, bottom), played, hidden=hidden)


def _check_players(past: PastRound, rules: Rules) -> None:
    if past.rules._game != rules._game:
        message = Message(
            "It had {then}, and this position has {now}.",
            then=game_name(past.rules),
            now=game_name(rules),
        )
        is_count = past.rules.players != rules.players
        raise PositionError(message, "conflict", "players" if is_count else "teams")
