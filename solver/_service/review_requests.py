"""A review as flags, a file or a batch's line ask for it."""

from collections.abc import Callable
from typing import Any

from pisti_fast import Round, read_round
from solver._reviews.judge import review
from solver._reviews.report import Review
from solver._runtime.stop import StopFlag
from solver._service.requests import HINT_KEYS, Operation, Request, options

FOCUS_KEYS = ("seat", "deal")  # to other commands, these say whose turn it is


def round_to_review(request: Request) -> Round:
    return read_round(request | dict.fromkeys((*FOCUS_KEYS, "history")), ignore=HINT_KEYS)


def review_for(
    position: Round,
    request: Request,
    stop: StopFlag | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    chosen = options(request, "history", *FOCUS_KEYS, *HINT_KEYS)
    return review(position, **chosen, stop=stop, progress=progress)


def _answer(request: Request, stop: StopFlag | None) -> dict[str, Any]:
    return review_for(round_to_review(request), request | {"threads": 1}, stop).to_json()


REVIEW = Operation("review", HINT_KEYS, _answer, quick=False)
