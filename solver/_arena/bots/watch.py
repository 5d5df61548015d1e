"""Time out a bot that never returns. Nothing can stop machine code, so its thread is abandoned."""

import queue
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from solver._arena.bots.entrant import BotEntrant
from solver._arena.bots.player import BotPlayer
from solver._arena.interface import PlayerError
from solver._runtime.stop import StopFlag
from solver._runtime.threads import in_background, take

Result = TypeVar("Result")


def watched(
    play: Callable[[], Result], seats: Sequence[tuple[object, object]], stop: StopFlag
) -> Result:
    """Run `play`, unless a bot among `seats` (entrant, player) hangs or `stop` is set."""
    bots = [(e, p) for e, p in seats if isinstance(e, BotEntrant) and isinstance(p, BotPlayer)]
    if not bots:
        return play()
    moves, since = [player.move_in_progress for _, player in bots], time.monotonic()

    def look_for_a_hang() -> None:
        nonlocal moves, since
        before, moves = moves, [player.move_in_progress for _, player in bots]
        if moves != before:
            since = time.monotonic()
            return
        for (entrant, _), move in zip(bots, moves, strict=True):
            if move is not None and (stop.is_set() or time.monotonic() - since > entrant.timeout):
                message = Message(
                    "{name} gave no card within {seconds} seconds.",
                    name=quoted(entrant.name),
                    seconds=f"{entrant.timeout:g}",
                )
                raise PlayerError(message)

    results: list[Result] = []
    ended: queue.Queue[BaseException | None] = queue.Queue()
    in_background(lambda: results.append(play()), ended)
    if error := take(ended, look_for_a_hang):
        raise error
    return results[0]
