"""`pisti drill`"""

from typing import Any

import click

from pisti_fast._game.rules import RULE_KEYS
from solver._hints.causes.kinds import CAUSES
from solver._service.requests import options
from solver.cli.command import command, option
from solver.cli.flag_types import OneOf, Whole
from solver.cli.options import effort_options, given, rule_options, search_option, search_options


@command(
    "pisti drill friday.json",
    "pisti drill --theme jacks --deal 3 --difficulty hard",
    "pisti drill --cause let_lie",
)
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@option("--count", type=Whole(1, 1000), help="How many positions to set (default: 10).")
@option(
    "--theme",
    type=OneOf("jacks", "captures", "safety", "points", "majority"),
    metavar="NAME",
    help="Only this theme: jacks, captures, safety, points or majority.",
)
@option(
    "--cause",
    type=OneOf(*CAUSES),
    metavar="NAME",
    help="Only positions that turn on this kind of fact, such as let_lie, none_out, bottom_card, "
    "pair_implied or last_capture. A review names those that you missed.",
)
@option("--deal", type=Whole(1, 6), help="Only positions of this deal.")
@option(
    "--difficulty",
    type=OneOf("easy", "medium", "hard"),
    help="How often opponents who play as people do would go wrong there.",
)
@option("--progress", metavar="FILE", help="Where to keep your progress (default: pisti's folder).")
@search_options(
    effort_options("How long to think about each play of your matches (default: at most 0.15).")
)
@search_option(
    "--index",
    type=Whole(0, 100_000),
    help="With --seed: which of its decks the new positions begin at (default: 0).",
)
@rule_options
def drill(files: tuple[str, ...], as_json: bool, **flags: Any) -> int:
    """Practise on your own mistakes, or on new positions.

    Each FILE is a saved match, and the drills are your own mistakes in it. Without one, they are
    those that are due to come back, and then new ones.

    A drill that you miss comes back at the end, and on later days until you have learnt it.
    """
    # Rich and prompt_toolkit load slowly, and pisti --help imports every command.
    from solver.cli.dialogues.running import run_drills
    from solver.cli.reviewing import rounds_in

    rounds = rounds_in(files, options(given(flags), *RULE_KEYS) | {"mine": True})
    return run_drills(rounds, files, given(flags), as_json)
