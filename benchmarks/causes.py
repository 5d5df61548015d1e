"""How often a clear lead gets a cause, whether causes hold up, and what they cost.

The positions are from rounds among the panel and the policy, with a lead of half a point or more in
a default hint on one thread. Each cause is tested again, by searches of other seeds that are longer
than the hint's. Then one play that the first cause does not name is changed for an unseen card.
"""

import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from time import thread_time
from typing import NamedTuple

import click
from sittings import players_option

import solver
from pisti_fast import Card, Round, View
from pisti_fast._cards.card import play_alike
from pisti_fast._game.rules import rules_of_game
from solver._hints.advice import move_of
from solver._hints.causes.counterfactuals import replaced, stand_ins
from solver._hints.causes.facts import Choice
from solver._hints.causes.search import Lead, Test, facts_for
from solver._ismcts.inputs import belief_state_of
from solver._runtime.slices import run_to_end
from solver._worlds.worlds import Worlds

sys.path.append(str(Path(__file__).parents[1]))
from tests.hints.truth import is_true

PLAYERS = ("policy", "keen", "casual", "person:4", "pairer")
LONG = 40_000  # iterations


class Asked(NamedTuple):
    round: Round
    hint: solver.Hint
    rival: Card
    seconds: tuple[float, float]  # without causes, and with them


def asked(game: str, seed: int) -> Iterator[Asked]:
    rules, random = rules_of_game(game), Random(seed)
    for index in count():
        deal = Round.deal(seed, index, rules=rules)
        round = solver.play_out(deal, PLAYERS[index % len(PLAYERS)], random.randint(2, 48))
        hints, times = [], [thread_time()]
        for causes in (False, True):
            hints.append(solver.hint(round, threads=1, seed=index, causes=causes))
            times.append(thread_time())
            rivals = [move for move in hints[0].moves if move.behind]
            if not rivals or (rivals[0].behind or 0) < 0.5:
                break
        else:
            yield Asked(round, hints[1], rivals[0].card, (times[1] - times[0], times[2] - times[1]))


def holds_up(each: Asked) -> list[bool]:
    """For each cause, whether the lead is smaller without it, beyond the doubt of both searches."""
    view, hint = each.round.view(), each.hint
    facts = {fact.text: fact for fact in facts_for(view, hint, each.rival)}
    longer = solver.hint(view, iterations=4 * LONG, threads=1, seed=hint.seed + 1, causes=False)
    best, rival = (move_of(card, longer) for card in (hint.best, each.rival))
    lead = Lead((rival.behind or 0) - (best.behind or 0), rival.behind_ci95 or 0)
    judged, found = belief_state_of(Worlds(view), 0), []
    for cause in hint.causes:
        test = Test(facts[cause.text], lead)
        run_to_end(test.run(judged, LONG, hint.seed + 2, solver.StopFlag()))
        found.append(test.worth.points > test.worth.ci95)
    return found


def with_another_play(each: Asked, random: Random) -> View | None:
    """The new card and the old score nothing, and are of no rank in the hand or on top."""
    view, cause = each.round.view(), each.hint.causes[0]
    choice = Choice(view, each.hint.best, each.rival)
    bearing = {card.rank for card in (*view.hand, *view.pile[-1:]) if card}
    plain = [card for card in map(Card, range(52)) if not card.points and card.rank not in bearing]
    others = [card for card in stand_ins(choice, view.unseen) if card in plain]
    plays = [c for n, c in enumerate(each.round.played, 1) if n not in cause.plays and c in plain]
    tries = (replaced(choice, [card], others) for card in random.sample(plays, len(plays)))
    return next((changed.view for changed in tries if changed), None)


def stays(each: Asked, random: Random) -> tuple[bool, bool] | None:
    """Whether the first cause is still a cause, and still the first. None if the choice changes."""
    if (view := with_another_play(each, random)) is None:
        return None
    hint = solver.hint(view, threads=1, seed=each.hint.seed)
    rival = next((move for move in hint.moves if move.behind), None)
    if hint.best != each.hint.best or not rival or not play_alike(rival.card, each.rival):
        return None
    first = each.hint.causes[0]
    same = [(c.kind, c.seat, c.rank) == (first.kind, first.seat, first.rank) for c in hint.causes]
    return any(same), same[:1] == [True]


def share(flags: list[bool]) -> str:
    return f"{sum(flags)} of {len(flags)} ({statistics.fmean(flags):.1%})"


@click.command(help=__doc__)
@click.option("--positions", default=500, show_default=True)
@click.option("--seed", default=1, show_default=True)
@players_option
def main(positions: int, seed: int, players: str) -> None:
    found, random = list(islice(asked(players, seed), positions)), Random(seed)
    caused = [each for each in found if each.hint.causes]
    tests = [holds_up(each) for each in caused]
    truths = [is_true(c, e.round, e.hint.best, e.rival) for e in caused for c in e.hint.causes]
    changed = [each for each in (stays(each, random) for each in caused) if each]
    ratios = sorted(each.seconds[1] / each.seconds[0] for each in found)
    plain, whole = (sum(each.seconds[at] for each in found) for at in (0, 1))
    print("With a cause:", share([bool(each.hint.causes) for each in found]))
    print("First causes that hold up:", share([each[0] for each in tests]))
    print("All causes that hold up:", share([flag for each in tests for flag in each]))
    print("True of the record:", share(truths))
    print("Still a cause, with another play changed:", share([each[0] for each in changed]))
    print("Still the first:", share([each[1] for each in changed]))
    print(f"Time: {whole / plain:.2f} times; 95% take at most {ratios[len(ratios) * 19 // 20]:.2f}")
    print("First causes:", dict(Counter(each.hint.causes[0].kind for each in caused).most_common()))


if __name__ == "__main__":
    main()
