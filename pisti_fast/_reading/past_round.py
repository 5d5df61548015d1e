"""One round of `history`. A real table's record may have gaps, or lack its start or its end."""

from collections.abc import Callable, Mapping, Sized
from typing import Any

from pisti_fast._base.arguments import read_by_side, read_int
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.lists import read_cards
from pisti_fast._game.checks import (
    captured_fault,
    check_hidden_count,
    check_start,
    pile_fault,
    read_points,
)
from pisti_fast._game.history import PastRound
from pisti_fast._game.origins import Moment, SeenSnapshot, SeenStart, Unknown, even_split
from pisti_fast._game.round import Round
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast._game.sides import side_at, side_of
from pisti_fast._reading.bottom import misplaced_bottom, read_bottom, resolve_with_bottom
from pisti_fast._reading.took import read_numbers, read_took

Keys = dict[str, Any]

OWN_KEYS = ("last_play", "leavers", "seats")  # which no position has


def past_round(round: Round, seat: int) -> PastRound:
    return PastRound(round.rules, seat, round._origin.public(round.rules), round.played)


def read_past_round(keys: Keys, whole_round: Callable[[Keys], Round]) -> PastRound:
    rules = Rules.from_position(keys)
    if "seat" not in keys:
        message = Message("seat is missing. Give the seat that you had in that round.")
        raise PositionError(message, "missing_key", "seat")
    seat = read_int("seat", keys.pop("seat"), 1, rules.players)
    for key in keys.keys() & {"history", "hand", "play"}:
        message = Message("{key} does not belong in a finished round.", key=key)
        raise PositionError(message, "mixed_forms", key)
    leavers = read_numbers("leavers", keys.pop("leavers", ()), rules.players - 1)
    seats = read_numbers("seats", keys.pop("seats", ()), rules.players, low=0)
    present = [each for each in seats if each]
    if len(seats) not in (0, rules.players - 1) or len(present) > len({*present}):
        message = Message("seats needs a seat of its own for each other player, or 0.")
        raise PositionError(message, "bad_value", "seats")
    keys["played"] = played = read_cards("played", keys.get("played"), missed=True)
    if keys.keys().isdisjoint({"start", "deck", "hands"}) and keys.keys() & {"since", "last_play"}:
        past = _joined_round(keys, rules, seat)
    elif "start" in keys and (None in played or "last_play" in keys):
        past = round_with_gaps(keys, rules, seat)
    else:
        if "hands" not in keys:
            _check_all_played(played, PLAYS)
        past = past_round(whole_round(keys), seat)
    return past._replace(leavers=tuple(leavers), seats=tuple(seats))


def _last_play(keys: Mapping[str, Any]) -> int:
    return read_int("last_play", keys.get("last_play", PLAYS), 0, PLAYS)


def _check_all_played(played: Sized, plays: int) -> None:
    if len(played) != plays:
        message = Message(
            "played must have all {plays} cards, not {count}. Write ? for any that you missed.",
            plays=plays,
            count=len(played),
        )
        raise PositionError(message, "round_not_over", "played")


def round_with_gaps(keys: Mapping[str, Any], rules: Rules, seat: int) -> PastRound:
    lists = {key: read_cards(key, keys.get(key), missed=True) for key in ("start", "played")}
    lists["hidden"] = read_cards("hidden", keys.get("hidden"))
    _check_all_played(lists["played"], plays := _last_play(keys))
    places = [("played", ply) for ply in rules._state.last_hand_plies() if ply < plays]
    surely_seen = plays == PLAYS and all(lists[key][at] is not None for key, at in places)
    named = read_bottom(keys, rules, [], is_one_seats=True)
    resolver, bottom = resolve_with_bottom(lists, named, places, among_them=surely_seen)
    start, played = resolver.cards("start"), resolver.cards_or_missed("played")
    check_start(start)
    is_dealers = bottom in [played[at] for _, at in places]
    if bottom is not None and not is_dealers and (surely_seen or bottom in (*start, *played)):
        raise misplaced_bottom(bottom, "played")
    hidden, origin = resolver.cards("hidden"), SeenStart(start, bottom)
    check_hidden_count(len(hidden), start)
    took = tuple(sorted(read_took(keys, origin, played, rules)))
    return PastRound(rules, seat, origin, played, took, hidden)


def _joined_round(keys: Mapping[str, Any], rules: Rules, seat: int) -> PastRound:
    """A snapshot without a hand, and the plays `since`. Its pairs have the side of `seat` first."""
    lists = {k: read_cards(k, keys.get(k), missed=k != "seen") for k in ("pile", "seen", "since")}
    named = read_bottom(keys, rules, [], is_one_seats=True)
    resolver, bottom = resolve_with_bottom(lists, named, [], among_them=False)
    pile, since = resolver.cards_or_missed("pile"), resolver.cards_or_missed("since")
    moment, us = Moment(_last_play(keys) - len(since), len(pile)), side_of(rules, seat)
    if not 0 <= moment.ply < PLAYS or len(lists["seen"]) > moment.taken:
        message = Message("since, pile and seen do not fit one round. Check their sizes.")
        raise PositionError(message, "bad_size", "since")
    if fault := pile_fault("pile", pile, moment.ply):
        raise fault
    captured = even_split(rules, *moment)
    if "captured" in keys:
        captured = us.by_side(read_by_side("captured", keys["captured"], 52, rules.sides))
        movers_first = side_at(rules, moment.ply).ours_first(captured)
        if fault := captured_fault(rules, movers_first, len(pile), moment.ply):
            raise fault
    points = read_points(keys, rules, us)
    unknown = Unknown(captured="captured" not in keys, points="points" not in keys)
    seen = tuple(sorted(resolver.cards("seen")))
    origin = SeenSnapshot(moment.ply, pile, seen, captured, points, bottom, unknown)
    return PastRound(
        rules, seat, origin, since, tuple(sorted(read_took(keys, origin, since, rules)))
    )
