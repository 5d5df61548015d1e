from collections.abc import Iterable
from typing import Self, final

from pisti_fast._core.handles import RoundState
from solver._players.player import Player

@final
class Oracle:
    def __new__(cls, ours: Player, theirs: Player, tries: int) -> Self: ...
    def card_values(
        self,
        dealt: RoundState,
        plays: bytes,
        cards: Iterable[int],
        worlds: int,
        seed: int,
        partner_shown: bool,
    ) -> dict[int, float]: ...
