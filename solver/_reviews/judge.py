"""Search each play from its seat's view, and solve it with all cards open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import perf_counter
from types import NoneType
from typing import Any

from pisti_fast import Card, InputError, PositionError, Round
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, play_alike
from pisti_fast._game.sides import side_at
from pisti_fast._reading.forms import with_history
from solver._exact.values import values_along
from solver._exact.workspace import check_not_stopped, thread_search
from solver._hints.advice import Hint, SearchInterrupted
from solver._hints.hint import hint
from solver._players.registry import SEARCHERS, Strategy, read_seed, read_strategy
from solver._reviews.grades import loss_of, no_loss
from solver._reviews.report import Review, ReviewedPlay
from solver._runtime.stop import StopFlag

SECONDS_A_PLAY = 0.15  # a round has at most 36 choices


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
    stop: StopFlag | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge the plays of a finished round, or only those of one `seat` or `deal`.

    The search options are those of `hint`, for each play; the default is 0.15 seconds. After each
    play, `progress` is told how many are done, and of how many. `history` is as the key of a
    position, for the person in `seat`, or else in seat 1.
    """
    check_type("progress", progress, Callable, NoneType)
    check_type("position", position, Round)
    if seat is not None:
        seat = read_int("seat", seat, 1, position.rules.players)
    position = with_history(position, history, seat)
    moments = _moments(position, seat, deal)
    judge = read_judge(player, level, time, iterations)
    seed = read_seed(seed)
    started = perf_counter()
    first = position.rewind()
    exact = []
    if position.rules.sides == 2:
        exact = values_along(thread_search(stop), first._state, position._played)
    check_not_stopped(stop)

    plays = []
    for before in moments:
        at = len(before.played)
        search = partial(
            hint,
            player=judge.name,
            time=judge.seconds,
            iterations=judge.iterations,
            threads=1 if threads is None and level is not None else threads,
            seed=(seed + before.ply) % 2**64,
            stop=stop,
        )
        try:
            plays.append(_reviewed(before, position.played[at], exact[at] if exact else {}, search))
        except SearchInterrupted:
            raise KeyboardInterrupt from None  # one play's hint is no answer to a review
        check_not_stopped(stop)
        if progress:
            progress(len(plays), len(moments))

    values = [
        max(row.values()) * side_at(first.rules, ply).sign
        for ply, row in enumerate(exact, first.ply)
    ]
    return Review(
        position=position,
        plays=tuple(plays),
        values=(*values, position.points[0] - position.points[1]) if exact else (),
        player=judge.name,
        seed=seed,
        seconds=perf_counter() - started,
    )


def read_judge(player: object, level: object, time: object, iterations: object) -> Strategy:
    """The search options, each None if left out."""
    strategy = read_strategy(player, level, time, iterations)
    if not strategy.searches:
        message = Message(
            "{name} does not search, so it cannot measure a loss. Choose one of {choices}.",
            name=strategy.name,
            choices=", ".join(SEARCHERS),
        )
        raise InputError(message, "bad_value", "player" if level is None else "level")
    return strategy.with_default_effort(SECONDS_A_PLAY)


def _moments(position: Round, seat: int | None, deal: int | None) -> list[Round]:
    """The round just before each play that is to be judged."""
    if not position.is_over:
        message = Message(
            "A review needs a finished round, but played lacks {count} of its cards. "
            "Add them, or use hint or solve.",
            count=position.cards_left,
        )
        raise PositionError(message, "round_not_over", "played")
    moments = [position.rewind(plays) for plays in range(len(position.played))]
    if deal is not None:
        deal = read_int("deal", deal, moments[0].deal_number, position.rules.deals)
        moments = [moment for moment in moments if moment.deal_number == deal]
    if seat is not None:
        moments = [moment for moment in moments if moment.seat == seat]
    if not moments:
        message = Message("played has no play of seat {seat} to review.", seat=seat)
        raise InputError(message, "bad_value", "seat")
    return moments


def _reviewed(
    before: Round, card: Card, exact: dict[int, int], search: Callable[..., Hint]
) -> ReviewedPlay:
    forced = all(play_alike(card, held) for held in before.hand)
    if forced:
        loss = no_loss(card, in_match=before.score is not None)
    else:
        loss = loss_of(card, search(before.view()))
    open_best = max(exact, key=lambda c: (exact[c], c == card, c == loss.best), default=None)
    return ReviewedPlay(
        number=before.ply + 1,
        deal=before.deal_number,
        seat=before.seat,
        card=card,
        forced=forced,
        best=loss.best,
        loss=loss.points,
        ci95=loss.ci95,
        win_loss=loss.win,
        win_ci95=loss.win_ci95,
        grade=loss.grade,
        open_best=None if open_best is None else CARDS[open_best],
        open_loss=None if open_best is None else exact[open_best] - exact[card],
    )
