"""`pisti play`"""

from typing import Any

from solver.cli._command import command, option
from solver.cli._match.options import match_options
from solver.cli._options import effort_options, given, rule_options, seed_option, threads_option
from solver.cli._types import Whole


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
@effort_options
@threads_option
@seed_option
@rule_options
def play(file: str | None, resume: bool, review: bool, **flags: Any) -> int:
    """Play a match against the engine.

    The engine is also your partner; with --players 2 you play one against one. Each of its seats
    sees only what a person there would. Type a card to play it, hint for advice, or help.

    Hints and reviews are at full strength whatever the level; --time and --iterations are for them.

    The match is saved in FILE after every card, and goes on from there if FILE exists. Without
    FILE, it is saved in a folder of pisti's own.
    """
    # Rich and prompt_toolkit load slowly, and pisti --help imports every command.
    from solver.cli._match.starting import play_dialogue

    return play_dialogue(file, resume, given(flags), reviews=review).run()
