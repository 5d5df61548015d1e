"""The commands by name, and running a command line."""

import importlib
from collections.abc import Sequence

import click

from pisti_fast._base.language import _, set_language
from solver.cli.command import Command, option
from solver.cli.failures import exit_status, not_known
from solver.cli.language import asked_language, chosen_language
from solver.cli.screens.terminal import prepare_streams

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
            importlib.import_module(f"{__package__}.commands.{cmd_name}"), cmd_name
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
