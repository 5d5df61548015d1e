"""Outlive a bot that never returns. Nothing can stop machine code, so its thread is left behind."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from typing import TypeVar

from pisti_fast._errors import quoted
from pisti_fast._i18n import Message
from solver._arena._results import PlayerError
from solver._bots._entrant import BotEntrant
from solver._bots._player import BotPlayer
from solver._stop import StopFlag

Result = TypeVar("Result")

_POLL_SECONDS = 0.05


def watched(
    play: Callable[[], Result], seats: Sequence[tuple[object, object]], stop: StopFlag
) -> Result:
    """Run `play`, unless a bot among `seats` (entrant, player) hangs or `stop` is set."""
    bots = [(e, p) for e, p in seats if isinstance(e, BotEntrant) and isinstance(p, BotPlayer)]
    if not bots:
        return play()
    outcome: futures.Future[Result] = futures.Future()

    def run() -> None:
        try:
            outcome.set_result(play())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()  # a daemon does not hold up Python's exit
    moves, since = [player.move_in_progress for _, player in bots], time.monotonic()
    while not futures.wait([outcome], _POLL_SECONDS).done:
        before, moves = moves, [player.move_in_progress for _, player in bots]
        if moves != before:
            since = time.monotonic()
            continue
        for (entrant, _), move in zip(bots, moves, strict=True):
            if move is not None and (stop.is_set() or time.monotonic() - since > entrant.timeout):
                message = Message(
                    "{name} gave no card within {seconds} seconds.",
                    name=quoted(entrant.name),
                    seconds=f"{entrant.timeout:g}",
                )
                raise PlayerError(message)
    return outcome.result()
