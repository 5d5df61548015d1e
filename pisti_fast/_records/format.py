"""Saved matches as JSON; docs/table.md describes the format.

Every version ever written must stay readable: tests/records/saved holds files that prove it. Any
addition needs a new VERSION.
"""

from collections.abc import Mapping
from typing import Any

from pisti_fast._base.arguments import read_bool, read_by_side, read_choice, read_int
from pisti_fast._base.errors import InputError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Card, Named, names
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.numbers import RANK_LETTERS, Rank
from pisti_fast._game.checks import MOST_POINTS, MOST_SCORE
from pisti_fast._game.origins import OpenSnapshot
from pisti_fast._game.round import Round
from pisti_fast._game.rules import PLAYS, RULE_KEYS, Rules
from pisti_fast._reading.files import SAVED_MATCH_FORMAT
from pisti_fast._reading.forms import read_round
from pisti_fast._records import conditions
from pisti_fast._records.entries import (
    Bottom,
    CardOrRank,
    Entry,
    Hand,
    Hidden,
    Played,
    Points,
    Snapshot,
    Start,
)
from pisti_fast._records.saved import (
    MOST_ENTRIES,
    DealtRound,
    PlayMatch,
    RealRound,
    SavedMatch,
    TableMatch,
)
from pisti_fast._records.saved_json import (
    check_version,
    laid_out,
    misshapen,
    read_array,
    read_object,
)

VERSION = 4  # a match is written in the earliest version that can hold it; see _version_for
MOST_ROUNDS = 10_000  # more than a saved file has room for

_FIRST_RULE_KEYS = tuple(key for key in RULE_KEYS if key != "teams")
_SNAPSHOT_KEYS = ("hands", "stock", "pile", "captured", "points")
_ENTRY_KEYS = ("start", "bottom", "hand", "played", "hidden", "snapshot", "points")


def is_saved_match(keys: Mapping[str, Any]) -> bool:
    """Whether a file's keys are meant as a saved match, and not as a position."""
    return "format" in keys or "rounds" in keys


def read_match(keys: Mapping[str, Any]) -> SavedMatch:
    """The match in a file's JSON object, checked card by card."""
    if keys.get("format") != SAVED_MATCH_FORMAT:
        raise InputError(Message("This is not a saved match."), "not_a_match", "format")
    check_version(keys, VERSION)
    try:
        read_int("version", keys.get("version"), 1, VERSION)
        return _match(keys)
    except InputError as error:
        raise damaged(error) from None


def damaged(cause: InputError) -> InputError:
    message = Message("The saved match is damaged. {problem}", problem=cause.message)
    return InputError(message, "damaged_match", cause.field)


def _match(keys: Mapping[str, Any]) -> SavedMatch:
    is_real = read_choice("command", keys.get("command"), ("table", "play")) == "table"
    own_keys = () if is_real else ("seed", "level")
    given = read_object(
        "match",
        keys,
        ("format", "version", "command", "rules", "rounds", *own_keys),
        () if is_real else ("chairs",),
    )
    rules = Rules(**read_object("rules", given["rules"], _FIRST_RULE_KEYS, ("teams",)))
    listed = read_array("rounds", given["rounds"], 1, MOST_ROUNDS)
    rounds: list[Any] = []
    for number, item in enumerate(listed, 1):
        try:
            rounds.append(_real_round(item, rules) if is_real else _dealt_round(item, rules))
            if number < len(listed) and rounds[-1].points is None:
                raise InputError(Message("It is unfinished, yet another round follows."))
        except InputError as error:
            message = Message("Round {number}: {problem}", number=number, problem=error.message)
            raise InputError(message, error.code, error.field) from None
    match: SavedMatch = TableMatch(tuple(rounds))
    if not is_real:
        seed = read_int("seed", given["seed"], 0, 2**64 - 1)
        level = read_int("level", given["level"], 1, 5)
        match = PlayMatch(tuple(rounds), seed, level, _chairs(given.get("chairs"), rules))
    match.advanced()  # refuses a score that has grown past the limit
    return match


def _chairs(value: object, rules: Rules) -> tuple[str, ...]:
    if value is None:
        return ()
    names = read_array("chairs", value, rules.players - 1, rules.players - 1)
    if not all(isinstance(name, str) for name in names):
        raise misshapen("chairs")
    return tuple(map(str, names))


def _dealt_round(item: object, rules: Rules) -> DealtRound:
    origin = "position" if isinstance(item, Mapping) and "position" in item else "deck"
    given = read_object(
        "rounds", item, ("seat", "score", origin, "played"), ("taken_over", *conditions.KEYS)
    )
    if origin == "deck":
        round = Round.from_deck(given["deck"], given["played"], rules)
    else:
        snapshot = read_object("position", given["position"], _SNAPSHOT_KEYS, ("bottom",))
        round = read_round(snapshot | {"played": given["played"]} | rules.to_position())
    return DealtRound(
        rules,
        read_int("seat", given["seat"], 1, rules.players),
        read_by_side("score", given["score"], MOST_SCORE, rules.sides),
        round,
        read_int("taken_over", given.get("taken_over", 0), 0, min(round.ply, PLAYS - 1)),
        conditions=conditions.read_conditions(given),
    )


def _real_round(item: object, rules: Rules) -> RealRound:
    given = read_object(
        "rounds", item, ("seat", "score", "entries"), ("newcomers", *conditions.KEYS)
    )
    newcomers = read_array("newcomers", given.get("newcomers", []), 0, rules.players - 1)
    entries = read_array("entries", given["entries"], 0, MOST_ENTRIES)
    return RealRound(
        rules,
        read_int("seat", given["seat"], 1, rules.players),
        read_by_side("score", given["score"], MOST_SCORE, rules.sides),
        tuple(_entry(entry, rules) for entry in entries),
        tuple(read_int("newcomers", chair, 1, rules.players - 1) for chair in newcomers),
        conditions=conditions.read_conditions(given),
    )


def _entry(item: object, rules: Rules) -> Entry:
    given = read_object("entries", item, (), (*_ENTRY_KEYS, "took"))
    match list(given.items()):
        case [("start", cards)]:
            return Start(read_cards_or_ranks("start", cards))
        case [("bottom", card)]:
            return Bottom(_one("bottom", card))
        case [("hand", cards)]:
            return Hand(read_cards_or_ranks("hand", cards))
        case [("played", card)]:
            return Played(_one("played", card))
        case [("played", "?"), ("took", took)] | [("took", took), ("played", "?")]:
            return Played(None, read_bool("took", took))
        case [("hidden", cards)]:
            return Hidden(read_cards_or_ranks("hidden", cards))
        case [("snapshot", snapshot)]:
            return _snapshot(snapshot, rules)
        case [("points", points)]:
            return Points(read_by_side("points", points, MOST_POINTS, rules.sides))
    raise misshapen("entries")


def _snapshot(item: object, rules: Rules) -> Snapshot:
    optional = ("seen", "captured", "points")
    given = read_object("snapshot", item, ("deal", "turn", "hand", "pile"), optional)
    captured, points = given.get("captured"), given.get("points")
    return Snapshot(
        read_int("deal", given["deal"], 1, rules.deals),
        read_int("turn", given["turn"], 1, rules.players),
        read_cards_or_ranks("hand", given["hand"]),
        read_named("pile", given["pile"]),
        read_cards_or_ranks("seen", given.get("seen")),
        None if captured is None else read_by_side("captured", captured, 52, rules.sides),
        None if points is None else read_by_side("points", points, MOST_POINTS, rules.sides),
    )


def read_named(key: str | None, value: object) -> tuple[Named, ...]:
    """Cards, ranks and missed cards, as a saved match can hold them: `as` is just an ace."""
    cards = read_cards(key, value, missed=True)
    return tuple(Rank(card.rank) if isinstance(card, Rank) else card for card in cards)


def read_cards_or_ranks(key: str | None, value: object) -> tuple[CardOrRank, ...]:
    cards = read_named(key, value)
    if None in cards:
        raise InputError(Message("These cards must be named: ? will not do."), "unseen_card", key)
    return tuple(card for card in cards if card is not None)


def _one(key: str, value: object) -> Named:
    cards = read_named(key, value)
    if len(cards) != 1:
        raise misshapen(key)
    return cards[0]


def match_text(match: SavedMatch) -> str:
    """The file's text."""
    version = _version_for(match)
    rules = {key: getattr(match.rules, key) for key in _FIRST_RULE_KEYS}
    rules |= {} if match.rules.teams else {"teams": False}
    keys: dict[str, Any] = {"format": SAVED_MATCH_FORMAT, "version": version, "command": "table"}
    if isinstance(match, PlayMatch):
        keys |= {"command": "play", "seed": match.seed, "level": match.level}
        keys |= {"chairs": match.chairs} if match.chairs else {}
    keys |= {"rules": rules, "rounds": [_round_keys(each) for each in match.rounds]}
    return laid_out(keys, levels=4) + "\n"


def _version_for(match: SavedMatch) -> int:
    if any(round.conditions for round in match.rounds):
        return 4
    is_set_up = isinstance(match, PlayMatch) and (
        match.chairs or any(each.taken_over or not each.round.deck for each in match.rounds)
    )
    if is_set_up or not match.rules.teams:
        return 3
    return 2 if any(round.newcomers for round in match.rounds) else 1


def _round_keys(saved: DealtRound | RealRound) -> dict[str, Any]:
    keys: dict[str, Any] = {"seat": saved.seat, "score": saved.score}
    keys |= saved.conditions.to_keys() if saved.conditions else {}
    if isinstance(saved, RealRound):
        keys |= {"newcomers": saved.newcomers} if saved.newcomers else {}
        return keys | {"entries": [entry_keys(entry) for entry in saved.entries]}
    round = saved.round
    keys |= {"taken_over": saved.taken_over} if saved.taken_over else {}
    if isinstance(round._origin, OpenSnapshot):
        keys["position"] = round._origin.to_position(round.rules)
    else:
        keys["deck"] = names(round.deck or ())
    return keys | {"played": names(round.played)}


def entry_keys(entry: Entry) -> dict[str, Any]:
    match entry:
        case Start(cards) | Hand(cards) | Hidden(cards):
            return {type(entry).__name__.lower(): [*map(written, cards)]}
        case Bottom(card):
            return {"bottom": written(card)}
        case Played(card, took):
            return {"played": written(card)} | ({"took": True} if took else {})
        case Points(points):
            return {"points": points}
        case Snapshot(deal, turn, hand, pile, seen, captured, earlier):
            lists = {"hand": hand, "pile": pile, "seen": seen}
            named = {key: [*map(written, cards)] for key, cards in lists.items()}
            counts = {"captured": captured, "points": earlier}
            return {"snapshot": {"deal": deal, "turn": turn} | named | counts}


def written(card: Named) -> str:
    """`TD`; `T` for a rank alone; `?` for a card that was not seen."""
    if card is None:
        return "?"
    return str(card) if isinstance(card, Card) else RANK_LETTERS[card.rank]
