"""A layout, with all cards open, that shows one card losing to another."""

from collections.abc import Mapping

from pisti_fast import Card, Round, View
from solver._exact.values import values_along
from solver._exact.workspace import thread_search
from solver._hints.likely import World, likely_world, snapshot_of
from solver._hints.play_out import play_out
from solver._ismcts.inputs import belief_state_of
from solver._worlds.cases import Cases
from solver._worlds.worlds import Worlds

_FEWEST_TRIED, _MOST_TRIED = 12, 96  # more are tried while none shows the loss


def example_of(view: View, card: Card, better: Card, behind: float) -> Round:
    """Of some likely worlds, the one that shows most nearly that gap."""
    case = next(Cases(view).draws(0))
    state = belief_state_of(case.worlds if case.view is view else Worlds(case.view), 0)
    tries: list[tuple[bool, float, World]] = []
    is_shown = False
    while len(tries) < (_FEWEST_TRIED if is_shown else _MOST_TRIED):
        world = likely_world(state)
        values = _values_in(case.view, world)
        gap = values[better] - values[card]
        tries.append((gap <= 0, abs(gap - behind), world))
        is_shown |= gap > 0
    return snapshot_of(case.view, min(tries, key=lambda each: each[:2])[2])


def _values_in(view: View, world: World) -> Mapping[int, float]:
    """With open cards; or where those give no value, as the policy plays on."""
    if view.rules.sides == 2:
        return values_along(thread_search(None), world.state, bytes(view.hand[:1]))[0]
    round = snapshot_of(view, world)
    return {c: round._side.margin(play_out(round.play(c), "policy").points) for c in round.hand}
