"""What a round's review calls the seats, and says of the result."""

from typing import NamedTuple

from pisti_fast import Rules
from pisti_fast._base.language import _
from pisti_fast._game.sides import side_of
from solver._dialogues.events import Chair
from solver._reviews.judge import Judged
from solver._reviews.report import Review, ReviewedPlay
from solver._texts.figures import point_count


def side_name(seat: int, rules: Rules) -> str:
    first = side_of(rules, seat) + 1
    if rules.players == rules.sides:
        return _("Seat {seat}").format(seat=first)
    return _("Seats {first} and {second}").format(first=first, second=first + 2)


class Names(NamedTuple):
    """What the seats are called: by where they sit from `you`, or else by number."""

    rules: Rules
    you: int
    by_place: bool

    def cell(self, seat: int) -> str:
        return Chair(self.rules, self.you).person(seat) if self.by_place else str(seat)

    def seat(self, seat: int) -> str:
        return self.cell(seat) if self.by_place else _("Seat {seat}").format(seat=seat)

    def heading(self, play: ReviewedPlay) -> str:
        return _("Play {number}, {who}").format(number=play.number, who=self.seat(play.seat))

    @property
    def sides(self) -> list[str]:
        """From that of `you` on."""
        if self.by_place:
            return Chair(self.rules, self.you).sides
        seats = ((self.you + on - 1) % self.rules.players + 1 for on in range(self.rules.sides))
        return [side_name(seat, self.rules) for seat in seats]


def result_text(judged: Judged, names: Names) -> str:
    ours_first = side_of(names.rules, names.you).ours_first(judged.transcript.points or ())
    won = zip(names.sides, ours_first, strict=False)
    return " ".join(f"{name}: {point_count(points)}." for name, points in won)


def outcome_rows(review: Review, names: Names) -> list[tuple[str, float, int, str]]:
    """Each has a label, indented if it is a part of the one before; points; decimals; a note."""
    outcome = review._outcome_for(side_of(review.position.rules, names.you))
    rows: list[tuple[str, float, int, str]] = []
    indent = ""
    if outcome.deal is not None and outcome.play is not None:
        indent = "  "
        rows.append((_("The deal"), outcome.deal, 0, _("with perfect play by all, and open cards")))
        rows.append((_("The play"), outcome.play, 0, _("their open losses less ours")))
    if outcome.skill is not None and outcome.luck is not None:
        rows.append((indent + _("skill"), outcome.skill, 1, _("by what the seats knew")))
        rows.append((indent + _("luck"), outcome.luck, 1, _("in cards that they could not see")))
    return [*rows, (_("Result"), outcome.margin, 0 if review.values else 1, "")] if rows else []
