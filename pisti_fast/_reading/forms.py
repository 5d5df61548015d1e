"""Reading a position: which form its keys make, and so which reader gets them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict, TypeVar

from pisti_fast._base.arguments import known_keys, read_int
from pisti_fast._base.errors import InputError, PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import BY_NAME, CARDS
from pisti_fast._cards.lists import Cards, read_cards
from pisti_fast._cards.numbers import MOST_CARD_TEXT, Rank
from pisti_fast._game.checks import check_seat_and_deal, read_score, round_is_over
from pisti_fast._game.history import History, PastRound
from pisti_fast._game.line import is_line, read_line
from pisti_fast._game.origins import Dealt
from pisti_fast._game.position import Setting
from pisti_fast._game.round import Round
from pisti_fast._game.rules import HANDS, PLAYS, RULE_KEYS, STANDARD, Rules, with_rules_unnested
from pisti_fast._game.view import View
from pisti_fast._reading.all_hands import read_finished, read_open_snapshot
from pisti_fast._reading.bottom import bottom_is_not_last, read_one
from pisti_fast._reading.figures import with_numbers_named
from pisti_fast._reading.from_memory import read_memory
from pisti_fast._reading.from_start import read_record
from pisti_fast._reading.history import counted_once, read_history
from pisti_fast._reading.past_round import OWN_KEYS, round_with_gaps
from pisti_fast._reading.rewinding import round_before, view_before
from pisti_fast._reading.unseen import with_unseen, without_unseen
from pisti_fast._reading.what_ifs import NARROWING_KEYS, WHAT_IF_KEYS, supposing

# Each form by the key that marks it, with the other keys that it takes.
_FORMS = {
    "deck": ("played", "bottom", "seat", "deal"),
    "hands": ("stock", "pile", "captured", "points", "played", "bottom", "seat", "deal"),
    "start": ("hand", "played", "took", "bottom", "bottom_known", "hidden", "seat", "deal"),
    "hand": (
        *("pile", "top", "pile_size", "seen", "unseen", "hidden", "since", "took"),
        *("seat", "deal", "bottom", "bottom_known", "captured", "points"),
    ),
}
_GENERAL_KEYS = ("id", "score", "history", "numbers", "rules", "round", "play")
_IN_ANY_FORM = (*_GENERAL_KEYS, *RULE_KEYS, *WHAT_IF_KEYS)
POSITION_KEYS = tuple(
    dict.fromkeys([key for form, keys in _FORMS.items() for key in (form, *keys)] + [*_IN_ANY_FORM])
)
_PLAIN_DECK_KEYS = frozenset(("deck", "played", "id", *RULE_KEYS))
_STANDARD_SETTING = Setting(STANDARD)
_MOST_ROUNDS = 10_000
_MAY_BE_UNKNOWN = ("seat", "deal", "pile_size", "captured", "points", "score")

Keys = Mapping[str, Any] | str  # the text is a line, as from `to_line`
P = TypeVar("P", Round, View)


class Known(TypedDict, total=False):
    """Keys that may be given apart from their position. Only `history` replaces the position's."""

    history: Sequence[Mapping[str, Any]] | None
    unseen: Cards | None
    out: Cards | None
    holds: Mapping[Any, Cards] | str | None
    lacks: Mapping[Any, Cards] | str | None
    others: str | None
    read_plays: bool | None


class CheckedKeys(dict[str, Any]):
    """Known keys, spelled plainly, with any `rules` among them. No reader checks them again."""


class _Keys(NamedTuple):
    given: dict[str, Any]  # those that have a value
    form: str | None  # the one that marks their form
    assumed: list[Message]


def check_keys(written: Mapping[str, Any], more: Collection[str] = ()) -> CheckedKeys:
    """Those that have a value. A key that is neither a position's nor in `more` is refused."""
    keys = with_rules_unnested(known_keys(written, (*POSITION_KEYS, *more)))
    return CheckedKeys({key: value for key, value in keys.items() if value is not None})


def read_round(position: Keys, *, ignore: Collection[str] = ()) -> Round:
    """A position that gives every card's place: by `deck`, by `hands`, or a finished round.

    An unknown key is refused, unless it is in `ignore`. A position's own key is always read.
    """
    return _plain_deck(position) or _only_round(_keys(position, ignore))


def read_view(position: Keys, *, ignore: Collection[str] = ()) -> View:
    """What the seat to move knows, from a position of any form. See `read_round` for `ignore`."""
    if plain := _plain_deck(position):
        return plain.view()
    return _view(_keys(position, ignore))


def read_position(position: Keys, *, ignore: Collection[str] = ()) -> Round | View:
    """A View if the position has one seat's `hand` or a what-if, and otherwise a Round."""
    if plain := _plain_deck(position):
        return plain
    keys = _keys(position, ignore)
    is_one_seats = keys.given.keys() & {"hand", *NARROWING_KEYS}
    return _view(keys) if is_one_seats else _only_round(keys)


def assuming(position: P, *assumed: Message) -> P:
    """The same position, with more to say under `assumed`."""
    return position._with(assumed=(*assumed, *position._setting.assumed)) if assumed else position


def with_history(position: P, history: object, seat: int | None = None) -> P:
    """With the rounds of the key `history`, as `seat` or else the seat to move saw them."""
    if _is_empty("history", history):
        return position
    rounds = past_rounds(history, position.rules)
    position = position._with(history=History(rounds, seat or position.seat))
    return assuming(position, *counted_once(history, rounds))


def amended(view: View, known: Mapping[str, Any]) -> View:
    """With the keys of `Known`, as Python's arguments give them."""
    for key in known.keys() - Known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {key!r}")
    keys = {key: value for key, value in known.items() if not _is_empty(key, value)}
    view = with_history(view, keys.get("history"))
    return supposing(with_unseen(view, keys["unseen"]) if "unseen" in keys else view, keys)


def past_rounds(history: object, rules: Rules) -> tuple[PastRound, ...]:
    return read_history(history, rules, lambda item: _keys(item, (), OWN_KEYS).given, read_round)


def read_with_gaps(position: Keys) -> tuple[PastRound, Setting]:
    """A finished round as its `seat` saw it, in which some cards of `played` were missed."""
    given = _keys(position, ()).given
    rules = Rules.from_position(given)
    seat = read_int("seat", given.get("seat"), 1, rules.players)
    history = History(past_rounds(given.get("history", ()), rules), seat)
    score = read_score(given.get("score"), rules, PLAYS)
    return round_with_gaps(given, rules, seat), Setting(rules, score, history=history)


def not_used(key: str, reason: Message) -> Message:
    return Message("{key} was not used: {reason}", key=key, reason=reason)


def _only_round(keys: _Keys) -> Round:
    open_cards = Message("every card's place is known.")
    unused = [not_used(key, open_cards) for key in WHAT_IF_KEYS if key in keys.given]
    return assuming(_round(keys), *unused)


def _round(keys: _Keys) -> Round:
    given, form, assumed = keys
    if form in ("hand", None) or "hand" in given:
        message = Message(
            "This needs every card's place. Give deck and played; or hands, with pile and stock; "
            "or start and all 48 cards of played."
        )
        raise PositionError(message, "missing_key", "deck")
    round = _open_round(given, form)
    if round.is_over and form != "hands":
        over = Message("the round is over, so nobody is to move.")
        assumed = assumed + [not_used(key, over) for key in ("seat", "deal") if key in given]
    round = assuming(round, *assumed)
    round = round_before(round, given["play"]) if "play" in given else round
    return with_history(round, given.get("history"))


def _view(keys: _Keys) -> View:
    given, form, assumed = keys
    if form in ("deck", "hands") or (form == "start" and "play" in given and "hand" not in given):
        return supposing(_round(keys).view(), given)
    if "hand" not in given:
        if len(read_cards("played", given.get("played"), missed=True)) >= PLAYS:
            raise round_is_over()
        message = Message("hand is missing. Give the cards of the seat to move.")
        raise PositionError(message, "missing_key", "hand")
    rules = Rules.from_position(given)
    given = without_unseen(given, rules, assumed) if "unseen" in given else given
    view = assuming((read_record if form == "start" else read_memory)(given, rules), *assumed)
    view = view_before(view, given["play"]) if "play" in given else view
    return supposing(with_history(view, given.get("history")), given)


def _open_round(given: Mapping[str, Any], form: str | None) -> Round:
    rules = Rules.from_position(given)
    if form == "hands":
        return read_open_snapshot(given, rules)
    if form == "start":
        return read_finished(given, rules)
    dealt = Round._from_keys(given["deck"], given.get("played"), rules)
    if not dealt.is_over:
        check_seat_and_deal(given, dealt.ply, rules)
    bottom, last = read_one("bottom", given.get("bottom")), CARDS[dealt._origin.hand(HANDS - 1)[-1]]
    if bottom not in (None, last) and not (isinstance(bottom, Rank) and bottom.rank == last.rank):
        raise bottom_is_not_last(bottom, "deck", last)
    return dealt.with_score(given.get("score"))


def _keys(position: object, ignore: Collection[str], more: Collection[str] = ()) -> _Keys:
    if isinstance(position, str) and is_line(position):
        position = read_line(position)
    if not isinstance(position, Mapping):
        message = Message("A position must be keys and their values, such as a JSON object.")
        raise InputError(message, "bad_value")
    keys = position if isinstance(position, CheckedKeys) else check_keys(position, (*ignore, *more))
    callers = {*ignore}.difference(POSITION_KEYS)
    given = {k: v for k, v in keys.items() if k not in callers and not _is_empty(k, v)}
    if read_int("round", given.get("round", 1), 1, _MOST_ROUNDS) > 1:
        raise PositionError(
            Message("round needs a saved match, named as FILE."), "conflict", "round"
        )
    assumed: list[Message] = []
    given = with_numbers_named(given, assumed)
    for key in ("seen", "hidden"):  # these name only what is known, so a ? adds nothing
        if key in given:
            given[key] = [c for c in read_cards(key, given[key], missed=True) if c is not None]
    form = next((form for form in _FORMS if form in given), None)
    if form == "hand" and "played" in given:
        message = Message(
            "played needs start, the centre card that was turned up. If you do not remember it, "
            "give pile or top, and the captured cards as seen."
        )
        raise PositionError(message, "missing_key", "start")
    for key in given:
        if form and key != form and key not in _FORMS[form] and key not in (*_IN_ANY_FORM, *more):
            message = Message(
                "{key} does not go with {form}: they belong to different forms of position. "
                "Leave one out.",
                key=key,
                form=form,
            )
            raise PositionError(message, "mixed_forms", key)
    return _Keys(given, form, assumed)


def _is_empty(key: str, value: object) -> bool:
    if isinstance(value, str):
        return not value.strip() or (value.strip() == "?" and key in _MAY_BE_UNKNOWN)
    return value is None or (isinstance(value, list | tuple) and not value and key != "unseen")


def _plain_deck(position: Keys) -> Round | None:
    """A quick read of a legal deck and plays, in cards as JSON writes them. None for all else."""
    if not isinstance(position, dict) or not {"deck"} <= position.keys() <= _PLAIN_DECK_KEYS:
        return None
    try:
        origin = Dealt(_plain_cards(position["deck"]))
        played = _plain_cards(position.get("played", ""))
        rules = Rules.from_position(position)
        return Round(_STANDARD_SETTING if rules is STANDARD else Setting(rules), origin, played)
    except (KeyError, TypeError, ValueError):
        return None


def _plain_cards(cards: Any) -> bytes:
    if type(cards) not in (str, list) or len(cards) > MOST_CARD_TEXT:
        raise TypeError
    return bytes(map(BY_NAME.__getitem__, cards.split() if type(cards) is str else cards))
