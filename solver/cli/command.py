"""Click's command and option, with help in sections and in the user's language."""

import inspect
import re
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any, NoReturn, TypeVar

import click

from pisti_fast._base.language import N_, _
from solver.cli.flag_types import OneOf

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = N_("Options")
PLACEHOLDER = re.compile(r"\b[A-Z]{2,}\b")  # in help: FILE, CARDS
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def _with_placeholders(usage: str) -> str:
    """`usage` with its placeholders in the user's language."""
    return PLACEHOLDER.sub(lambda found: _(found[0]), usage)


class Option(click.Option):
    """An option that is listed under the heading `section`. No repeat of it is dropped.

    If it `adds_up`, its values are joined into one list. Otherwise they must agree.
    """

    def __init__(
        self, *args: Any, section: str = _OPTIONS, adds_up: bool = False, **settings: Any
    ) -> None:
        super().__init__(*args, **settings)
        self.section, self.adds_up = section, adds_up

    def add_to_parser(self, parser: Any, ctx: click.Context) -> None:
        repeatable = copy(self)
        repeatable.multiple = True  # or the parser keeps only the last value
        click.Option.add_to_parser(repeatable, parser, ctx)

    def consume_value(self, ctx: click.Context, opts: Mapping[str, Any]) -> Any:
        if self.name in opts and not self.multiple:
            opts = {**opts, self.name: self._as_one(opts[self.name], ctx)}
        return super().consume_value(ctx, opts)

    def _as_one(self, values: list[Any], ctx: click.Context) -> Any:
        if self.adds_up:
            return ", ".join(values)
        # `meta` is shared with the program's context, as --lang may stand before the command too.
        read = ctx.meta.setdefault(f"pisti.flag.{self.name}", set())
        read.update(self.type_cast_value(ctx, value) for value in values)
        if len(read) > 1 and not ctx.resilient_parsing:
            problem = _("{flag} is given twice, with different values. Keep one.")
            ctx.fail(problem.format(flag="/".join(self.opts + self.secondary_opts)))
        return values[0]


def option(*names: str, **settings: Any) -> Callable[[Function], Function]:
    return click.option(*names, cls=Option, **settings)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """One decorator that adds several options, in this order."""

    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def refuse(problem: str) -> NoReturn:
    """End the command with a complaint about how it was called."""
    click.get_current_context().fail(problem)


def refuse_without(flag: str, other: str) -> NoReturn:
    refuse(_("{flag} needs {other}.").format(flag=f"--{flag}", other=f"--{other}"))


def refuse_with(flag: str, other: str) -> NoReturn:
    refuse(_("{flag} does not go with {other}.").format(flag=f"--{flag}", other=f"--{other}"))


def stray_words(words: str) -> str:
    return _('Nothing takes "{words}". Put a list of cards in quotes: "7H JS".').format(words=words)


def _print_help(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        print(ctx.get_help())  # click.echo would send UTF-8 to an ASCII terminal
        ctx.exit()


class Command(click.Command):
    """Help is written in plain English and looked up, a paragraph at a time, when it is shown."""

    def __init__(self, *args: Any, examples: tuple[str, ...] = (), **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.examples = examples
        # The language is read before parsing, by `main`; the option is here to be accepted.
        self.params.append(
            Option(
                ["--lang"],
                type=OneOf("en", "tr"),
                expose_value=False,
                help="The language of all text for people (default: the locale's).",
            )
        )

    def paragraphs(self) -> list[str]:
        """The help text in English, each paragraph on one line."""
        return [" ".join(part.split()) for part in inspect.cleandoc(self.help or "").split("\n\n")]

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(self.paragraphs()[0])

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if help_option := super().get_help_option(ctx):
            help_option.help = N_("Show this help.")
            help_option.callback = _print_help
        return help_option

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = _with_placeholders(" ".join(self.collect_usage_pieces(ctx)))
        formatter.write_usage(ctx.command_path, pieces, prefix=_("Usage:") + " ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.indentation():
            for paragraph in filter(None, self.paragraphs()):
                formatter.write_paragraph()
                formatter.write_text(_(paragraph))
        if self.examples:
            with formatter.section(_("Examples")):
                formatter.write("".join(f"  {example}\n" for example in self.examples))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                text = _(param.help) if param.help else ""
                if param.show_default:
                    text += " " + _("Default: {value}.").format(value=param.default)
                rows = sections.setdefault(getattr(param, "section", _OPTIONS), [])
                rows.append((_with_placeholders(record[0]), text))
        for title in sorted(sections, key=lambda title: title == _OPTIONS):
            with formatter.section(_(title)):
                formatter.write_dl(sections[title], col_max=22)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if isinstance(self, click.Group):
            return super().parse_args(ctx, args)
        ctx.allow_extra_args = True
        try:
            extra = super().parse_args(ctx, self._with_plain_switches(args))
        except click.UsageError as error:
            error.ctx = error.ctx or ctx  # the parser leaves it out of some
            raise
        if extra and not ctx.resilient_parsing:
            ctx.fail(stray_words(" ".join(extra)))
        return extra

    def _with_plain_switches(self, args: list[str]) -> list[str]:
        """Let a rule be given as in a file: `--show-bottom false` is `--no-show-bottom`."""
        negative = {p.opts[0]: p.secondary_opts[0] for p in self.params if p.secondary_opts}
        plain: list[str] = []
        for arg in args:
            name, _equals, value = arg.partition("=")
            if name in negative and value.lower() in _TRUTH:
                plain.append(name if _TRUTH[value.lower()] else negative[name])
            elif plain and plain[-1] in negative and arg.lower() in _TRUTH:
                plain[-1] = plain[-1] if _TRUTH[arg.lower()] else negative[plain[-1]]
            else:
                plain.append(arg)
        return plain


def command(*examples: str, json_help: str = "Answer in JSON.") -> Callable[[Any], Command]:
    """Make a command of a function that takes `as_json`.

    Its docstring is the help; the first paragraph is short.
    """

    def decorate(function: Callable[..., Any]) -> Command:
        made = click.command(cls=Command, examples=examples)(function)
        before_lang = len(made.params) - 1
        made.params.insert(before_lang, Option(["--json", "as_json"], is_flag=True, help=json_help))
        return made

    return decorate
