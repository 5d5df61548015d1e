"""`pisti deal`"""

import sys
from typing import Any

from pisti_fast import Rules
from pisti_fast._base.language import _
from solver._hints.play_out import dealt_positions
from solver._strategies.registry import read_seed, read_strategy
from solver.cli.command import command, option
from solver.cli.flag_types import Whole
from solver.cli.options import (
    level_option,
    move_effort_options,
    rule_options,
    search_option,
    seed_option,
)
from solver.cli.screens.progress import output_is_a_file, progress
from solver.cli.screens.terminal import print_json, tell


@command(
    "pisti deal --count 1000 --cards-left 16 --seed 1 > positions.jsonl",
    json_help="Write JSON lines on a terminal too.",
)
@option("--count", type=Whole(0, 10**12), default=1, show_default=True, help="How many positions.")
@option(
    "--cards-left",
    type=Whole(0, 48),
    default=48,
    show_default=True,
    help="How many plays are still to come; 0 is a finished round.",
)
@rule_options
@search_option(
    "--player", metavar="NAME", help="Who plays the cards before that (default: counter)."
)
@level_option
@move_effort_options
@seed_option
def deal(count: int, cards_left: int, seed: int | None, as_json: bool, **flags: Any) -> None:
    """Deal positions for the other commands.

    Each is a JSON line with id, deck and played, and any house rules. On a terminal the cards are
    laid out for people instead.
    """
    named = "counter" if flags["player"] is None and flags["level"] is None else flags["player"]
    player = read_strategy(named, flags["level"]).or_effort(flags["time"], flags["iterations"])
    chosen_seed = read_seed(seed)
    positions = dealt_positions(chosen_seed, count, Rules.from_position(flags), player, cards_left)
    on_terminal = sys.stdout.isatty()
    if seed is None and on_terminal:
        tell(_("Seed {seed}.").format(seed=chosen_seed))
    with progress("deal", count, shown=output_is_a_file()) as bar:
        for number, position in enumerate(positions, 1):
            if on_terminal and not as_json:
                from solver.cli.screens.position import show_dealt

                show_dealt(position, is_first=number == 1)
            else:
                print_json({"id": number, **position.to_position()})
            bar.update(number)
