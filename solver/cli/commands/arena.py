"""`pisti arena`"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any

import click

from pisti_fast import Rules
from pisti_fast._base.errors import printable
from pisti_fast._base.language import _, ngettext
from pisti_fast._base.outputs import opened_output
from pisti_fast._game.history import MOST_HISTORY
from solver._arena.entrants import read_entrant
from solver._arena.results import ArenaInterrupted, ArenaResult
from solver._arena.run import MOST_PAIRS
from solver._arena.run import arena as play_pairs
from solver._strategies.registry import read_seconds
from solver.cli.command import command, option
from solver.cli.failures import check_flag_output
from solver.cli.flag_types import Number, Whole
from solver.cli.options import (
    given,
    json_option,
    move_effort_options,
    rule_options,
    scheduler_option,
    seed_option,
    threads_option,
)
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import labelled, percent, plus_minus, print_json, show, signed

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
@move_effort_options
@threads_option
@seed_option
@scheduler_option
@json_option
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
    report = _print_as_json if as_json else partial(_show, sides=rules.sides)
    try:
        with progress(_("Playing"), pairs) as bar, _log_in(flags["log"]) as log:
            result = play_pairs(
                *entrants,
                log=log,
                pairs=pairs,
                matches=matches,
                rules=rules,
                progress=lambda so_far: bar.update(so_far.pairs, _margin(so_far)),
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


def _print_as_json(result: ArenaResult) -> None:
    print_json(result.to_json())


def _margin(result: ArenaResult) -> str:
    interval = "" if result.ci95 is None else " " + plus_minus(result.ci95, 2)
    return signed(result.margin, 2) + interval


def _conclusion(result: ArenaResult) -> str:
    if result.verdict == "high":
        return _("The sequential test chose the higher margin.")
    if result.verdict == "low":
        return _("The sequential test chose the lower margin.")
    if result.verdict == "undecided":
        return _("The sequential test needs more pairs.")
    if result.ci95 is None or abs(result.margin) <= result.ci95:
        return _("These pairs do not show which is stronger.")
    return _("{name} is stronger.").format(
        name=printable(result.a if result.margin > 0 else result.b)
    )


def _show(result: ArenaResult, sides: int) -> None:
    rows = [
        ("A", printable(result.a)),
        ("B", printable(result.b)),
        (_("Margin"), _("{margin} points a round for A").format(margin=_margin(result))),
        (
            _("Piştis"),
            _("{a} a round for A, {b} for B").format(
                a=f"{result.pistis_per_round[0]:.2f}", b=f"{result.pistis_per_round[1]:.2f}"
            ),
        ),
    ]
    if result.win_rate is not None:
        interval = "" if result.win_ci95 is None else " " + plus_minus(100 * result.win_ci95)
        share = percent(result.win_rate, 1) + interval
        won = _("{share} won by A") if sides == 2 else _("{share} won by A; an equal wins {even}")
        rows.append((_("Matches"), won.format(share=share, even=percent(1 / sides))))
    played = ngettext(
        "{pairs} pair, {rounds} rounds, in {seconds} s; seed {seed}",
        "{pairs} pairs, {rounds} rounds, in {seconds} s; seed {seed}",
        result.pairs,
    ).format(
        pairs=result.pairs, rounds=result.rounds, seconds=f"{result.seconds:.1f}", seed=result.seed
    )
    rows.append((_("Played"), played))
    show(labelled(rows), _conclusion(result) + " " + _("Intervals are 95%."))
