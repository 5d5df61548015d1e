"""How a command ends: each kind of failure has one plain message and an exit status."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

import click

from pisti_fast import InputError, PistiError
from pisti_fast._base.errors import cannot_open, system_reason
from pisti_fast._base.language import Message, _
from pisti_fast._base.typos import likely_meant
from solver._runtime.interrupts import INTERRUPTED
from solver._runtime.shortages import shortage
from solver.cli.screens.terminal import tell

DONE, FAILED, BAD_INPUT = 0, 1, 2


def exit_status(action: Callable[[], object]) -> int:
    """Run a command. It may end early with `ctx.exit(status)` or by raising."""
    try:
        status = action()
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except click.UsageError as error:
        _report(_usage_problem(error))
        if error.ctx:
            tell(_("For help: {command} --help").format(command=error.ctx.command_path))
        return BAD_INPUT
    except click.ClickException as error:
        _report(error.format_message())
        return error.exit_code
    except PistiError as error:
        message = error.args[0] if error.args else None
        _report(message.localized() if isinstance(message, Message) else str(error))
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    except (MemoryError, RuntimeError, ImportError) as error:
        if (lack := shortage(error)) is None:
            raise
        _report(_(lack))
        return FAILED
    except OSError as error:
        _drop_unwritten_output()
        if not isinstance(error, BrokenPipeError):  # as in `| head`: the reader has had enough
            _report(_system_problem(error))
        return FAILED
    return status if isinstance(status, int) else DONE


def check_flag_output(path: str, kind: Callable[[str], object]) -> None:
    """Before the work, a file that cannot be written is bad input too."""
    from pisti_fast._base.outputs import check_output  # a hint must not wait for it

    try:
        check_output(path, kind)
    except OSError as error:
        raise cannot_open(path, error) from None


def not_known(name: str, known: Iterable[str]) -> str:
    """The complaint about a command or a flag, with what was meant if it looks like a slip."""
    by_word = {word.lstrip("-"): word for word in sorted(known)}
    close = likely_meant(name.lstrip("-").lower(), by_word)
    if not close:
        return _('"{name}" is not known here.').format(name=name)
    nearest = by_word[close]
    return _('"{name}" is not known. The nearest is {nearest}.').format(name=name, nearest=nearest)


def _report(problem: str) -> None:
    with suppress(OSError):
        tell(_("Error: {problem}").format(problem=problem))


def _usage_problem(error: click.UsageError) -> str:
    """Click's common complaints, in sentences that our catalogue has."""
    params = error.ctx.command.get_params(error.ctx) if error.ctx else []
    flags = {flag: p for p in params if isinstance(p, click.Option) for flag in p.opts}
    if isinstance(error, click.NoSuchOption) and flags:
        return not_known(error.option_name, flags)
    if isinstance(error, click.BadOptionUsage):
        if error.option_name in flags and flags[error.option_name].is_flag:
            return _("{flag} takes no value.").format(flag=error.option_name)
        return _("{flag} needs a value.").format(flag=error.option_name)
    if isinstance(error, click.BadParameter) and (param := error.param):
        name = param.opts[0] if isinstance(param, click.Option) else param.human_readable_name
        if isinstance(error, click.MissingParameter):
            return _("{name} is missing.").format(name=name)
        return f"{name}: {error.message}"
    return error.format_message()


def _system_problem(error: OSError) -> str:
    reason = system_reason(error)
    if error.filename is None:
        return Message("The run cannot go on: {reason}.", reason=reason).localized()
    return Message('Cannot use "{file}": {reason}.', file=error.filename, reason=reason).localized()


def _drop_unwritten_output() -> None:
    """Python would try to write it again at exit, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
