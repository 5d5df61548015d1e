"""`pisti play`"""

from typing import Any

from solver.cli.command import command, option
from solver.cli.flag_types import Whole
from solver.cli.options import (
    given,
    hint_effort_options,
    match_options,
    rule_options,
    seed_option,
    threads_option,
)


@command("pisti play", "pisti play --level 5 --players 2", "pisti play --resume")
@match_options
@option(
    "--level",
    type=Whole(1, 5),
    metavar="1-5",
    help="The engine's strength, from beginner to best (default: 3).",
)
@option(
    "--review/--no-review",
    default=True,
    help="Whether your plays are reviewed after each round (default: yes).",
)
@hint_effort_options
@threads_option
@seed_option
@rule_options
def play(file: str | None, resume: bool, **flags: Any) -> int:
    """Play a match against the engine.

    The engine is also your partner; with --players 2, --players 3 or --no-teams you play alone.
    Each of its seats sees only what a person there would. Type a card to play it, hint for advice,
    or help.

    Hints and reviews are at full strength whatever the level; --time and --iterations are for them.

    The match is saved in FILE after every card, and goes on from there if FILE exists. Without
    FILE, it is saved in a folder of pisti's own.
    """
    # Rich and prompt_toolkit load slowly, and pisti --help imports every command.
    from solver.cli.matches.running import run_match

    return run_match("play", file, resume, given(flags))
