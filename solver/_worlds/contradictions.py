"""Why no layout fits what was supposed."""

from collections.abc import Callable

from pisti_fast import Card, PositionError, View
from pisti_fast._base.language import Message
from pisti_fast._game.suppositions import Supposed, Suppositions
from solver._worlds.what_ifs import hand_sizes

Claim = tuple[str, int, Supposed]  # the key, the seat or 0, and the card

_MOST_LISTED = 16  # unseen cards


def contradiction(view: View, is_possible: Callable[[Suppositions], bool]) -> PositionError:
    """Names a few of the what-ifs that cannot all be so, none of which could be left out."""
    claims = _claims(view._setting.supposed)
    for claim in claims[:]:
        claims.remove(claim)
        if is_possible(_suppositions(claims)):
            claims.append(claim)
    message = Message(
        "No layout fits this: {claims}. {reason}",
        claims=[_said(claim) for claim in claims],
        reason=_reason(view, claims),
    )
    return PositionError(message, "no_layout", claims[-1][0])


def claims_in(supposed: Suppositions) -> list[Message]:
    return [_said(claim) for claim in _claims(supposed)]


def _claims(supposed: Suppositions) -> list[Claim]:
    return [
        *(("holds", seat, named) for seat, named in supposed.holds),
        *(("lacks", seat, named) for seat, named in supposed.lacks),
        *(("out", 0, named) for named in supposed.out),
    ]


def _suppositions(claims: list[Claim]) -> Suppositions:
    holds, lacks = (tuple(c[1:] for c in claims if c[0] == key) for key in ("holds", "lacks"))
    return Suppositions(holds, lacks, tuple(named for key, _, named in claims if key == "out"))


def _said(claim: Claim) -> Message:
    key, seat, named = claim
    if key == "holds":
        return Message("seat {seat} holds {card}", seat=seat, card=named)
    if key == "lacks":
        return Message("seat {seat} lacks {card}", seat=seat, card=named)
    return Message("{card} has not fallen", card=named)


def _reason(view: View, claims: list[Claim]) -> Message:
    key, seat, named = claims[0]
    size = hand_sizes(view)[(seat - view.seat) % view.rules.players - 1]
    bottom = view._awaited_bottom
    left = tuple(card for card in (*view.unseen, bottom) if card and card.rank == named.rank)
    if all(claim[:2] == ("holds", seat) for claim in claims) and len(claims) > size:
        return Message("The number of cards in its hand is {size}.", size=size)
    if len(claims) == 1 and isinstance(named, Card) and named not in left:
        if named in view.hand:
            return Message("That card is in your own hand.")
        return Message("That card has fallen.")
    if len(claims) == 1 and not left:
        return Message("No card of that rank is left, outside your own hand.")
    if bottom in left and (len(left) == 1 or len(claims) == 1):
        return Message("{card} is the bottom card, which goes to the dealer.", card=bottom)
    if len({claim[2].rank for claim in claims}) == 1 and (key != "lacks" or len(claims) > 1):
        return Message("Of that rank, these are left: {cards}.", cards=left)
    if len(view.unseen) <= _MOST_LISTED:
        return Message("The unseen cards are {cards}.", cards=view.unseen)
    return Message("The cards still out cannot be shared so.")
