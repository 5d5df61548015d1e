"""How near the search comes to `analyse`'s exact values, in last deals, as its iterations grow.

The endings are from rounds among the panel, `counter` and the policy. Regret is what the search's
card loses by the exact values. The rest is of every card's value: how often the exact one lies in
its interval, and the exact gap in the gap's; by how much it is off on average, and at worst.
"""

import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from random import Random

import click
from ingredients import CHANGES
from sittings import players_option

import solver
from pisti_fast import Card, Round, View
from pisti_fast._cards.card import play_alike
from pisti_fast._game.rules import rules_of_game
from solver._hints.hint import hint_slices
from solver._runtime.intervals import mean_ci95
from solver._runtime.slices import run_to_end
from solver._runtime.threads import usable_cores
from solver._strategies.options import SearchOptions
from solver._strategies.registry import Ingredients, Strategy

PLAYERS = ("policy", "keen", "casual", "counter", "pairer")
Ending = tuple[View, dict[Card, float]]


def endings(game: str, seed: int, seconds: float) -> Iterator[Ending]:
    """Those with a choice now and another to come, that `analyse` solves in the time."""
    rules, random = rules_of_game(game), Random(seed)
    for index in count():
        cards_left = random.randint(2 * rules.players + 1, 4 * rules.players)
        deal = Round.deal(seed, index, rules=rules)
        view = solver.play_out(deal, PLAYERS[index % len(PLAYERS)], cards_left).view()
        if all(play_alike(card, view.hand[0]) for card in view.hand):
            continue
        analysis = solver.analyse(view, time=seconds, threads=1, causes=False)
        if analysis.exact:
            yield view, {move.card: move.value for move in analysis.moves}


def compare(strategy: Strategy, solved: list[Ending], seed: int) -> tuple[list[float], str]:
    """The regret in each ending, and a summary of the values."""

    def search(at: int) -> solver.Hint:
        return run_to_end(hint_slices(solved[at][0], SearchOptions(strategy, 1, seed + at, False)))

    with ThreadPoolExecutor(usable_cores()) as pool:
        hints = list(pool.map(search, range(len(solved))))
    pairs = [(hint, exact) for hint, (_, exact) in zip(hints, solved, strict=True)]
    regrets = [max(exact.values()) - exact[hint.best] for hint, exact in pairs]
    errors = [(m.value - exact[m.card], m.ci95) for hint, exact in pairs for m in hint.moves]
    covered = statistics.fmean(abs(error) <= ci95 for error, ci95 in errors)
    gaps = statistics.fmean(
        abs(move.behind - exact[hint.best] + exact[move.card]) <= move.behind_ci95
        for hint, exact in pairs
        for move in hint.moves
        if move.behind_ci95
    )
    bias, worst = statistics.fmean(e for e, _ in errors), max(abs(e) for e, _ in errors)
    milliseconds = 1000 * statistics.fmean(hint.seconds for hint in hints)
    return regrets, f"{covered:9.1%}{gaps:7.1%}{bias:+9.3f}{worst:7.2f}{milliseconds:8.1f}"


def report(solved: list[Ending], efforts: list[int], without: list[str], seed: int) -> None:
    print(f"{len(solved)} endings{'regret':>22}{'':10}  covered   gaps     bias  worst      ms")
    for iterations in efforts:
        for name in ("", *without):
            strategy = Strategy("expert", iterations, None, Ingredients(**CHANGES.get(name, {})))
            regrets, values = compare(strategy, solved, seed)
            regret = f"{statistics.fmean(regrets):.5f} ± {mean_ci95(regrets):.5f}"
            print(f"{iterations:>9,} {name:16}{regret}{values}", flush=True)


@click.command(help=__doc__)
@click.argument("without", nargs=-1, type=click.Choice(list(CHANGES)))
@players_option
@click.option("--positions", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--seconds", default=2.0, show_default=True, help="For `analyse`, in each ending.")
@click.option("--iterations", multiple=True, default=(500, 5000, 50_000, 500_000))
def main(
    without: tuple[str, ...],
    players: str,
    positions: int,
    seed: int,
    seconds: float,
    iterations: tuple[int, ...],
) -> None:
    solved = list(islice(endings(players, seed, seconds), positions))
    report(solved, [*iterations], [*without], seed)


if __name__ == "__main__":
    main()
