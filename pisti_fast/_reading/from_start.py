"""What one player saw, from the start of the round: `hand`, `start` and `played`."""

from collections.abc import Mapping

from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import NO_CARD, Card
from pisti_fast._cards.lists import read_cards
from pisti_fast._game.checks import (
    check_hidden_count,
    check_last_hand,
    check_seat_and_deal,
    check_start,
    read_score,
    round_is_over,
    would_capture,
)
from pisti_fast._game.origins import Pile, SeenStart
from pisti_fast._game.position import Setting
from pisti_fast._game.rules import HANDS, PLAYS, Rules
from pisti_fast._game.view import View
from pisti_fast._reading.bottom import (
    dealer_holds,
    dealer_lacks_bottom,
    may_have_fallen,
    misplaced_bottom,
    read_bottom,
    resolve_with_bottom,
)
from pisti_fast._reading.took import read_took


def read_record(position: Mapping[str, object], rules: Rules) -> View:
    assumed: list[Message] = []
    lists = {
        key: read_cards(key, position.get(key), missed=key == "played")
        for key in ("start", "played", "hand", "hidden")
    }
    ply = len(lists["played"])
    if ply >= PLAYS:
        raise round_is_over()

    dealer_plies = [at for at in rules._state.last_hand_plies() if at < ply]
    is_last_hand = rules._state.hand_index(ply) == HANDS - 1
    places = [("hand", at) for at in range(len(lists["hand"]))] if is_last_hand else []
    places += [("played", at) for at in dealer_plies]
    named = read_bottom(position, rules, assumed)
    resolver, bottom = resolve_with_bottom(lists, named, places, among_them=is_last_hand)
    start, hand, hidden = (resolver.cards(key) for key in ("start", "hand", "hidden"))
    played = resolver.cards_or_missed("played")

    check_start(start)
    _check_hand_size(len(hand), ply, rules)
    check_seat_and_deal(position, ply, rules)
    if is_last_hand:
        check_last_hand("hand", [*(played[at] for at in dealer_plies), *hand], rules)
    if bottom is not None:
        for key in lists:
            cards = resolver.cards_or_missed(key)
            if bottom in cards and (key, cards.index(bottom)) not in places:
                raise misplaced_bottom(bottom, key)
        if bottom not in hand and bottom not in played:
            missed = [at for at in dealer_plies if played[at] is None]
            if is_last_hand and not (missed and "took" in position):
                played = _with_bottom_played(start, played, bottom, missed, assumed)
            elif may_have_fallen(bottom, (played[at] for at in dealer_plies), resolver.rank_only):
                assumed.append(dealer_holds(bottom))
    origin = SeenStart(start, bottom)
    if hidden:
        _check_hidden(len(hidden), origin, played, rules)
    took = read_took(position, origin, played, rules)
    if played.count(None) > len(took):
        assumed.append(
            Message(
                "Each card of played that was not seen is taken to have captured nothing, "
                "and not to have been matched by the next card."
            )
        )
    score = read_score(position.get("score"), rules, ply)
    setting = Setting(rules, score, tuple(assumed), resolver.rank_only)
    return View(setting, origin, played, hand, hidden, took=took)


def _check_hand_size(size: int, ply: int, rules: Rules) -> None:
    if size != rules._state.hand_size_at(ply):
        message = Message(
            "The size of hand is {size}, but at play {number} seat {seat} holds {expected}. "
            "Check hand and played, and write ? for a play that you missed.",
            size=size,
            number=ply + 1,
            seat=rules._state.seat_at(ply),
            expected=rules._state.hand_size_at(ply),
        )
        raise PositionError(message, "bad_size", "hand")


def _with_bottom_played(
    start: Pile, played: Pile, bottom: Card, missed: list[int], assumed: list[Message]
) -> Pile:
    """The dealer no longer holds the bottom card, so it was one of the dealer's missed plays."""
    if not missed:
        raise dealer_lacks_bottom(bottom)
    before, after = (start[-1], *played), (*played[1:], None)
    quiet = [
        at
        for at in missed
        if not would_capture(before[at], bottom) and not would_capture(bottom, after[at])
    ]
    if len(quiet) > 1:
        return played  # each world has its own answer
    at = (quiet or missed)[0]
    assumed.append(
        Message("Play {number} is taken to be the bottom card, {card}.", number=at + 1, card=bottom)
    )
    return (*played[:at], bottom, *played[at + 1 :])


def _check_hidden(count: int, origin: SeenStart, played: Pile, rules: Rules) -> None:
    check_hidden_count(count, origin.start)
    record = origin.record(rules)
    for card in played:
        record = record.after(NO_CARD if card is None else card)
        if record.table["first_taker"] >= 0:
            break
    taker, seat = record.table["first_taker"] + 1, rules._state.seat_at(len(played))
    if None in played[: record.table["ply"]] and rules.hidden_seen_by != "nobody":
        return  # the first capture may have been of a missed card
    if not taker:
        message = Message("hidden is given, but nobody has captured those cards yet. Leave it out.")
    elif not rules._state.sees_hidden(taker, seat):
        message = Message(
            "hidden is given, but seat {taker} captured those cards and seat {seat} has not seen "
            "them. Leave it out, or set hidden_seen_by.",
            taker=taker,
            seat=seat,
        )
    else:
        return
    raise PositionError(message, "hidden_not_seen", "hidden")
