"""A study's positions, as the lines of a batch of hints. Each id says where its answer counts."""

import json
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Any

from pisti_fast import InputError, Round, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS
from pisti_fast._cards.numbers import RANK_LETTERS
from solver._runtime.stop import StopFlag
from solver._service.batch.lines import Line
from solver._studies.question import FIGURES, Question
from solver._studies.scanner import Scanner
from solver._studies.slots import ANY

RAREST = 2000  # rounds to a position
_TRIAL_ROUNDS = 8 * RAREST
_CONDITIONS = (*FIGURES, "hand", "pile", "both")  # a bit each, as in pattern.pxd
# In a group, the first stands for any greater figure too; within the second, a lead is level.
MOST_SHOWN = {"pile_size": 8, "pile_points": 5}
_LEVEL = {"captured": 3, "points": 4, "score": 15}
STANDINGS = ("behind", "level", "ahead")


def blocks_of_lines(question: Question) -> Iterator[list[Line]]:
    """A block may be empty, so that none takes long. Too rare a pattern is refused at the start."""
    rules, chance, number = question.rules, Random(question.seed), 0
    players = [each.build(rules, StopFlag(), in_match=False) for each in question.among]
    scanner = Scanner(rules._state, question.pattern(), players, question.seed)
    found: list[tuple[int, bytes, dict[str, list[int]]]] = []
    while len(found) < _TRIAL_ROUNDS // RAREST:
        if scanner.rounds >= _TRIAL_ROUNDS:
            raise _too_rare(scanner)
        found += scanner.scan()
        yield []
    while True:
        for index, played, fit in found:
            round = Round.deal(question.seed, index, rules=rules).play(*played)
            score = tuple(chance.randint(*span) for span in question.score)
            view = round.with_score(score or None).view()
            name = {"round": index, "line": view._in_order().to_line()} | _place(
                question, view, fit
            )
            request = {"id": name, **view.to_position(), "seed": chance.getrandbits(32)}
            number += 1
            yield [(number, json.dumps(request).encode())]
            if number == question.positions:
                return
        found = scanner.scan()
        yield []


def _place(question: Question, view: View, fit: dict[str, list[int]]) -> dict[str, Any]:
    held = fit["cards"][len(question.pile.each) :]
    labels = {CARDS[card]: slot.label for slot, card in zip(question.hand.each, held, strict=False)}
    figures = dict(zip(FIGURES, fit["figures"], strict=True))
    return {
        "group": {key: _group(key, view, figures) for key in question.by},
        "cards": {str(card): labels.get(card, ANY) for card in view.hand},
    }


def _group(key: str, view: View, figures: dict[str, int]) -> int | str | None:
    if key in ("top", "bottom"):
        card = view.bottom if key == "bottom" else next(reversed(view.pile), None)
        return card and RANK_LETTERS[card.rank]
    figure = view.score[0] - max(view.score[1:]) if view.score and key == "score" else figures[key]
    if key in _LEVEL:
        return STANDINGS[1 + (figure > _LEVEL[key]) - (figure < -_LEVEL[key])]
    return min(figure, MOST_SHOWN.get(key, figure))


def _too_rare(scanner: Scanner) -> InputError:
    """It names the fewest keys that are too rare together."""
    turns = scanner.turns_by_conditions()

    def count(keys: tuple[str, ...]) -> int:
        together = ("both",) * ({"hand", "pile"} <= {*keys})
        wanted = sum(1 << _CONDITIONS.index(key) for key in (*keys, *together))
        return sum(times for met, times in turns.items() if met & wanted == wanted)

    given = [key for key in _CONDITIONS[:-1] if count((key,)) < count(())]
    subsets = [keys for size in range(len(given)) for keys in combinations(given, size + 1)]
    most = 1 if not count(tuple(given)) else _TRIAL_ROUNDS // RAREST
    keys = next(keys for keys in subsets if count(keys) < most)
    message = Message(
        "This cannot occur, or almost never does: in {rounds} rounds, {count} turns fitted {keys}. "
        "A study needs one in {rarest} rounds.",
        rarest=RAREST,
        count=count(keys),
        rounds=scanner.rounds,
        keys=" + ".join(keys),
    )
    return InputError(message, "no_position", keys[0])
