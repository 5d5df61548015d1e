"""The turns at which the search and whole rollouts differ most, at every kind of table.

Before the last deal, a search stops at the end of the deal and adds a learned value. Here each of
its rollouts is also played to the end of the round, so the two differ by that value's error alone.
A turn's error is the greatest in the gap between any two of its cards. Half the turns have two
cards, as those decide how the deal ends.
"""

import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count, islice
from math import hypot
from random import Random
from typing import NamedTuple

import click

import solver
from pisti_fast import Card, Round, View
from pisti_fast._cards.card import play_alike
from pisti_fast._game.rules import GAMES, PLAYS, rules_of_game
from solver._ismcts.expert import Expert
from solver._runtime.intervals import mean_ci95
from solver._runtime.threads import usable_cores
from solver._strategies.registry import Strategy

PLAYERS = ("policy", "keen", "casual", "counter", "hoarder")
WORLDS_A_BLOCK = 128
FEWEST_BLOCKS, MOST_BLOCKS = 8, 512
PLAINLY_SMALL = 1  # points: a turn is left once its error is surely under this


class Finding(NamedTuple):
    error: float  # of the search's gap, in points
    noise: float  # the 95% half-width of that
    stated: float  # the search's own half-width for the gap, if one of its cards is the best
    cards: tuple[Card, Card]
    view: View

    @property
    def beyond_noise(self) -> float:
        return abs(self.error) - self.noise


def turns(game: str, seed: int) -> Iterator[View]:
    rules, random = rules_of_game(game), Random(seed)
    for index in count():
        lap = 4 * random.randrange(rules.deals - 1) + random.choice((0, 1, 2, 2))
        cards_left = PLAYS - lap * rules.players - random.randrange(rules.players)
        deal = Round.deal(seed, index, rules=rules)
        view = solver.play_out(deal, PLAYERS[index % len(PLAYERS)], cards_left).view()
        if not all(play_alike(card, view.hand[0]) for card in view.hand):
            yield view


def blocks(expert: Expert, view: View, seed: int) -> Iterator[dict[int, float]]:
    """By card: what the search's value exceeds whole rollouts by, over each block of worlds."""
    expert.keep_breakdowns()
    choices = expert.begin(view._state, seed, 0)
    for block in count(1):
        expert.keep_breakdowns()
        expert.limit(block * WORLDS_A_BLOCK * choices, 0)
        expert.advance()
        excess = {}
        for card, (sums, leads) in expert.breakdown_by_card().items():
            whole = sum(lead * weight for lead, weight in leads.items()) / (view.rules.sides - 1)
            excess[card] = (sums["all"]["points"] - whole) / sums["all"]["weight"]
        yield excess


def audit(view: View, seed: int) -> list[Finding]:
    """One finding for each two cards."""
    expert, seen = Strategy("expert").searcher(view, solver.StopFlag()), []
    assert isinstance(expert, Expert)
    for block in islice(blocks(expert, view, seed), MOST_BLOCKS):
        seen.append(block)
        if len(seen) % FEWEST_BLOCKS:
            continue
        errors = {(a, b): [each[a] - each[b] for each in seen] for a, b in combinations(block, 2)}
        found = {pair: (statistics.fmean(e), mean_ci95(e)) for pair, e in errors.items()}
        if all(abs(error) + noise < PLAINLY_SMALL for error, noise in found.values()):
            break
    best, figures = expert.findings()
    return [
        Finding(*found[a, b], figures[a + b - best]["behind_ci95"] if best in (a, b) else 0,
                (Card(a), Card(b)), view)
        for a, b in found
    ]  # fmt: skip


def report(game: str, by_turn: list[list[Finding]], listed: int) -> None:
    worst = [max(turn, key=lambda finding: finding.beyond_noise) for turn in by_turn]
    worst.sort(key=lambda finding: -finding.beyond_noise)
    over = [sum(each.beyond_noise > limit for each in worst) for limit in (0.5, 1, 1.5)]
    stated = [each for turn in by_turn for each in turn if each.stated]
    held = statistics.fmean(abs(each.error) <= hypot(each.noise, each.stated) for each in stated)
    print(
        f"{game}: of {len(worst)} turns, {over[0]}, {over[1]} and {over[2]} are off by over 0.5, 1 "
        f"and 1.5 beyond the noise. The intervals hold {held:.1%} of the errors."
    )
    for each in worst[:listed]:
        first, second = each.cards
        print(
            f"  {each.error:+.2f} ± {each.noise:.2f}  {first} less {second}  {each.view.to_line()}"
        )


@click.command(help=__doc__)
@click.option("--players", multiple=True, default=list(GAMES), type=click.Choice(list(GAMES)))
@click.option("--turns", "total", default=1000, show_default=True, help="At each kind of table.")
@click.option("--listed", default=5, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(players: tuple[str, ...], total: int, listed: int, seed: int) -> None:
    for game in players:
        with ThreadPoolExecutor(usable_cores()) as pool:
            views = islice(turns(game, seed), total)
            report(game, list(pool.map(audit, views, range(seed, seed + total))), listed)


if __name__ == "__main__":
    main()
