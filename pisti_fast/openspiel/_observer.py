"""What a player knows, as OpenSpiel's strings and tensors. Both come from the same facts."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
import pyspiel

from pisti_fast._cards.card import names
from pisti_fast._game.round import Round
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast.openspiel._dealing import dealt_hands, sees_hidden

Rows = Sequence[Sequence[int]]  # sets of cards; a tensor gives each a row of 52


class BeliefState:
    """Follows the protocol of open_spiel.python.observation."""

    def __init__(self, rules: Rules, kind: Any) -> None:
        self._public: bool = kind.public_info
        self._recall: bool = kind.perfect_recall
        self._all_private = kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
        self._private = kind.private_info != pyspiel.PrivateInfoType.NONE

        shapes: dict[str, tuple[int, ...]] = {"player": (rules.players,)}
        if self._private:
            seats = rules.players if self._all_private else 1
            shapes |= {
                "hands": (seats * (rules.deals if self._recall else 1), 52),
                "hidden": (1, 52),
            }
        if self._public and self._recall:
            shapes |= {"bottom": (1, 52), "start": (4, 52), "played": (PLAYS, 52)}
        elif self._public:
            shapes |= dict.fromkeys(("bottom", "top", "pile", "captured"), (1, 52))
            shapes["counts"] = (2 + 2 * rules.sides,)

        self.tensor = np.zeros(sum(map(prod, shapes.values())), np.float32)
        self.dict = {}
        start = 0
        for name, shape in shapes.items():
            self.dict[name] = self.tensor[start : start + prod(shape)].reshape(shape)
            start += prod(shape)

    def set_from(self, state: Any, player: int) -> None:
        self.tensor.fill(0)
        self.dict["player"][player] = 1
        if state.round is None:
            return
        for name, rows in self._cards(state.round, player).items():
            for row, cards in enumerate(rows):
                self.dict[name][row, list(cards)] = 1
        if "counts" in self.dict:
            self.dict["counts"][:] = _counts(state.round)

    def string_from(self, state: Any, player: int) -> str:
        parts = [f"player: {player}"]
        if state.round is not None:
            for name, rows in self._cards(state.round, player).items():
                separator = " / " if name == "hands" else " "
                if any(rows):
                    parts.append(f"{name}: {separator.join(' '.join(names(r)) for r in rows)}")
            if "counts" in self.dict:
                parts.append(f"counts: {' '.join(map(str, _counts(state.round)))}")
        return "\n".join(parts)

    def _cards(self, round: Round, player: int) -> "dict[str, Rows]":
        facts = self._private_cards(round, player) if self._private else {}
        if not self._public:
            return facts
        facts["bottom"] = [[] if round.bottom is None else [round.bottom]]
        if self._recall:
            facts["start"] = [[card] for card in round.start]
            facts["played"] = [[card] for card in round._played]
        else:
            pile, face_up = round.pile, {*round.start, *round.played}
            facts["top"] = [pile[-1:]]
            facts["pile"] = [sorted(face_up.intersection(pile))]
            facts["captured"] = [sorted(face_up.difference(pile))]
        return facts

    def _private_cards(self, round: Round, player: int) -> "dict[str, Rows]":
        players = range(round.rules.players) if self._all_private else [player]
        hands: Rows
        if self._recall:
            indexes = sorted(index for each in players for index in dealt_hands(round, each))
            hands = [round._origin.hand(index) for index in indexes]
        else:
            hands = [round.hands[each] for each in players]
        seen = any(sees_hidden(round, each) for each in players)
        return {
            "hands": [sorted(hand) for hand in hands],
            "hidden": [sorted(round.hidden) if seen else []],
        }


def _counts(round: Round) -> list[int]:
    """Plays made, the pile's size, each side's cards, and each side's points in public."""
    table = round._state.record.table  # without the hidden cards' points
    return [table["ply"], table["pile"], *table["cards"], *table["points"]]
