"""A study against longer hints on its own positions, and against a duel; and how it scales.

In the duel each position is played to the end twice, on its real cards, after each of two cards.
`policy` plays every seat, and the study is told so.
"""

import json
import resource
import statistics
from time import perf_counter

import click

import solver
from pisti_fast import Round, read_view
from solver._runtime.intervals import mean_ci95
from solver._studies.positions import blocks_of_lines
from solver._studies.question import read_question

QUESTIONS = (
    {"hand": "J x", "pile": "x x", "deal": "1-2", "seat": "3"},
    {"hand": "J x", "pile": "x x", "deal": "1-2", "seat": "1"},
    {"hand": "x:1 x:2", "pile": "-"},
)


def gaps(keys: dict[str, object], count: int, *, by_duel: bool) -> list[float]:
    """In each position, what the pattern's first card gains on its second."""
    question = read_question(keys | {"count": count})
    labels, found = [slot.label for slot in question.hand.each], []
    for block in blocks_of_lines(question):
        for name in (json.loads(line)["id"] for _number, line in block):
            view = read_view(name["line"])
            cards = sorted(view.hand, key=lambda card: labels.index(name["cards"][str(card)]))
            if by_duel:
                now = Round.deal(question.seed, name["round"]).play(*view.played)
                ends = (solver.play_out(now.play(card), "policy") for card in cards)
                first, second = (view._side.margin(end.points) for end in ends)
            else:
                hint = solver.hint(view, iterations=30_000, others="policy", seed=1, causes=False)
                first, second = (next(m.value for m in hint.moves if m.card == c) for c in cards)
            found.append((first or 0) - (second or 0))
    return found


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--duels", default=4000, show_default=True)
def agreement(seed: int, duels: int) -> None:
    for question in QUESTIONS:
        keys = {**question, "among": "policy", "others": "policy", "seed": seed}
        first, second = solver.study(**keys, count=300).groups[0].cards
        doubt = (first.ci95 or 0) + (second.ci95 or 0)
        hints, played = gaps(keys, 300, by_duel=False), gaps(keys, duels, by_duel=True)
        print(
            f"{question}: study {second.behind - first.behind:+.2f} ± {doubt:.2f}, "
            f"hints {statistics.fmean(hints):+.2f}, "
            f"duel {statistics.fmean(played):+.2f} ± {mean_ci95(played):.2f}"
        )


@main.command()
def scale() -> None:
    for count in (500, 5000):
        started = perf_counter()
        solver.study(hand="J x", pile="x x", deal=1, by="seat", count=count, seed=1, threads=2)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{count} positions: {perf_counter() - started:.1f} s, at most {peak:.0f} MB")


if __name__ == "__main__":
    main()
