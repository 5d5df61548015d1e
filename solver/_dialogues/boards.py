"""The table as one seat sees it: in a view, or after each play of a round."""

from collections.abc import Iterator, Sequence

from pisti_fast import Card, Round, View
from pisti_fast._base.arguments import BySide
from pisti_fast._cards.card import CARDS, NO_CARD
from pisti_fast._game.history import PastRound
from pisti_fast._game.origins import Pile
from pisti_fast._game.rules import HAND_SIZE, PLAYS
from pisti_fast._game.sides import nothing_each, side_of
from pisti_fast._game.tally import replay
from pisti_fast._reading.past_round import past_round
from pisti_fast._records.table_state import SeenPlay, points_of
from solver._dialogues.events import Board, Chair


def as_seen(round: Round, seat: int) -> PastRound:
    """With the face-down cards only if this seat has seen them."""
    taker = next((play.seat for play in round.plays() if play.captured), 0)
    has_seen = round.rules._state.sees_hidden(taker, seat)
    return past_round(round, seat)._replace(hidden=round.hidden if has_seen else ())


def boards_along(past: PastRound, chair: Chair, number: int, score: BySide) -> Iterator[Board]:
    """Before the first play, and after each. A hand has the cards that were later played from it.

    The face-down cards of `past` come to light when they are captured.
    """
    rules, us, record = past.rules, side_of(past.rules, chair.seat), past.origin.record(past.rules)
    laid = record.laid[len(record.laid) - record.table["pile"] :]
    pile: Pile = tuple(None if card == NO_CARD else CARDS[card] for card in laid)
    seen, hidden = getattr(past.origin, "seen", ()), past.hidden
    hidden_points = list(nothing_each(rules))
    plays: tuple[SeenPlay, ...] = ()
    for ply, card in enumerate((*past.played, None), past.origin.ply):
        table = record.table
        points = [sum(each) for each in zip(table["points"], hidden_points, strict=False)]
        hand = tuple(sorted(filter(None, held_at(past, ply, chair.seat))))
        figures = score, us.ours_first(table["cards"][: rules.sides]), us.ours_first(points)
        yield Board(chair, number, ply, *figures, pile, hand, seen, past.origin.bottom, plays)
        if len(plays) == len(past.played):
            return
        seat, pisti = rules._state.seat_at(ply), 0
        if card is not None:
            pisti = replay(rules, record, (), [card])[0].pisti
        record = record.after(NO_CARD if card is None else card, ply in past.took)
        pile += (card,)
        taken: Pile = ()
        if not record.table["pile"]:
            pile, taken = (), (*hidden, *pile[len(hidden) :])
            hidden_points[side_of(rules, seat)] += points_of(hidden)
            seen, hidden = tuple(sorted((*seen, *filter(None, taken)))), ()
        plays += (SeenPlay(seat, card, taken, pisti),)


def as_at_a_table(board: Board) -> Board:
    """Without what one must remember there: all but the top card, and the cards that were taken."""

    def top_only(pile: Pile) -> Pile:
        return (*[None] * (len(pile) - 1), *pile[-1:])

    last = [play._replace(captured=top_only(play.captured)) for play in board.plays[-1:]]
    nothing = nothing_each(board.chair.rules)
    hidden = {"captured": None, "points": nothing, "seen": (), "counts": False}
    return board._replace(pile=top_only(board.pile), plays=last, **hidden)  # type: ignore[arg-type]


def held_at(past: PastRound, ply: int, seat: int) -> Pile:
    """What the seat went on to play in the deal that is in progress after `ply` plays."""
    rules, length = past.rules, HAND_SIZE * past.rules.players
    later = enumerate(past.played[ply - past.origin.ply :], ply)
    end = min(PLAYS, (ply // length + 1) * length)
    return tuple(card for at, card in later if at < end and rules._state.seat_at(at) == seat)


def board_of(position: View | Round) -> Board:
    """From the seat to move, with no round's number. It has no score if the position has none."""
    view = position.view() if isinstance(position, Round) else position
    chair = Chair(view.rules, view.seat, view.rank_only)
    played = enumerate(view.played, view.ply - len(view.played))
    plays = tuple(SeenPlay(view.rules._state.seat_at(ply), card, (), 0) for ply, card in played)
    counts = view.captured if view.start or "captured" in view._keys() else None
    cards = position.pile, tuple(sorted(view.hand)), view.seen, view.bottom
    return Board(chair, 0, view.ply, view.score or (), counts, view.points, *cards, plays)


def board_after(view: View, plays: Sequence[Card]) -> Board:
    """The same, once the seat has played the first of these cards, and the others the rest."""
    before, played = board_of(view), (*view.played, *plays)
    hidden = view.hidden if view.start else ()
    past = PastRound(view.rules, view.seat, view._origin, played, tuple(view._took), hidden)
    *_earlier, now = boards_along(past, before.chair, 0, before.score)
    hand = tuple(card for card in before.hand if card not in plays)
    return now._replace(hand=hand, captured=before.captured and now.captured)
