"""`pisti table`"""

import os
from typing import Any

import click

from pisti_fast._game.line import is_line, read_line
from solver._service.requests import JOIN_KEYS, checked_keys
from solver.cli.command import command, together
from solver.cli.input import history_option
from solver.cli.options import (
    given,
    holding_options,
    match_options,
    people_options,
    position_flag,
    rule_options,
    search_options,
)


def _noting_history(command: click.Command) -> click.Command:
    """The flag's value is the rounds, but the command to go on with needs their files."""
    flag = next(param for param in command.params if param.name == "history")
    read = flag.callback

    def note(context: click.Context, param: click.Parameter, files: tuple[str, ...]) -> Any:
        context.meta["history"] = files
        return read and read(context, param, files)

    flag.callback = note
    return command


@_noting_history
@command(
    "pisti table",
    "pisti table friday.json --players 2 --target 101",
    'pisti table --seat 2 --deal 2 --hand "7H JS 2C" --pile "4C 9D" --score 80,65',
)
@match_options
@together(*map(position_flag, JOIN_KEYS))
@history_option
@holding_options
@people_options()
@search_options
@rule_options
def table(file: str | None, resume: bool, **flags: Any) -> int:
    """Follow a real match, with a hint at each of your turns.

    Type the card turned up, your hand, and then each card as it falls, one or several to a line.
    At any prompt, help lists what else you can type.

    To join in the middle of a round, type join; or, at your turn, give a position as for pisti
    hint.

    The match is saved in FILE after every card, and goes on from there if FILE exists. Without
    FILE, it is saved in a folder of pisti's own.
    """
    # Rich and prompt_toolkit load slowly, and pisti --help imports every command.
    from solver.cli.matches.running import run_match

    if file is not None and is_line(file) and not os.path.exists(file):
        flags = checked_keys(read_line(file), ()) | given(flags)
        file = None
    return run_match(
        "table", file, resume, given(flags), click.get_current_context().meta["history"]
    )
