"""A board as the table's template draws it. Cards are strings, as JSON writes them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pisti_fast._base.language import _, card_count
from pisti_fast._cards.numbers import RANK_LABELS
from pisti_fast._game.origins import Pile
from pisti_fast._records.table_state import points_of
from solver._dialogues.events import Board
from solver._texts.figures import point_count
from solver._texts.reviews import Names

# By the number of players, from the user on. Play passes to the right.
PLACES = {2: ("you", "top"), 3: ("you", "right", "left"), 4: ("you", "right", "top", "left")}


class Seat(NamedTuple):
    place: str
    name: str
    player: str  # which of the engine's
    held: int
    cards: Sequence[str]  # if they may be shown
    last: str  # the card that it played in the latest turn round the table
    is_turn: bool
    deals: bool


class Side(NamedTuple):
    name: str
    score: int | None  # in the match, before this round
    points: int | None
    cards: int | None


class Capture(NamedTuple):
    place: str
    text: str
    is_ours: bool
    is_pisti: bool = False


class Scene(NamedTuple):
    step: int  # cards move only from one step to the next
    seats: Sequence[Seat]  # the user's first
    sides: Sequence[Side]
    hand: Sequence[str]
    pile: Sequence[str]  # after a capture, the cards that it took
    caption: str
    bottom: str
    mover: str  # the place from which the top card came
    capture: Capture | None


class Record(NamedTuple):
    out: Mapping[str, int]  # by rank
    plays: Sequence[tuple[int, str, str]]  # each with its number, its player and its card


def record_of(board: Board) -> Record | None:
    if not board.counts:
        return None
    ranks, chair = [card.rank for card in board.out], board.chair
    plays = enumerate(board.plays, board.ply - len(board.plays) + 1)
    return Record(
        {label: ranks.count(rank) for rank, label in enumerate(RANK_LABELS)},
        [(number, chair.person(play.seat), chair.written(play.card)) for number, play in plays],
    )


def scene_of(
    board: Board,
    *,
    hands: Mapping[int, Pile] = {},
    players: Sequence[str] = (),
    names: Names | None = None,
    left_open: Collection[str] = (),
) -> Scene:
    """`players` are those of the other chairs. `left_open` has the keys that a position lacks."""
    chair, rules = board.chair, board.chair.rules
    names = names or Names(rules, chair.seat, by_place=True)
    last = {play.seat: chair.written(play.card) for play in board.plays[-rules.players :]}
    is_placed = "seat" not in left_open
    seats = []
    for on, place in enumerate(PLACES[rules.players]):
        seat = (chair.seat + on - 1) % rules.players + 1
        player = players[on - 1] if on and players else ""
        held, cards = board.held[seat - 1] * is_placed, [*map(chair.written, hands.get(seat, ()))]
        marks = seat == board.turn, is_placed and seat == rules.players
        seats.append(Seat(place, names.seat(seat), player, held, cards, last.get(seat, ""), *marks))
    unknown = (None,) * rules.sides
    points = unknown if "points" in left_open or not board.counts else board.points
    figures = zip(
        names.sides, board.score or unknown, points, board.captured or unknown, strict=True
    )
    play = board.plays[-1] if board.plays else None
    pile = play.captured if play and play.captured else board.pile
    caption = _caption(pile, with_points=board.counts)
    if "pile_size" in left_open and pile:
        pile, caption = (None, None, *filter(None, pile)), _("on top of several")
    return Scene(
        board.ply,
        seats,
        [Side(*each) for each in figures],
        [*map(chair.written, board.hand)],
        [*map(chair.written, pile)],
        caption,
        chair.written(board.bottom)
        if board.bottom and (board.bottom in board.out or not board.counts)
        else "",
        place_of(board, play.seat) if play else "",
        _capture(board, names),
    )


def in_full(board: Board) -> dict[str, str]:
    """Each card of the hand by how it is shown, which may be without its suit."""
    return {board.chair.written(card): str(card) for card in board.hand}


def place_of(board: Board, seat: int) -> str:
    players = board.chair.rules.players
    return PLACES[players][(seat - board.chair.seat) % players]


def _caption(pile: Pile, *, with_points: bool) -> str:
    size = _("a lone card") if len(pile) == 1 else card_count(len(pile))
    return f"{size} · {point_count(points_of(pile))}" if with_points and points_of(pile) else size


def _capture(board: Board, names: Names) -> Capture | None:
    if not (board.plays and (play := board.plays[-1]).captured):
        return None
    points = points_of(play.captured) * board.counts + play.pisti
    text = card_count(len(play.captured)) + (f", +{points}" if points else "")
    if play.pisti:
        text = _("PİŞTİ! +{points}").format(points=points)
    said = f"{names.seat(play.seat)}: {text}"
    return Capture(
        place_of(board, play.seat), said, board.chair.is_ours(play.seat), bool(play.pisti)
    )
