"""Judged rounds, with the address of each play, and the page that sums them up."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import Side, side_of
from solver._app.exchange import Context
from solver._app.review.graph import Graph, Mark, graph_of
from solver._app.scoring import Sheet, SheetRow, sheet_of
from solver._dialogues.events import Chair
from solver._reviews.grades import GRADES
from solver._reviews.judge import Judged, Verdict
from solver._reviews.kinds import KINDS
from solver._reviews.summary import Summary
from solver._service.review_requests import ListedRound
from solver._texts import summary as summary_texts
from solver._texts.reviews import Names

_WORST = 5  # plays that are listed at first
_MOST_LISTED = 50
ERRORS = ("mistake", "blunder")


class Fault(NamedTuple):
    """A play that was not fine."""

    link: str
    place: str
    card: str
    best: str
    grade: str
    grade_name: str
    loss: str
    kind: str
    weight: float


class ReviewedRound:
    def __init__(self, listed: ListedRound, judged: Judged, prefix: str, suffix: str) -> None:
        self.listed, self.judged = listed, judged
        self.names = Names(judged.transcript.rules, listed.you, listed.is_saved)
        # Two files may have one name, and each has its own round 1.
        self.id = f"{listed.source + 1}.{listed.number}" if listed.source else str(listed.number)
        self._around = prefix, suffix

    def link(self, step: object) -> str:
        return f"{self._around[0]}{self.id}-{step}{self._around[1]}"

    @property
    def first_link(self) -> str:
        record = self.judged.transcript.as_past(self.listed.you)
        followed = [record.origin.ply + 1] if record and record.played else []
        return self.link(min(self.judged.plays[0].number, *followed, PLAYS))

    @cached_property
    def own(self) -> list[Verdict]:
        """The user's plays; or, if none of theirs was judged, everybody's."""
        own = [each for each in self.judged.verdicts if each.play.seat == self.listed.you]
        return own if own and self.listed.is_seated else list(self.judged.verdicts)

    @cached_property
    def faults(self) -> dict[int, Fault]:
        """By the play's number."""
        return {each.play.number: self._fault(each) for each in self.own if each.play.kind}

    @cached_property
    def values(self) -> list[tuple[int, float]]:
        """For the user's side, by the number of cards played: exact, or else estimated."""
        judged, rules = self.judged, self.names.rules
        side = side_of(rules, self.listed.you)
        if judged.values:
            first = PLAYS + 1 - len(judged.values)
            return [(ply, side.sign * value) for ply, value in enumerate(judged.values, first)]
        values = [
            (play.number, move.value)
            for play, _view, advice in judged.verdicts
            if advice and side_of(rules, play.seat) == side
            for move in advice.moves
            if move.card == play.card and move.value is not None
        ]
        points = judged.transcript.points
        return values + ([(PLAYS, side.margin(points))] if points else [])

    def _fault(self, verdict: Verdict) -> Fault:
        play, view, _advice = verdict
        chair = Chair(view.rules, view.seat, view.rank_only)
        return Fault(
            self.link(play.number),
            self.names.heading(play),
            chair.written(play.card),
            chair.written(play.best),
            play.grade,
            _(GRADES[play.grade]),
            play._loss.in_words().localized(),
            "" if play.kind in (None, "other") else _(KINDS[play.kind or ""][0]),
            play._loss.weight,
        )


class Report:
    """A play's link is its place, such as `2-17`, between `prefix` and `suffix`."""

    def __init__(
        self, rounds: Sequence[tuple[ListedRound, Judged]], prefix: str = "", suffix: str = ""
    ) -> None:
        self.rounds = [ReviewedRound(listed, judged, prefix, suffix) for listed, judged in rounds]
        self.link = prefix.rstrip("/") + suffix

    def overview(self, summary: Summary | None, left_out: Sequence[Message]) -> Context:
        faults = [
            fault._replace(place=f"{round.listed.place.localized()} · {fault.place}")
            for round in self.rounds
            for fault in round.faults.values()
        ]
        faults.sort(key=lambda fault: -fault.weight)
        grades = [each.play.grade for r in self.rounds for each in r.own if not each.play.forced]
        return {
            "sources": list(self._sources()),
            "grades": [(key, _(name), grades.count(key)) for key, name in GRADES.items()],
            "worst": faults[:_WORST],
            "other_faults": faults[_WORST:_MOST_LISTED],
            "is_judged": bool(self.rounds),
            "summary": self._summary(summary) if summary and summary.losses else None,
            "left_out": left_out,
        }

    def _sources(self) -> Iterator[tuple[str, Sheet, Graph | None]]:
        for _source, group in groupby(self.rounds, lambda round: round.listed.source):
            rounds = list(group)
            yield printable(rounds[0].listed.file), _sheet(rounds), _graph(rounds)

    def _summary(self, summary: Summary) -> Context:
        links = {id(v): r.link(v.play.number) for r in self.rounds for v in r.judged.verdicts}
        habits = [
            (
                summary_texts.habit_heading(habit),
                _(KINDS[habit.kind][1]),
                summary_texts.worst_heading(habit),
                links[id(habit.worst.verdict)],
            )
            for habit in summary.habits
        ]
        return {
            "title": summary_texts.summary_title(summary),
            "rows": list(summary_texts.summary_rows(summary)),
            "habits": habits,
            "missed": summary_texts.missed_rows(summary),
            "no_habits": summary_texts.no_habits(summary),
        }


def _sheet(rounds: Sequence[ReviewedRound]) -> Sheet:
    if match := rounds[0].listed.match:
        links = {round.listed.number: round.first_link for round in rounds}
        sheet = sheet_of(match)
        return sheet._replace(rows=[r._replace(link=links.get(r.number, "")) for r in sheet.rows])
    is_alike = len({tuple(round.names.sides) for round in rounds}) == 1
    rows = []
    for round in rounds:
        side = side_of(round.names.rules, round.listed.you)
        points = side.ours_first(round.judged.transcript.points or ())
        rows.append(
            SheetRow(round.listed.number, points, None, round.first_link, round.listed.name)
        )
    widest = max((round.names for round in rounds), key=lambda names: names.rules.sides)
    return Sheet(widest.sides if is_alike else Chair(widest.rules, 1).sides, rows)


def _graph(rounds: Sequence[ReviewedRound]) -> Graph | None:
    """The lead in the match, if each round were to end as its value says."""
    values, marks = [], []
    for at, round in enumerate(rounds):
        match, start = round.listed.match, at * PLAYS
        lead = Side(0).margin(match.rounds[round.listed.number - 1].score) if match else 0
        values += [(start + ply, lead + value) for ply, value in round.values]
        marks += [Mark(start + PLAYS / 2, "", round.first_link)]
        marks += [
            Mark(start + n, f.grade, f.link) for n, f in round.faults.items() if f.grade in ERRORS
        ]
    return graph_of(values, marks, PLAYS * len(rounds), PLAYS)
