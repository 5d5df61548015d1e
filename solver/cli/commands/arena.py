"""`pisti arena`"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import click

from pisti_fast import Rules
from pisti_fast._base.language import _
from pisti_fast._base.outputs import opened_output
from pisti_fast._game.history import MOST_HISTORY
from solver._arena.entrants import read_entrant
from solver._arena.results import ArenaInterrupted, ArenaResult
from solver._arena.run import MOST_PAIRS
from solver._arena.run import arena as play_pairs
from solver._strategies.registry import read_seconds
from solver._texts.figures import signed
from solver.cli.command import command, option
from solver.cli.failures import check_flag_output
from solver.cli.flag_types import Number, Whole
from solver.cli.options import (
    given,
    move_effort_options,
    rule_options,
    scheduler_option,
    search_options,
)
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import interval, print_json

_PASSED_ON = ("history", "sprt", "seed", "threads", "scheduler")

_is_log = re.compile(r'{"id": "pair [^"]*", "seat": \d, "(score|deck)": ').match


@command(
    "pisti arena expert:10ms counter --pairs 500",
    "pisti arena policy greedy --matches",
    "pisti arena mybot.py keen casual keen --pairs 5 --log rounds.jsonl",
    'pisti arena "exec:python bot.py" level:3 --sprt 0,1',
)
@click.argument("a")
@click.argument("b")
@click.argument("others", nargs=-1, metavar="[C D]")
@option(
    "--pairs",
    type=Whole(1, MOST_PAIRS),
    default=1000,
    help="How many deals, each played once with A on each side (default: 1000).",
)
@option("--matches", is_flag=True, help="Play whole matches to the target, not single rounds.")
@option(
    "--history",
    type=Whole(0, MOST_HISTORY),
    help="How many rounds each table plays first, for the players to learn from (default: 0).",
)
@option(
    "--sprt",
    metavar="LOW,HIGH",
    help="Stop once the margin is shown to be nearer one of these two than the other.",
)
@option(
    "--timeout",
    type=Number(),
    default=30,
    metavar="SECONDS",
    help="How long a bot or an exec: player may take over a move (default: 30).",
)
@option("--log", metavar="FILE", help="Write every round there, for pisti review.")
@rule_options
@search_options(move_effort_options)
@scheduler_option
def arena(
    a: str, b: str, others: tuple[str, ...], pairs: int, matches: bool, as_json: bool, **flags: Any
) -> None:
    """Play A against B, and measure the margin.

    A player is a name with an optional effort (counter, textbook:10000, expert:10ms), a level
    (level:3), a bot in Python (mybot.py:play) or an outside program (exec:COMMAND). Without an
    effort, a search gets 10 ms a move. To try a network from a file, write policy@FILE or
    expert:10ms@FILE.

    Without teams, A has each chair in turn, and B all the others.

    Or name a player for each seat, in playing order: with teams, C is A's partner.
    """
    timeout, rules = read_seconds("timeout", flags["timeout"]), Rules.from_position(flags)
    effort = flags["time"], flags["iterations"]
    entrant = cache(lambda name: read_entrant(name, timeout, rules, *effort))
    entrants = list(map(entrant, (a, b, *others)))

    def report(result: ArenaResult) -> None:
        if as_json:
            print_json(result.to_json())
        else:
            from solver.cli.screens.arena import show_arena

            show_arena(result, rules.sides)

    def update_bar(so_far: ArenaResult) -> None:
        bar.update(so_far.pairs, signed(so_far.margin, 2) + interval(so_far.ci95, 2))

    try:
        with progress(_("Playing"), pairs) as bar, _log_in(flags["log"]) as log:
            result = play_pairs(
                *entrants,
                log=log,
                pairs=pairs,
                matches=matches,
                rules=rules,
                progress=update_bar,
                **given({key: flags[key] for key in _PASSED_ON}),
            )
    except ArenaInterrupted as interruption:
        report(interruption.result)
        raise
    report(result)


@contextmanager
def _log_in(path: str | None) -> Iterator[Callable[[dict[str, Any]], object] | None]:
    if path is None:
        yield None
        return
    check_flag_output(path, _is_log)
    with ExitStack() as stack:
        # An old log stays until there is a round to put in its place.
        stream = cache(lambda: stack.enter_context(opened_output(path, _is_log)))

        def write(position: dict[str, Any]) -> None:
            stream().write(json.dumps(position).encode() + b"\n")
            stream().flush()  # so that a kill leaves whole lines

        yield write
