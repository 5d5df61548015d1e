"""`pisti count`"""

from typing import Any

from solver.cli.command import command, option
from solver.cli.flag_types import Number, Whole
from solver.cli.options import given, rule_options, seed_option


@command("pisti count", "pisti count --level 5 --pace 2")
@option("--count", type=Whole(1, 1000), help="How many exercises to set (default: 10).")
@option("--level", type=Whole(1, 10), help="Where to begin (default: where you left off).")
@option("--pace", type=Number(), metavar="SECONDS", help="For each card, in place of the level's.")
@option("--progress", metavar="FILE", help="Where to keep your progress (default: pisti's folder).")
@seed_option
@rule_options
def count(as_json: bool, **flags: Any) -> int:
    """Practise remembering which cards have gone.

    Part of a round goes by, one card at a time, and you say how many of some cards are still out.
    It begins with jacks and the cards that score. Two right answers in a row go up a level, and a
    wrong one goes down.
    """
    # Rich and prompt_toolkit load slowly, and pisti --help imports every command.
    from solver.cli.dialogues.running import run_counting

    return run_counting(given(flags), as_json)
