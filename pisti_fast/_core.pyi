from collections.abc import Sequence
from typing import Self, TypedDict, final, type_check_only

@type_check_only
class Table(TypedDict):
    ply: int
    top: int
    pile: int
    pile_points: int
    cards: list[int]
    points: list[int]
    pistis: list[int]
    first_taker: int

@final
class RulesState:
    def __new__(
        cls,
        players: int,
        jack_pisti: int,
        last_card_pisti: bool,
        hidden_seen_by: int,
        show_bottom: bool,
        count_majority: bool = True,
    ) -> Self: ...

@final
class RecordState:
    @staticmethod
    def from_start(rules: RulesState, turned: bytes, bottom: int) -> RecordState: ...
    @staticmethod
    def from_snapshot(
        rules: RulesState,
        *,
        ply: int,
        pile: bytes,
        missed_in_pile: int,
        top_rank: int,
        gone: int,
        cards: tuple[int, int],
        points: tuple[int, int],
        bottom: int,
    ) -> RecordState: ...
    def after(self, card: int) -> RecordState: ...
    @property
    def table(self) -> Table: ...
    @property
    def seen(self) -> int: ...
    @property
    def bottom(self) -> int: ...
    @property
    def hidden_count(self) -> int: ...

@final
class ViewState:
    def __new__(cls, record: RecordState, hand: int, hidden: int) -> Self: ...
    @property
    def record(self) -> RecordState: ...
    @property
    def hand(self) -> int: ...
    @property
    def hidden(self) -> int: ...
    @property
    def unseen(self) -> int: ...

@final
class RoundState:
    @staticmethod
    def from_deck(rules: RulesState, deck: bytes) -> RoundState: ...
    @staticmethod
    def from_hands(record: RecordState, hands: Sequence[int], hidden: int) -> RoundState: ...
    def after(self, cards: bytes) -> RoundState: ...
    def view(self) -> ViewState: ...
    @property
    def record(self) -> RecordState: ...
    @property
    def table(self) -> Table: ...
    @property
    def hands(self) -> list[int]: ...
    @property
    def hidden(self) -> int: ...

def shuffled_deck(rules: RulesState, seed: int, index: int) -> bytes: ...
