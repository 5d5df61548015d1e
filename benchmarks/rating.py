"""The rating's scale, and how well it tells players apart.

A player takes one seat, moving round the table, and each of its choices is reviewed. Each try draws
its rounds from those that were played, without putting any back.
"""

import statistics
from collections.abc import Callable
from functools import cache
from random import Random

import click

import solver
from pisti_fast import Round
from pisti_fast._game.rules import GAMES, PLAYS, rules_of_game
from solver._reviews.rating import STEPS, RatedRound, change_in, rated, rating_of
from solver._strategies.registry import read_player

PLAYERS = (*(f"person:{step}" for step in range(1, 6)), "expert:5000")
USUAL = "person:3"


def played(player: str, others: str, game: str, seed: int, index: int) -> tuple[Round, int]:
    rules = rules_of_game(game)
    round, seat = Round.deal(seed, index, rules=rules), index % rules.players + 1
    own, rest = (
        read_player(name).build(rules, solver.StopFlag(), in_match=False)
        for name in (player, others)
    )
    state = round._state
    for ply in range(PLAYS):
        mover = own if ply % rules.players == seat - 1 else rest
        state = state.after(bytes([mover.card_for(state.view(), seed + index, ply)]))
    return round.play(*state.played), seat


@cache
def pool(player: str, others: str, game: str, seed: int, rounds: int) -> list[RatedRound]:
    found = []
    for index in range(rounds):
        round, seat = played(player, others, game, seed, index)
        review = solver.review(round, seat=seat, iterations=2000, threads=1, seed=1, causes=False)
        found.append(rated(review.plays, game))
    return found


def value(rounds: list[RatedRound]) -> float:
    rating = rating_of(rounds)
    assert rating is not None
    return rating.value


def tries(succeeds: Callable[[], bool]) -> str:
    return f"{sum(succeeds() for _ in range(1000)) / 10:.0f} of 100"


@click.group(help=__doc__)
def main() -> None:
    pass


def options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--rounds", default=400, show_default=True)(command)
    return click.option("--seed", default=1, show_default=True)(command)


@main.command()
@options
def scale(seed: int, rounds: int) -> None:
    """The figures for STEPS and GAME_SCALES, in solver/_reviews/rating.py."""

    def cost(player: str, game: str) -> float:
        found = pool(player, USUAL, game, seed, rounds)
        return sum(each.cost for each in found) / sum(each.choices for each in found)

    for player, step in zip(PLAYERS, STEPS, strict=True):
        print(f"{player:12} {cost(player, '4'):.3f}, and is taken to be {step}")
    for game in list(GAMES)[1:]:
        print(f"{game:12} {cost(USUAL, game):.3f} for {USUAL}, which should be as above")


@main.command()
@options
def check(seed: int, rounds: int) -> None:
    random = Random(seed)

    def some(player: str, count: int, others: str = USUAL) -> list[RatedRound]:
        return random.sample(pool(player, others, "4", seed, rounds), count)

    def is_in_order() -> bool:
        first, third, fifth = (value(some(f"person:{step}", 20)) for step in (1, 3, 5))
        return first < third < fifth

    def is_told(before: str, after: str) -> bool:
        whole = some(before, 40) + some(after, 40) if before != after else some(before, 80)
        return any(change_in(whole[:count]) == "better" for count in range(41, 81))

    print("In order from 20 rounds:", tries(is_in_order))
    for player in ("person:1", "person:3", "person:5"):
        among = [
            value(pool(player, others, "4", seed, rounds)) for others in (USUAL, "greedy", "policy")
        ]
        widths = [rating.ci95 for _ in range(200) if (rating := rating_of(some(player, 20)))]
        values = ", ".join(f"{each:.2f}" for each in among)
        print(f"{player} among {USUAL}, greedy, policy: {values}; ± {statistics.fmean(widths):.2f}")
    print("Told of going from 2 to 4:", tries(lambda: is_told("person:2", "person:4")))
    for player in ("person:2", "person:4"):
        print(f"Told so, staying {player}:", tries(lambda player=player: is_told(player, player)))


if __name__ == "__main__":
    main()
