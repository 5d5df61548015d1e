"""What `pisti score` says of a saved match."""

from typing import Any

from pisti_fast._base.arguments import BySide
from pisti_fast._game.sides import side_names
from pisti_fast._game.tally import Tally
from pisti_fast._records.saved import DealtRound, RealRound, SavedMatch


def tally_of(saved: DealtRound | RealRound) -> Tally | None:
    """A finished round's items, unless its points were counted at the table and differ."""
    if isinstance(saved, DealtRound):
        return saved.round.tally() if saved.round.is_over else None
    if saved.completion is None or saved.points is None:
        return None
    tally = saved.completion.round.tally()
    return tally if saved.side.ours_first(tally.points) == saved.points else None


def points_so_far(saved: DealtRound | RealRound) -> BySide:
    """Seat 1's side first."""
    if saved.points is not None:
        return saved.side.by_side(saved.points)
    return saved.round.tally().points if isinstance(saved, DealtRound) else saved.table.points


def _cards_so_far(saved: DealtRound | RealRound) -> BySide | None:
    if isinstance(saved, DealtRound):
        return saved.round.tally().cards
    if not saved.table.knows_counts:
        return None
    if saved.completion:
        return saved.completion.round.tally().cards
    return saved.table.captured if saved.points is None else None


def match_json(match: SavedMatch) -> dict[str, Any]:
    """The match's own lists have the user's side first; each round's, as ever, seat 1's."""
    rounds, won = [], []
    for number, saved in match.numbered():
        cards, tally = _cards_so_far(saved), tally_of(saved)
        keys = {"round": number, "your_seat": saved.seat, "over": saved.points is not None}
        counts = {"points": list(points_so_far(saved)), "cards": cards and list(cards)}
        rounds.append(keys | (tally.to_json() if tally else {}) | counts)
        if saved.points is not None:
            won.append(cards and saved.side.ours_first(cards))
    winner = match.standing.winner
    counted = [cards for cards in won if cards is not None]
    return {
        "points": list(match.standing.scores),
        "cards": [sum(cards[side] for cards in counted) for side in range(match.rules.sides)]
        if counted == won
        else None,
        "over": match.standing.is_over,
        "winner": winner and str(side_names(match.rules.sides)[winner - 1]),
        "rounds": rounds,
    }
