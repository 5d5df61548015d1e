"""Are the expert's figures honest?"""

import itertools
import random
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import click
from sittings import Setup, Table, players_option, setup_options, summary

import solver
from pisti_fast import Match, Round, read_view
from pisti_fast._cards.numbers import RANK_LETTERS
from pisti_fast._game.rules import rules_of_game
from pisti_fast._reading.past_round import past_round
from solver._ismcts.inputs import needs_of
from solver._players.people import PANEL
from solver._strategies.registry import read_player


@click.group(help=__doc__)
def main() -> None:
    pass


class _Forecast(NamedTuple):
    win: float
    came_true: bool


def _match_of_equals(
    kind: str, players: str, seed: int, has_history: bool, index: int
) -> tuple[list[float], list[_Forecast]]:
    """One player of each side asks at their first turn of each round, and at one other."""
    rules = rules_of_game(players)
    person = read_player(kind).build(rules, solver.StopFlag(), in_match=True)
    match, chance = Match.start(rules, seed + index), random.Random(index)
    ends: list[tuple[Round, Match]] = []
    values, wins = [], []
    while not match.is_over:
        deal = match.deal(seed, 1000 * index + len(ends))
        state = deal._state
        for ply in range(48):
            card = person.card_for(state.view(), seed + index, 48 * len(ends) + ply, needs_of(deal))
            state = state.after(bytes([card]))
        end = deal.play(*state.played)
        for player in range(1, rules.sides + 1):
            history = [past_round(each, then.seat_of(player)) for each, then in ends * has_history]
            first = match.seat_of(player) - 1
            plies = first, chance.randrange(first, 48, rules.players)
            ask = partial(
                solver.hint, history=history, iterations=500, threads=1, seed=index, causes=False
            )
            opening, later = (ask(end.rewind(ply)).moves[0] for ply in plies)
            values.append(opening.value)
            wins.append((player, later.win))
        ends.append((end, match))
        match = match.after(end)
    return values, [_Forecast(win, player == match.winner) for player, win in wins]


@main.command()
@players_option
@click.option("--kind", default="casual", show_default=True)
@click.option("--matches", default=400, show_default=True)
@click.option("--history/--no-history", default=True, show_default=True)
@click.option("--seed", default=1, show_default=True)
def equals(players: str, kind: str, matches: int, history: bool, seed: int) -> None:
    """The values and the chances that people of one kind are told, who do not follow the hints."""
    found = [_match_of_equals(kind, players, seed, history, index) for index in range(matches)]
    print("value at a first turn", summary(statistics.fmean(values) for values, _ in found))
    means = (100 * statistics.fmean(each.win for each in wins) for _, wins in found)
    print("win, in percent", summary(means))
    forecasts = sorted(each for _, wins in found for each in wins)
    for fifth in range(5):
        _print_band(forecasts[fifth * len(forecasts) // 5 : (fifth + 1) * len(forecasts) // 5])
    print("and by fifths of the scale:")
    _print_bands(forecasts, 5)


def _snapshot(position: Round) -> dict[str, Any]:
    """As a player who counts the cards would give it, with every key."""
    view = position.view()
    keys = {"hand": view.hand, "pile": view.pile, "seen": view.seen, "bottom": [view.bottom]}
    keys |= {"seat": view.seat, "deal": view.deal_number}
    return keys | {"captured": view.captured, "points": view.points} | view.rules.to_position()


@main.command()
@players_option
@click.option("--positions", default=300, show_default=True)
@click.option("--without", default="seat,captured", show_default=True, help="Keys to leave out.")
@click.option("--seed", default=1, show_default=True)
def keys(players: str, positions: int, without: str, seed: int) -> None:
    """What the card loses when keys are left out, and whether the figures are then unbiased.

    Each position of a real round is searched with every key, and again without some. With
    `points` among those, the match is near its end, and the figures are percent of it.
    """
    rules, left_out, chance = rules_of_game(players), without.split(","), random.Random(seed)
    measure, scale = ("win", 100) if "points" in left_out else ("value", 1)
    losses, claimed, errors = [], [], []
    for index in range(positions):
        ply = chance.choice([p for p in range(48) if rules._state.hand_size_at(p) > 1])
        deal = Round.deal(seed, index, rules=rules)
        position = solver.play_out(deal, chance.choice(PANEL), 48 - ply, seed=index)
        whole = _snapshot(position)
        if measure == "win":
            whole["score"] = [chance.randrange(125, 150) for _ in range(rules.sides)]
        true, told = (
            {
                move.card: scale * getattr(move, measure)
                for move in solver.hint(
                    read_view(each), iterations=20_000, seed=1, causes=False
                ).moves
            }
            for each in (whole, {key: whole[key] for key in whole.keys() - left_out})
        )
        best, rival = list(told)[:2]
        losses.append(max(true.values()) - true[best])
        claimed.append((told[best] - told[rival]) - (true[best] - true[rival]))
        errors.append(told[best] - true[best])
    print("loss against knowing every key", summary(losses))
    print("the card's lead is overstated by", summary(claimed))
    print(f"its {measure} is too high by", summary(errors))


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
        _print_band(band)


def _print_band(band: Sequence[tuple[float, bool]]) -> None:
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
        hint = partial(solver.hint, position, threads=1, causes=False)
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
            statistics.mean(
                move.value for move in solver.hint(v, iterations=10_000, seed=1, causes=False).moves
            )
            for v in views
        )
        shifts[position.deal_number].append(in_match - alone)
    for deal, moved in sorted(shifts.items()):
        print(f"deal {deal}: {summary(moved)}")


if __name__ == "__main__":
    main()
