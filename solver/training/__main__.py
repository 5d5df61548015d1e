"""Regenerate the shipped networks and tables of round scores."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import permutations, product
from pathlib import Path

import click
from rich.progress import Progress
from threadpoolctl import threadpool_limits

from pisti_fast import InputError
from pisti_fast._base.outputs import Kind, check_output, write_output
from pisti_fast._game.rules import GAMES, rules_of_game
from solver._policy import shipped
from solver._policy.network_file import FOLDER, Network, network_file, read_network
from solver._policy.self_play import round_scores
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_threads
from solver.training._player_types import fit_types
from solver.training._trainer import Trainer

# Of each generation; most for the games most played.
STEPS = {"4": (30_000, 45_000), "2": (20_000,), "3": (8000,), "4-alone": (8000,)}
SCORED_BATCHES = 20_000  # of sixteen rounds, under each set of scoring rules

# Version 0.1.0 wrote a network without its format.
_is_network = re.compile(r'{"format":"pisti-network"|{"seed":\d+,"steps":\d+,"words"').match
_is_scores = re.compile(r'{"jack_pisti=').match


def _outputs(folder: Path, game: str) -> dict[str, Kind]:
    """The file of the network, and that of the round scores."""
    network, scores = folder / network_file(game), folder / shipped.scores_file(game)
    return {str(network): _is_network, str(scores): _is_scores}


def _check_outputs(folder: Path, games: Iterable[str]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for game in games:
            for path, kind in _outputs(folder, game).items():
                check_output(path, kind)
    except (InputError, OSError) as error:
        raise click.BadParameter(str(error), param_hint="--output") from None


def _read_networks(folder: Path, games: Iterable[str]) -> dict[str, Network]:
    try:
        networks = {game: read_network(str(folder / network_file(game))) for game in games}
        for game, network in networks.items():
            network.weights(game)
    except InputError as error:
        raise click.BadParameter(str(error), param_hint="--from") from None
    return networks


def _two_at_a_time(counts: dict[tuple[int, ...], int]) -> Counter[tuple[int, ...]]:
    """Among more than two sides, the scores of any two. A round in which neither scores is none."""
    pairs: Counter[tuple[int, ...]] = Counter()
    for points, times in counts.items():
        for pair in filter(any, [points] if len(points) == 2 else permutations(points, 2)):
            pairs[pair] += times
    return pairs


def save(trainer: Trainer, folder: Path, batches: int = SCORED_BATCHES) -> None:
    network = trainer.network()
    weights = network.weights(trainer.game)
    scores = {}
    for jack_pisti, last_card_pisti in product((20, 10, 0), (False, True)):
        rules = rules_of_game(trainer.game, jack_pisti=jack_pisti, last_card_pisti=last_card_pisti)
        counts = round_scores(weights, rules._state, trainer.seed, batches)
        key = shipped.scoring_key(jack_pisti, last_card_pisti)
        scores[key] = [[*points, times] for points, times in sorted(_two_at_a_time(counts).items())]
    contents = network.to_json(seed=trainer.seed, steps=trainer.steps), scores
    for (path, kind), content in zip(_outputs(folder, trainer.game).items(), contents, strict=True):
        write_output(path, kind, json.dumps(content, separators=(",", ":")).encode() + b"\n")


_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--seed", default=1, show_default=True, type=click.IntRange(0, 2**32 - 1))
@click.option(
    "--steps",
    multiple=True,
    type=click.IntRange(1),
    help="Once for each generation, in place of each game's own numbers.",
)
@click.option("--players", multiple=True, default=list(GAMES), type=click.Choice(list(GAMES)))
@click.option("--from", "start", type=_FOLDER, help="Go on from the networks in this folder.")
@click.option("--output", default=FOLDER, type=_FOLDER)
def main(
    seed: int, steps: tuple[int, ...], players: tuple[str, ...], start: Path | None, output: Path
) -> None:
    """Train the policy by self-play, a thread for each game. Each generation has the next seed."""
    first = _read_networks(start, players) if start else {}
    _check_outputs(output, players)
    stop = StopFlag()

    def train(game: str) -> None:
        types, words = (
            (first[game].types, first[game].words) if first else (fit_types(game, seed), None)
        )
        for generation, count in enumerate(steps or STEPS[game]):
            trainer = Trainer(game, seed + generation, count, types, words)
            for _step in progress.track(range(count), description=network_file(game)):
                if stop.is_set():
                    return
                trainer.step()
            save(trainer, output)
            words = trainer.network().words

    with threadpool_limits(1), Progress(disable=not sys.stdout.isatty()) as progress:
        run_threads([partial(train, game) for game in dict.fromkeys(players)], stop)


if __name__ == "__main__":
    main()
