from collections.abc import Callable
from typing import Self, final

from solver._arena.bots.queries import BotViewState
from solver._players.player import Player
from solver._policy.network import Weights

@final
class BotPlayer(Player):
    def __new__(
        cls,
        address: int,
        in_python: Callable[[BotViewState], int],
        target: int,
        weights: Weights,
        note_round: Callable[[int, tuple[int, bytes, int] | None], None] | None = None,
    ) -> Self: ...
    @property
    def move_in_progress(self) -> int | None: ...
    @property
    def failure(self) -> BaseException | None: ...
