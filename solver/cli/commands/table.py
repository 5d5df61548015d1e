"""`pisti table`"""

from typing import Any

from pisti_fast._game.line import read_line
from solver._service.requests import JOIN_KEYS, checked_keys
from solver.cli.command import command, option, together
from solver.cli.history import history_in, history_sources_option
from solver.cli.input import is_typed_line
from solver.cli.options import (
    given,
    hint_options,
    known_options,
    match_options,
    position_flag,
    rule_options,
)


@command(
    "pisti table",
    "pisti table friday.json --players 2 --target 101",
    'pisti table --seat 2 --deal 2 --hand "7H JS 2C" --pile "4C 9D" --score 80,65',
)
@match_options
@together(*map(position_flag, JOIN_KEYS))
@option("--no-hints", is_flag=True, help="Just record, and give a hint only when it is asked for.")
@option(
    "--names",
    metavar="NAME",
    help='The others, from the next player on, as in "Ayşe, Can, -". The engine then knows them in '
    "later matches.",
)
@history_sources_option
@known_options()
@hint_options
@rule_options
def table(
    file: str | None, resume: bool, history: tuple[str, ...], as_json: bool, **flags: Any
) -> int:
    """Follow a real match, with a hint at each of your turns.

    Type the card turned up, your hand, and then each card as it falls, one or several to a line.
    At any prompt, help lists what else you can type.

    To join in the middle of a round, type join; or, at your turn, give a position as for pisti
    hint.

    The match is saved in FILE after every card, and goes on from there if FILE exists. Without
    FILE, it is saved in a folder of pisti's own.
    """
    # Rich and prompt_toolkit load slowly, and pisti --help imports every command.
    from solver.cli.dialogues.running import run_match

    hints = False if flags.pop("no_hints") else None
    flags = given(flags | {"history": history_in(history), "hints": hints})
    if file is not None and is_typed_line(file):
        keys = checked_keys(read_line(file), ())
        if "history" in keys and not history:
            history = (file,)
        flags, file = keys | flags, None
    return run_match("table", file, resume, flags, as_json, history)
