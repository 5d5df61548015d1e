"""The panel: nine made-up opponents, each with other habits and lapses."""

from typing import Any, NamedTuple

from solver._players.panel import CONCERNS, Person
from solver._players.player import Player

_MOST_CONCERNS = 5


class Nature(NamedTuple):
    concerns: str  # what decides a discard, the first thought first; panel.pyx defines them
    memory: int  # how many of the latest cards are remembered; 52 is all, the face-down ones too
    jack_price: float  # what a pile must be worth for a jack: 2 a point and 1 a card
    jack_whim: float = 2  # how far off that reckoning may be
    attention: float = 0.9  # the chance that each concern comes to mind
    overlooks: float = 0  # the chance of not noticing a match, unless it is a pişti
    feints: float = 0  # the chance of passing up a pile without points, to lay its rank later
    slips: float = 0.01  # the chance of playing any card at all

    def _compiled(self) -> dict[str, Any]:
        concerns = [CONCERNS.index(concern) for concern in self.concerns.split()]
        return self._asdict() | {"concerns": concerns + [0] * (_MOST_CONCERNS - len(concerns))}


_NATURES = {
    "keen": Nature("guard safe passed thrift", 52, jack_price=6, attention=0.95),
    "casual": Nature("guard echo thrift low", 4, jack_price=1, attention=0.7, overlooks=0.06),
    "hoarder": Nature("thrift guard safe high", 20, jack_price=14, overlooks=0.01),
    "pairer": Nature("pair guard safe_if_bare low", 12, jack_price=4, overlooks=0.02),
    "trickster": Nature("guard safe_if_bare pair safe thrift", 52, jack_price=5, feints=0.5),
    "forgetful": Nature("safe guard high", 7, jack_price=3, jack_whim=4, overlooks=0.04),
    "moody": Nature("safe_if_bare thrift passed safe low", 30, jack_price=8),
    "follower": Nature("follow guard safe_if_bare middle", 16, jack_price=9, jack_whim=8),
    "gambler": Nature("safe_if_bare shed risky", 24, jack_price=2, attention=0.8, feints=0.2),
}
_WHEN_LOSING = {"moody": Nature("pair echo high", 8, jack_price=0, attention=0.8, slips=0.04)}

PANEL = tuple(_NATURES)
KEPT_OUT = ("forgetful", "moody", "follower", "gambler")  # of all training and tuning
# At even steps of strength: one of the panel, and how often they see the policy's card instead.
LADDER = {
    "person:1": ("casual", 0.0),
    "person:2": ("hoarder", 0.1),
    "person:3": ("moody", 0.29),
    "person:4": ("trickster", 0.5),
    "person:5": ("keen", 0.85),
}


def person(name: str, mentor: Player | None = None, insight: float = 0) -> Person:
    calm = _NATURES[name]
    return Person(calm._compiled(), _WHEN_LOSING.get(name, calm)._compiled(), mentor, insight)
