"""Checks that several forms of position share. Each raises an error that names the mend."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pisti_fast._base.arguments import BySide, read_by_side, read_int
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import GOOD_TEN, GOOD_TWO, Card, Named
from pisti_fast._cards.numbers import JACK, Rank
from pisti_fast._game.rules import CENTRE, HAND_SIZE, Rules
from pisti_fast._game.sides import Side, last_capturer, nothing_each, side_at, sole_leader

MOST_SCORE = 10_000
MOST_POINTS = 1000


def round_is_over() -> PositionError:
    message = Message("The round is over: played has all 48 cards, so nobody is to move.")
    return PositionError(message, "round_over", "played")


def plain_suits(bare: Iterable[Card], unplaced: Collection[Card]) -> tuple[Message, ...]:
    """What is assumed of cards named by rank alone, while the one that scores has no place."""
    ranks = {card.rank for card in bare}
    return tuple(
        Message(
            "A {rank} without a suit is taken not to be {card}. If it is, give its suit.",
            rank=str(Rank(card.rank)),
            card=card,
        )
        for card in (GOOD_TWO, GOOD_TEN)
        if card.rank in ranks and card in unplaced
    )


def most_cards_left_out() -> Message:
    return Message("captured was not given, so the 3 points for most cards are left out.")


def read_score(value: object, rules: Rules, ply: int) -> BySide | None:
    """The match score by side, from one that has the side to move at `ply` first."""
    if value is None:
        return None
    score = read_by_side("score", value, MOST_SCORE, rules.sides)
    if max(score) >= rules.target and sole_leader(score) is not None:
        message = Message(
            "With score {score} the match to {target} is already over. "
            "Give the score before this round, or raise target.",
            score=",".join(map(str, score)),
            target=rules.target,
        )
        raise PositionError(message, "match_over", "score")
    return side_at(rules, ply).by_side(score)


def read_points(position: Mapping[str, object], rules: Rules, us: Side) -> BySide:
    """A snapshot's points by side, from those that have `us` first."""
    given = position.get("points", nothing_each(rules))
    return us.by_side(read_by_side("points", given, MOST_POINTS, rules.sides))


def check_deck(deck: Sequence[Card], rules: Rules) -> None:
    if len(deck) != 52:
        message = Message("deck must have 52 cards, not {count}.", count=len(deck))
        if 48 <= len(deck) < 52:
            lacking = tuple(Card(card) for card in range(52) if card not in deck)
            message = Message("deck must have 52 cards. It lacks {cards}.", cards=lacking)
        raise PositionError(message, "bad_size", "deck")
    if all(card.rank == JACK for card in deck[:CENTRE]):
        message = Message("deck starts with four jacks, and such a round is dealt again.")
        raise PositionError(message, "bad_start", "deck")
    check_bottom("deck", deck[-1], rules)


def check_bottom(key: str, bottom: Card, rules: Rules) -> None:
    if rules.show_bottom and bottom.rank == JACK:
        message = Message(
            "In {key}, the bottom card is {card}, but it is never a jack. "
            "Change it, or set show_bottom to false.",
            key=key,
            card=bottom,
        )
        raise PositionError(message, "jack_at_bottom", key)


def check_last_hand(key: str, last_hand: Sequence[Card | None], rules: Rules) -> None:
    """One card of the dealer's last hand was the bottom card, so they are not all jacks."""
    jacks = [card for card in last_hand if card is not None and card.rank == JACK]
    if len(jacks) == HAND_SIZE:
        check_bottom(key, jacks[-1], rules)


def check_start(start: Sequence[Card]) -> None:
    ranks = [card.rank for card in start]
    if not 0 < len(start) <= CENTRE or ranks[-1] == JACK or set(ranks[:-1]) - {JACK}:
        message = Message(
            "start is {cards}, but must be the centre card that was turned up, which is no jack, "
            "after any jacks turned before it.",
            cards=tuple(start),
        )
        raise PositionError(message, "bad_start", "start")


def check_hidden_count(count: int, start: Sequence[Card]) -> None:
    face_down = CENTRE - len(start)
    if count > face_down:
        message = Message(
            "hidden has too many cards: with this start, {count} of the four lay face down.",
            count=face_down,
        )
        raise PositionError(message, "bad_size", "hidden")


def would_capture(below: Named, card: Named) -> bool:
    """Whether `card` is known to capture a pile with `below` on top."""
    return card is not None and (
        card.rank == JACK or (below is not None and below.rank == card.rank)
    )


def pile_fault(key: str, pile: Sequence[Named], ply: int) -> PositionError | None:
    """Why this pile cannot lie on the table after `ply` plays, if it cannot."""
    has_centre = len(pile) == CENTRE + ply
    if not has_centre and len(pile) >= ply:  # the first capture takes a play and the centre
        message = Message(
            "The size of {key}, {size}, cannot be at play {number}: until the first capture the "
            "pile has the four centre cards and every card played. Check the cards held, and for "
            "a hint write ? for each card that lies face down.",
            key=key,
            size=len(pile),
            number=ply + 1,
        )
        return PositionError(message, "bad_size", key)
    for at in range(CENTRE if has_centre else 1, len(pile)):
        if would_capture(pile[at - 1], pile[at]):
            message = Message(
                "In {key}, {card} would have captured the cards under it. "
                "List only what lies on the table, from bottom to top.",
                key=key,
                card=pile[at],
            )
            return PositionError(message, "impossible_pile", key)
    if ply == 0 and would_capture(None, pile[-1]):
        message = Message(
            "In {key}, {card} is on top at the first play, but a jack that is turned up is "
            "covered by the next centre card. List the pile from bottom to top.",
            key=key,
            card=pile[-1],
        )
        return PositionError(message, "impossible_pile", key)
    return None


def captured_fault(
    rules: Rules, captured: BySide, pile_size: int, ply: int
) -> PositionError | None:
    """Why the sides cannot have taken `captured`, the mover's first, if they cannot."""
    total = CENTRE + ply - pile_size
    if sum(captured) != total:
        message = Message(
            "captured adds up to {given}, but the other cards leave {total} to have been taken. "
            "Check captured, the pile and the cards still to play.",
            given=sum(captured),
            total=total,
        )
    elif total and not side_at(rules, ply).by_side(captured)[last_capturer(rules, ply, pile_size)]:
        message = Message(
            "In captured, the team that captured last has no cards: that is us if the pile's size "
            "is odd, and them if it is even. Give captured as us,them, the team to move first."
        )
        if rules.sides > 2:
            message = Message(
                "In captured, the player who captured last has no cards: by the pile's size, that "
                "is entry {entry}. Start with the seat to move, and go on in playing order.",
                entry=(-pile_size - 1) % rules.sides + 1,
            )
    elif 1 in captured:
        message = Message("In captured, one side has one card, but a capture takes at least two.")
    else:
        return None
    return PositionError(message, "bad_count", "captured")


def check_seat_and_deal(position: Mapping[str, object], ply: int, rules: Rules) -> None:
    """Where the cards already tell the seat and the deal, those keys must agree with them."""
    for key, actual, high in (
        ("seat", rules._state.seat_at(ply), rules.players),
        ("deal", rules._state.deal_at(ply), rules.deals),
    ):
        if key in position and (given := read_int(key, position[key], 1, high)) != actual:
            message = Message(
                "{key} is {given}, but the cards say {actual}. Leave it out, or check the cards.",
                key=key,
                given=given,
                actual=actual,
            )
            raise PositionError(message, "bad_count", key)
