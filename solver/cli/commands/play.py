"""`pisti play`"""

from typing import Any

from pisti_fast import read_position
from pisti_fast._base.arguments import read_int
from pisti_fast._game.rules import RULE_KEYS
from solver._service.requests import options
from solver.cli.command import command, option, refuse_without
from solver.cli.flag_types import OneOf, Whole
from solver.cli.input import is_typed_line, read_keys, request_from, saved_match
from solver.cli.options import (
    given,
    hint_effort_options,
    match_options,
    moment_options,
    position_option,
    rule_options,
    search_options,
)


@command(
    "pisti play --opponents person:2 --partner level:5 --tutor",
    "pisti play --level 5 --players 2",
    "pisti play --from friday.json --round 2 --play 37",
)
@match_options
@option(
    "--level",
    type=Whole(1, 5),
    metavar="1-5",
    help="The engine's strength, from beginner to best (default: 3).",
)
@option(
    "--opponents",
    metavar="NAME",
    help="Opponents with people's habits, from person:1 (a beginner) to person:5; or any player, "
    "such as hoarder or level:4. Several may be parted by commas.",
)
@option("--partner", metavar="NAME", help="The same for your partner.")
@option("--tutor", is_flag=True, help="Warn before a mistake, and let you think again.")
@option(
    "--remember",
    type=OneOf("everything", "table", "questions"),
    metavar="NAME",
    help="What the screen remembers: everything (the default); only what a real table shows; or "
    "that, with questions now and then.",
)
@position_option(
    "--from",
    "source",
    metavar="FILE",
    help="Start from a position, a line from --line, or a play of a saved match.",
)
@moment_options
@option(
    "--review/--no-review",
    default=True,
    help="Whether your plays are reviewed after each round (default: yes).",
)
@search_options(hint_effort_options)
@rule_options
def play(file: str | None, resume: bool, source: str | None, as_json: bool, **flags: Any) -> int:
    """Play a match against the engine.

    The engine is also your partner; with --players 2, --players 3 or --no-teams you play alone.
    Each of its seats sees only what a person there would. Type a card to play it, hint for advice,
    or help.

    Hints and reviews are at full strength whatever the level; --time and --iterations are for them.

    The match is saved in FILE after every card, and goes on from there if FILE exists. Without
    FILE, it is saved in a folder of pisti's own.
    """
    # Rich and prompt_toolkit load slowly, and pisti --help imports every command.
    from solver.cli.dialogues.running import run_match

    if source is None and file is not None and is_typed_line(file):
        source, file = file, None
    moment = {key: flags.pop(key) for key in ("round", "play")}
    for key in given(moment) if source is None else ():
        refuse_without(key, "from")
    start = {} if source is None else _start_in(source, moment, flags)
    return run_match("play", file, resume, start | given(flags), as_json)


def _start_in(source: str, moment: dict[str, Any], flags: dict[str, Any]) -> dict[str, Any]:
    """The position, and the user's seat in it if that is not the seat to move."""
    from pisti_fast._records.moments import moment_of

    keys, rules = read_keys(source), options(flags, *RULE_KEYS)
    if match := saved_match(keys, rules):
        position = moment_of(match, moment["round"], moment["play"])
        number = read_int("round", moment["round"] or len(match.rounds), 1, len(match.rounds))
        seat = match.rounds[number - 1].seat
        return {"position": position} | ({} if seat == position.seat else {"seat": seat})
    if "hand" in keys:  # then the seat is a part of the position
        rules["seat"] = flags["seat"]
    return {"position": read_position(request_from(source, keys, rules | moment))}
