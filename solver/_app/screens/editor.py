"""Setting up a position by tapping, or pasting one. The address has it as far as it has come."""

import re
from contextlib import suppress
from typing import Any

from pisti_fast import InputError, Round, read_position
from pisti_fast._base.language import N_, Message, _
from pisti_fast._base.pasted import clean_line
from pisti_fast._game.line import read_line, write_line
from pisti_fast._game.rules import GAMES, HAND_SIZE, RULE_KEYS, STANDARD, Rules, rules_of_game
from pisti_fast._reading.files import parse_position
from solver._app.exchange import Go, Page, Request, address, refused
from solver._app.keypad import keys as keypad
from solver._app.keypad import may_pick
from solver._app.preferences import GAME_NAMES, rules_of
from solver._dialogues.boards import board_of
from solver._dialogues.events import Chair
from solver._dialogues.table_events import seats
from solver._dialogues.words import MOST_UNSEEN, left_besides, typed_cards
from solver._service.requests import options, without

Keys = dict[str, Any]

# Each with its label, and the most cards that it holds.
_SLOTS = {
    "hand": (N_("Your hand"), HAND_SIZE),
    "pile": (N_("On the table, the top card last"), 51),
    "seen": (N_("Captured, as far as you remember"), 51),
    "bottom": (N_("Bottom card"), 1),
}
_PAIRS = {"captured": N_("Cards won"), "points": N_("Points"), "score": N_("Match score")}
_NUMBERS = ("seat", "deal", "pile_size")
_EDITED = (*_SLOTS, "top", *_NUMBERS, *_PAIRS, *RULE_KEYS)
_IN_AN_ADDRESS = re.compile(r"(?i).*#/(?:ask|position)/(pisti(?::|%3a)[^?]*).*", re.DOTALL)


def editor(request: Request, line: str) -> Page | Go:
    fields = request.fields
    if "paste" in fields:
        try:
            return Go(address("ask", _pasted(fields.get("text", ""))), is_step=True)
        except InputError as error:
            return Go(request.address, refused(error, "text"))
    keys = _keys_in(request, line)
    slot = request.query.get("slot", "") if request.query.get("slot") in _SLOTS else "hand"
    if fields:
        slot = _change(keys, request, slot)
        line = write_line(keys, str)
        if "ask" in fields:
            return Go(address("ask", line), is_step=True)
        return Go(address("position", line, slot=slot))
    rules = _rules_in(keys)
    context = {
        "slots": [(key, _(label), _cards(keys, key)) for key, (label, _most) in _SLOTS.items()],
        "slot": slot,
        "keys": keypad(_left(keys, slot)),
        "has_cards": bool(_cards(keys, slot)),
        "may_ask": bool(keys.get("hand")),
        "under": "more" if "top" in keys else "none" if len(keys.get("pile", ())) == 1 else "",
        "given": {key: str(keys.get(key, "")) for key in _NUMBERS},
        "pairs": [(key, _(label), _figures(keys, key)) for key, label in _PAIRS.items()],
        "rules": rules,
        "games": {key: _(name) for key, name in GAME_NAMES.items()},
        "seats": {"": "?", **dict(seats(rules, range(1, rules.players + 1)).data["rows"])},
        "deals": {"": "?", **{str(deal): deal for deal in range(1, rules.deals + 1)}},
        "sides": Chair(rules, 1).sides,
    }
    return Page("editor", _("Ask about a position"), context)


def _pasted(text: str) -> str:
    """A line, an address that has one, or the text of a position's file."""
    if not text.strip():
        raise InputError(Message("Paste a position's line here first."), "empty")
    found = _IN_AN_ADDRESS.fullmatch(text)
    text = clean_line(found[1]) if found else text
    return read_position(parse_position(text.encode(errors="replace"))).to_line()


def _keys_in(request: Request, line: str) -> Keys:
    """A position of another form becomes what its seat would remember of it."""
    with suppress(InputError):
        if not line:
            return rules_of(request.preferences).to_position()
        keys = read_line(line)
        if keys.keys() & {"deck", "hands", "start", "since", "unseen"}:
            return _from_memory(line)
        return options(keys, *_EDITED)
    return {}


def _from_memory(line: str) -> Keys:
    position = read_position(line)
    view = position.view() if isinstance(position, Round) else position
    board = board_of(view)
    cards = {"hand": board.hand, "pile": board.pile, "seen": board.seen}
    cards["bottom"] = (view.bottom,) if view.bottom in board.out and view.rules.show_bottom else ()
    keys: Keys = {key: [*map(board.chair.written, each)] for key, each in cards.items()}
    keys |= {"seat": view.seat, "deal": view.deal_number, "points": list(view.points)}
    keys |= {"captured": list(board.captured or ()), "score": list(board.score)}
    if "pile_size" in view._left_open and board.pile:
        keys["top"] = keys.pop("pile")[-1:]
    return without(keys, view._left_open) | view.rules.to_position()


def _rules_in(keys: Keys) -> Rules:
    try:
        return Rules.from_position(keys)
    except InputError:
        return STANDARD


def _cards(keys: Keys, slot: str) -> list[str]:
    """As JSON writes them."""
    named = keys.get(slot) or (keys.get("top") if slot == "pile" else None) or []
    return [name.replace("10", "T") for name in named]


def _figures(keys: Keys, key: str) -> list[str]:
    value = keys.get(key, "")
    return value.split(",") if isinstance(value, str) else [*map(str, value)]


def _left(keys: Keys, slot: str) -> dict[str, int]:
    """The bottom card may also be in the dealer's hand, or have fallen."""
    if len(_cards(keys, slot)) >= _SLOTS[slot][1]:
        return {}
    placed = [] if slot == "bottom" else [c for key in [*_SLOTS][:3] for c in _cards(keys, key)]
    left = left_besides(typed_cards(", ".join(placed)))
    return left | {"pile": {"?": MOST_UNSEEN}, "bottom": {"J": 0}}.get(slot, {})


def _change(keys: Keys, request: Request, slot: str) -> str:
    """Take in the form, and the tap. Gives the slot that the next card goes to."""
    fields, cards = request.fields, _cards(keys, slot)
    given = options(fields, *_NUMBERS) | {key: request.figures(key) for key in _PAIRS}
    for key, value in given.items():
        keys[key] = re.sub("[/=?\\s]", "", value) or []
    if fields.get("game") in GAMES and fields["game"] != _rules_in(keys)._game:
        for key in ("players", "teams", "seat", "deal", *_PAIRS):
            keys.pop(key, None)
        keys |= rules_of_game(fields["game"]).to_position()
    is_covering = fields.get("under", "more" if "top" in keys or not _cards(keys, "pile") else "")
    if "pick" in fields and may_pick(fields["pick"], _left(keys, slot), ()):
        cards.append(fields["pick"])
    elif "unpick" in fields:
        del cards[-1:]
    pile = cards if slot == "pile" else _cards(keys, "pile")
    keys |= {slot: cards, "pile": pile, "top": []}
    if len(pile) == 1 and is_covering == "more" and pile[0][0] != "J":  # a jack would have captured
        keys |= {"pile": [], "top": pile}
    else:
        keys["pile_size"] = []
    if fields.get("slot") in _SLOTS:
        return fields["slot"]
    return "pile" if slot == "hand" and "pick" in fields and len(cards) == HAND_SIZE else slot
