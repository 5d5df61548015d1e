"""Are the expert's figures honest?"""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any

import click
from sittings import Setup, Table, Turn, entrant, players_option, setup_options, summary

import solver
from pisti_fast import Round, read_view
from pisti_fast._cards.numbers import RANK_LETTERS
from pisti_fast._game.rules import rules_of_game
from pisti_fast._game.sides import Side
from solver._players.player import Searcher

EXPERT = entrant("expert:1500")


@click.group(help=__doc__)
def main() -> None:
    pass


def _played_round(
    table: Table, number: int = 0, needs: list[int] | None = None
) -> tuple[list[dict[str, Any]], tuple[int, ...]]:
    """The figures of the team's first card in each deal; and the points, the team's first."""
    said = []
    side = Side(table.side_in(number))
    needs = needs and list(side.by_side(needs))

    def choose(turn: Turn) -> int:
        state = turn.state
        expert = table.seated(EXPERT, state, number, needs is not None)
        if state.ply % (4 * table.rules.players) != side:
            return expert.card_for(state.view(), table.index, state.ply, needs)
        assert isinstance(expert, Searcher)
        expert.measure(state.view(), table.index, state.ply, needs)
        _, best, figures = expert.findings()
        said.append(figures[best])
        return best

    end = table.play(choose, number)[1]
    table.learn(end, number)
    return said, side.ours_first(end.table["points"])


@main.command()
@setup_options
def margins(**setup: int) -> None:
    """The value at the start of each deal, beside the margin that followed."""
    rounds = Setup(**setup, paired=True).each_round(_played_round)
    scored = [Side(0).margin(points) for _, points in rounds]
    by_deck = partial(_by_deck, len(rounds[0][1]))
    print("margin", summary(by_deck(scored)))
    for deal in range(len(rounds[0][0])):
        values = [said[deal]["value"] for said, _ in rounds]
        errors = summary(by_deck([v - s for v, s in zip(values, scored, strict=True)]))
        print(f"deal {deal + 1}: value {statistics.mean(values):+.2f}, too high by {errors}")


def _by_deck(sides: int, figures: list[float]) -> Iterable[float]:
    return (statistics.fmean(figures[at : at + sides]) for at in range(0, len(figures), sides))


def _played_match(table: Table) -> tuple[list[float], bool]:
    needs, chances = [table.rules.target] * table.rules.sides, []
    while min(needs) > 0 or needs.count(min(needs)) > 1:
        said, points = _played_round(table, len(chances), needs)
        chances.append(said[0]["win"])
        needs = [need - won for need, won in zip(needs, points, strict=True)]
    return chances, needs[0] == min(needs)


@main.command()
@setup_options
def wins(**setup: int) -> None:
    """The chance of the match at the start of each round, beside the share won. --rounds is the
    number of matches."""
    matches = Setup(**setup).each_round(_played_match)
    _print_bands(((chance, won) for chances, won in matches for chance in chances), 5)


def _beliefs(table: Table) -> list[tuple[float, bool]]:
    """At every third turn of the team's, each chance given and whether that rank was held."""
    turns, end = table.play(table.by_policy)
    whole, found = table.whole(end), []
    for turn in turns[table.index % 3 :: 3]:
        position = whole.rewind(turn.state.ply)
        rounds = table.history(turn.state.ply % table.rules.players)
        hint = solver.hint(position, history=rounds, iterations=1, seed=1, threads=1)
        for seat, chances in hint.beliefs.items():
            held = {RANK_LETTERS[card.rank] for card in position.hands[seat - 1]}
            found += [(chance, rank in held) for rank, chance in chances.items() if chance % 1]
    return found


@main.command()
@setup_options
def beliefs(**setup: int) -> None:
    """The chance given to a seat's holding a rank, beside how often it did. Certainties, which
    would flatter the count, are left out."""
    _print_bands(itertools.chain(*Setup(**setup).each_round(_beliefs)), 10)


def _print_bands(forecasts: Iterable[tuple[float, bool]], count: int) -> None:
    bands = defaultdict(list)
    for chance, happened in forecasts:
        bands[min(int(count * chance), count - 1)].append((chance, happened))
    for _, band in sorted(bands.items()):
        said, was = map(statistics.fmean, zip(*band, strict=True))
        print(f"said {said:6.1%}, came true {was:6.1%} ({was - said:+.3f}), of {len(band)}")


def _positions(count: int, players: str, seed: int) -> list[Round]:
    deals = (Round.deal(seed, index, rules=rules_of_game(players)) for index in range(count))
    return [solver.play_out(deal, "policy", 48 - at % 48) for at, deal in enumerate(deals)]


def position_options(command: Any) -> Any:
    for name, default in {"positions": 480, "seed": 1}.items():
        command = click.option(f"--{name}", default=default, show_default=True)(command)
    return players_option(command)


@main.command()
@position_options
@click.option("--iterations", default=5000, show_default=True)
def intervals(positions: int, players: str, seed: int, iterations: int) -> None:
    """How often ci95 holds the figure of a search forty times as long."""
    held = defaultdict(list)
    for position in _positions(positions, players, seed):
        hint = partial(solver.hint, position, threads=1)
        long = {move.card: move.value for move in hint(iterations=40 * iterations, seed=0).moves}
        for again in range(1, 6):
            for move in hint(iterations=iterations, seed=again).moves:
                miss = abs(move.value - long[move.card])
                if max(miss, move.ci95) > 1e-3:  # a certain value would flatter the count
                    held[position.deal_number].append(miss <= move.ci95)
    for deal, hits in sorted(held.items()):
        print(f"deal {deal}: {statistics.mean(hits):.1%} of {len(hits)} intervals")


@main.command()
@position_options
def level(positions: int, players: str, seed: int) -> None:
    """How far a match score of 0,0 moves the values."""
    shifts = defaultdict(list)
    for position in _positions(positions, players, seed):
        scores = None, [0] * position.rules.sides
        views = (read_view(position.view().to_position() | {"score": s}) for s in scores)
        alone, in_match = (
            statistics.mean(move.value for move in solver.hint(v, iterations=10_000, seed=1).moves)
            for v in views
        )
        shifts[position.deal_number].append(in_match - alone)
    for deal, moved in sorted(shifts.items()):
        print(f"deal {deal}: {summary(moved)}")


if __name__ == "__main__":
    main()
