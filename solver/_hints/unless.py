"""Where the best card depends on a key that was left out: "unless you lead this round"."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS
from solver._hints.advice import Unless
from solver._hints.wording import named
from solver._ismcts.parallel import CaseResult

_LEAST_GAIN = 0.2  # points, or percent of the match
_LEAST_CHANCE = 0.03
_FEWEST_CASES = 8
_CLEAR_Z = 3  # standard errors; many conditions are tried, so two would be met by chance
_MOST_SAID = 2


class _Gains(NamedTuple):
    """Of one card over the best, in some cases."""

    cases: int = 0
    total: float = 0
    squares: float = 0

    @staticmethod
    def of(parts: Sequence["_Gains"]) -> "_Gains":
        return _Gains(*map(sum, zip(*parts, strict=True)))

    @property
    def is_clear(self) -> bool:
        if self.cases < _FEWEST_CASES:
            return False
        mean = self.total / self.cases
        error = math.sqrt(max(0, self.squares / self.cases - mean**2) / (self.cases - 1))
        return mean >= max(_LEAST_GAIN, _CLEAR_Z * error)


def exceptions(view: View, best: int, results: Sequence[CaseResult]) -> tuple[Unless, ...]:
    """For each open key, the condition under which another card gains most; the greatest first."""
    found: dict[str, tuple[float, Unless]] = {}
    for (key, card), by_fact in _gains(view, best, results).items():
        for facts in _conditions(key, by_fact):
            gains = _Gains.of([by_fact[fact] for fact in facts])
            chance = gains.cases / len(results)
            is_greatest = key not in found or gains.total > found[key][0]
            if is_greatest and gains.is_clear and chance >= _LEAST_CHANCE:
                condition = _in_words(view, key, facts, has_least=min(by_fact) in facts)
                found[key] = gains.total, _unless(view, best, key, condition, CARDS[card], chance)
    ranked = sorted(found.values(), key=lambda pair: -pair[0])
    return tuple(unless for _, unless in ranked[:_MOST_SAID])


def _gains(
    view: View, best: int, results: Sequence[CaseResult]
) -> dict[tuple[str, int], dict[int, _Gains]]:
    """By key and card, and then by what the key is."""
    listed: dict[tuple[str, int], dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for facts, means in results:
        for card in means.keys() - {best} if best in means else ():
            (win, points), (best_win, best_points) = means[card], means[best]
            gain = points - best_points if view.score is None else 100 * (win - best_win)
            for key, fact in facts.items():
                listed[key, card][fact].append(gain)
    return {
        pair: {
            fact: _Gains(len(gains), sum(gains), sum(gain * gain for gain in gains))
            for fact, gains in by_fact.items()
        }
        for pair, by_fact in listed.items()
    }


def _conditions(key: str, by_fact: dict[int, _Gains]) -> Iterator[list[int]]:
    """Each is some of the facts, but not all: any seats or deals, or else one end of the range."""
    facts = sorted(by_fact)
    if key in ("seat", "deal", "bottom"):
        gaining = [
            fact for fact in facts if by_fact[fact].total > _LEAST_GAIN * by_fact[fact].cases
        ]
        yield from [gaining] if 0 < len(gaining) < len(facts) else []
        return
    for cut in range(1, len(facts)):
        yield from (facts[:cut], facts[cut:])


def _unless(view: View, best: int, key: str, when: Message, better: Card, chance: float) -> Unless:
    text = Message(
        "Play {best}, unless {condition}: then {better}.",
        best=named(view, CARDS[best]),
        condition=when,
        better=named(view, better),
    )
    return Unless(key=key, better=better, chance=chance, text=text)


def _in_words(view: View, key: str, facts: list[int], *, has_least: bool) -> Message:
    if key == "bottom":
        if facts[0]:
            return Message("the dealer has played {card}", card=view.bottom)
        return Message("the dealer still holds {card}", card=view.bottom)
    if key == "seat" and facts == [1]:
        return Message("you lead this round")
    if key == "seat" and facts == [view.rules.players]:
        return Message("you are the dealer")
    if key == "seat":
        return Message("you have seat {numbers}", numbers=_any_of(facts))
    if key == "deal":
        return Message("this is deal {numbers}", numbers=_any_of(facts))
    limit = facts[-1] if has_least else facts[0]
    if key == "pile_size" and has_least:
        return Message("the pile has at most {count} cards", count=limit)
    if key == "pile_size":
        return Message("the pile has at least {count} cards", count=limit)
    what = Message("in cards taken") if key == "captured" else Message("in this round's points")
    return Message("you are {lead} {what}", lead=_lead(limit, has_least), what=what)


def _lead(limit: int, is_at_most: bool) -> Message:
    if limit == 0:
        return Message("level or behind") if is_at_most else Message("level or ahead")
    if limit > 0 and is_at_most:
        return Message("no more than {count} ahead", count=limit)
    if limit > 0:
        return Message("{count} or more ahead", count=limit)
    if is_at_most:
        return Message("{count} or more behind", count=-limit)
    return Message("no more than {count} behind", count=-limit)


def _any_of(numbers: list[int]) -> Message:
    if len(numbers) == 1:
        return Message("{each}", each=numbers[0])
    return Message("{first} or {second}", first=numbers[:-1], second=numbers[-1])
