"""Search each play from its seat's view, and solve it with all cards open."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from time import perf_counter
from types import NoneType
from typing import Any, NamedTuple

from pisti_fast import Card, InputError, Round, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, play_alike
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import side_at
from pisti_fast._reading.forms import with_history
from solver._endings.exact_hint import short_ending_hint
from solver._exact.values import values_along
from solver._exact.workspace import check_not_stopped, thread_search
from solver._hints.advice import Cause, Hint, SearchInterrupted
from solver._hints.causes.search import causes_of
from solver._hints.hint import hint_slices
from solver._reviews.grades import loss_of, no_loss, reason_against
from solver._reviews.kinds import kind_of_mistake
from solver._reviews.lapses import lapse_in
from solver._reviews.report import Review, ReviewedPlay, plays_json
from solver._reviews.transcripts import PlayedCard, Transcript, of_round
from solver._runtime.pools import Threads, in_order
from solver._runtime.slices import Slices, as_part, run_to_end
from solver._runtime.stop import StopFlag
from solver._strategies.options import SearchOptions, read_options
from solver._strategies.registry import SEARCHERS, Strategy

SECONDS_A_PLAY = 0.15  # at most
_USUAL = Strategy("expert").with_default_effort(SECONDS_A_PLAY)


class Judge(SearchOptions):
    def advice_slices(
        self, view: View, stop: StopFlag | None = None, played: Card | None = None
    ) -> Slices[Hint]:
        """Without causes, as those that matter are against the card that is played."""
        options = self._replace(seed=(self.seed + view.ply) % 2**64, causes=False)
        if self.strategy == _USUAL:
            exact = yield from short_ending_hint(view, options.seed, stop)
            if exact:
                return exact
        try:
            return (yield from hint_slices(view, options, stop, played))
        except SearchInterrupted:
            raise KeyboardInterrupt from None  # one play's hint is no answer to a review


class Verdict(NamedTuple):
    play: ReviewedPlay
    view: View
    advice: Hint | None  # None for a forced play


class Judged(NamedTuple):
    transcript: Transcript
    verdicts: tuple[Verdict, ...]
    values: tuple[int, ...]  # as in Review
    judge: Judge
    seconds: float

    @property
    def plays(self) -> tuple[ReviewedPlay, ...]:
        return tuple(verdict.play for verdict in self.verdicts)

    @property
    def review(self) -> Review | None:
        """If every card's place is known."""
        whole, (strategy, _threads, seed, _causes) = self.transcript.whole, self.judge
        if whole is None:
            return None
        return Review(
            position=whole,
            plays=self.plays,
            values=self.values,
            player=strategy.name,
            seed=seed,
            seconds=self.seconds,
        )

    @property
    def assumed(self) -> tuple[Message, ...]:
        if self.transcript.whole:
            return self.transcript.whole.assumed
        gaps = Message("The record has gaps, so only one seat's plays are judged, by what it saw.")
        return (gaps, *self.transcript.assumed)

    def to_json(self) -> dict[str, Any]:
        if review := self.review:
            return review.to_json()
        return plays_json(self.plays) | {
            "points": self.transcript.points and list(self.transcript.points),
            "player": self.judge.strategy.name,
            "seed": self.judge.seed,
            "seconds": round(self.seconds, 6),
            "assumed": list(self.assumed),
        }


def review(
    position: Round,
    *,
    seat: int | None = None,
    deal: int | None = None,
    history: Sequence[Mapping[str, Any]] | None = None,
    player: str | None = None,
    level: int | None = None,
    time: float | None = None,
    iterations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    causes: bool = True,
    stop: StopFlag | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge the plays of a finished round, or only those of one `seat` or `deal`.

    The search options are those of `hint`, for each play; by default a search ends once the
    play's loss is settled, or after 0.15 seconds, and the last ten cards are worked out exactly.
    After each play, `progress` is told how many are done, and of how many. `history` is as the key
    of a position, for the person in `seat`, or else in seat 1.
    """
    check_type("progress", progress, Callable, NoneType)
    check_type("position", position, Round)
    if seat is not None:
        seat = read_int("seat", seat, 1, position.rules.players)
    transcript = with_plays(of_round(with_history(position, history, seat)), seat, deal)
    judge = read_judge(player, level, time, iterations, threads, seed, causes)
    found = judged(transcript, judge, stop, progress).review
    assert found is not None
    return found


def with_plays(transcript: Transcript, seat: object, deal: object) -> Transcript:
    transcript = transcript.narrowed(seat, deal)
    if not transcript.turns:
        message = Message("played has no play of seat {seat} to review.", seat=seat)
        raise InputError(message, "bad_value", "seat")
    return transcript


def read_judge(
    player: object = None, level: object = None, *more: object, **named: object
) -> Judge:
    """From the arguments of `read_options`."""
    strategy, threads, seed, causes = read_options(player, level, *more, **named)
    if not strategy.searches:
        message = Message(
            "{name} does not search, so it cannot measure a loss. Choose one of {choices}.",
            name=strategy.name,
            choices=", ".join(SEARCHERS),
        )
        raise InputError(message, "bad_value", "player" if level is None else "level")
    return Judge(strategy.with_default_effort(SECONDS_A_PLAY), threads, seed, causes)


def judged(
    transcript: Transcript,
    judge: Judge,
    stop: StopFlag | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Judged:
    return run_to_end(judged_slices(transcript, judge, stop, progress))


def judged_slices(
    transcript: Transcript,
    judge: Judge,
    stop: StopFlag | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Slices[Judged]:
    started, whole = perf_counter(), transcript.whole
    exact: dict[int, dict[int, int]] = {}  # by ply, then by card
    values: tuple[int, ...] = ()
    if whole and whole.rules.sides == 2:
        rows = values_along(thread_search(stop), whole.rewind()._state, whole._played)
        check_not_stopped(stop)
        exact = dict(enumerate(rows, PLAYS - len(rows)))
        values = tuple(max(exact[ply].values()) * side_at(whole.rules, ply).sign for ply in exact)
        values += (whole.points[0] - whole.points[1],)
    verdicts: list[Verdict] = []
    plays = len(transcript.turns)

    def verdict_on(turn: PlayedCard, judge: Judge, stop: StopFlag | None) -> Slices[Verdict]:
        return _verdict(turn, transcript, exact.get(turn.view.ply, {}), judge, stop)

    def alone(turn: PlayedCard, unwanted: StopFlag) -> Verdict:
        return run_to_end(verdict_on(turn, judge._replace(threads=1), unwanted))

    def note(verdict: Verdict) -> None:
        check_not_stopped(stop)
        verdicts.append(verdict)
        if progress:
            progress(len(verdicts), plays)

    if judge.threads > 1 and judge.strategy.settles:  # such searches are too short to share
        calls = (partial(alone, turn) for turn in transcript.turns)
        with closing(Threads(judge.threads)) as pool, closing(in_order(pool, calls)) as results:
            for verdict in results:
                note(verdict)
                yield len(verdicts) / plays
    else:
        for done, turn in enumerate(transcript.turns):
            judging = verdict_on(turn, judge, stop)
            note((yield from as_part(judging, done / plays, (done + 1) / plays)))
    return Judged(transcript, tuple(verdicts), values, judge, perf_counter() - started)


def _verdict(
    turn: PlayedCard,
    transcript: Transcript,
    exact: dict[int, int],
    judge: Judge,
    stop: StopFlag | None,
) -> Slices[Verdict]:
    advice, causes = None, None
    if not all(play_alike(turn.card, held) for held in turn.view.hand):
        advice = yield from judge.advice_slices(turn.view, stop, turn.card)
        if judge.causes and loss_of(turn.card, advice).grade != "fine":
            seeking = causes_of(turn.view, advice, turn.card, judge.threads, stop)
            causes = yield from as_part(seeking, 1, 1)
    check_not_stopped(stop)
    play = _graded(turn, advice, causes, exact)
    if play.kind and play.seat == transcript.you:
        play = _with_lapse(play, turn.view, transcript)
    return Verdict(play, turn.view, advice)


def _with_lapse(play: ReviewedPlay, view: View, transcript: Transcript) -> ReviewedPlay:
    lapse, said = lapse_in(view, play.card, play.best, transcript.counting)
    reason = Message("{first} {second}", first=play.reason, second=said) if said else play.reason
    return replace(play, lapse=lapse, reason=reason)


def _graded(
    turn: PlayedCard, advice: Hint | None, causes: tuple[Cause, ...] | None, exact: dict[int, int]
) -> ReviewedPlay:
    view, card = turn
    loss = loss_of(card, advice) if advice else no_loss(card, in_match=view.score is not None)
    lesson: dict[str, Any] = {}
    if advice and loss.grade != "fine":
        lesson = {
            "kind": kind_of_mistake(view, card, loss.best, advice),
            "reason": reason_against(card, loss, view, advice, causes),
            "causes": causes or (),
            "position": view._in_order().to_line(),
        }
    open_best = max(exact, key=lambda c: (exact[c], c == card, c == loss.best), default=None)
    return ReviewedPlay(
        number=view.ply + 1,
        deal=view.deal_number,
        seat=view.seat,
        card=card,
        forced=advice is None,
        best=loss.best,
        loss=loss.points,
        ci95=loss.ci95,
        win_loss=loss.win,
        win_ci95=loss.win_ci95,
        grade=loss.grade,
        open_best=None if open_best is None else CARDS[open_best],
        open_loss=None if open_best is None else exact[open_best] - exact[card],
        **lesson,
    )
