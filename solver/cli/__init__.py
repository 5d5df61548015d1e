"""The program `pisti`. It reads flags and draws answers, and decides nothing."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from pisti_fast._base.language import _, set_language
from solver._runtime.interrupts import INTERRUPTED, end_interrupted, listen
from solver.cli.command import Command, option
from solver.cli.failures import exit_status, not_known
from solver.cli.language import asked_language, chosen_language
from solver.cli.screens.terminal import prepare_streams

__all__ = ["main"]

COMMANDS = (
    "web",
    "hint",
    "analyse",
    "study",
    "solve",
    "score",
    "review",
    "table",
    "play",
    "drill",
    "count",
    "progress",
    "people",
    "deal",
    "arena",
    "bench",
)
_OTHER_SPELLINGS = {"analyze": "analyse"}
_OBJECTS_AT_START = 50_000  # imports make about so many, and none of them is garbage


class _Program(Command, click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        cmd_name = _OTHER_SPELLINGS.get(cmd_name, cmd_name)
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(not_known(cmd_name, COMMANDS))
        found: click.Command = getattr(
            importlib.import_module(f"{__name__}.commands.{cmd_name}"), cmd_name
        )
        return found

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = [(name, self.get_command(ctx, name)) for name in COMMANDS]
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, cmd.get_short_help_str()) for name, cmd in commands if cmd])
        super().format_options(ctx, formatter)


@click.group(
    cls=_Program,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    examples=(
        'pisti hint --hand "7H JS 2C 9D" --start 5C --bottom KH',
        "pisti deal --cards-left 16 | pisti solve -",
    ),
)
@option("--version", is_flag=True, help="Show the version.")
@click.pass_context
def program(ctx: click.Context, version: bool) -> None:
    """A fast, strong engine for Pişti."""
    if version:
        from solver._runtime.version import VERSION

        print(f"pisti {VERSION}")
        ctx.exit()
    if ctx.invoked_subcommand is None:
        print(ctx.get_help())


def run(args: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    prepare_streams()
    # A program that reads JSON must not depend on its user's locale.
    set_language(chosen_language(args), in_json=bool(asked_language(args)))
    # Given its arguments, Click does not expand them on Windows, where `?` would be a file.
    return exit_status(lambda: program.main(list(args), "pisti", standalone_mode=False))


def main() -> NoReturn:
    gc.set_threshold(_OBJECTS_AT_START)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # started with the stream closed
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    try:
        listen(raising=True)
        status = run(sys.argv[1:])
        listen(raising=False)
    except KeyboardInterrupt:  # before the command began, or while a failure was being told
        status = INTERRUPTED
    if status == INTERRUPTED:
        end_interrupted()
    gc.freeze()  # or Python would look through every object once more
    sys.exit(status)
