"""Printing: plain lines, JSON, and the console, cards and tables that people see.

Rich is imported only when something is drawn. Its markup is off, so any text stays text.
"""

import codecs
import io
import json
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from pisti_fast import Card
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _, translated
from pisti_fast._game.position import Position
from solver._hints.wording import the_card_of

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table
    from rich.text import Text

# One character for one, so that tables keep their shape.
_PLAIN = dict(zip("♣♦♥♠ı─│·–—−’‘“”…×≈←→█", "CDHSi-|----''\"\".x~<>#", strict=True))
_RED_SUITS = (1, 2)
_FEWEST_COLUMNS, _USUAL_COLUMNS = 20, 80
_ROUNDING_NOISE = 1e-4  # what sums of equal samples may leave of an interval


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    plain = "".join(_PLAIN.get(c) or unicodedata.normalize("NFD", c)[0] for c in letters)
    return plain.encode("ascii", "replace").decode(), error.end


def prepare_streams() -> None:
    """Where the terminal lacks a character, print the nearest: 10♦ as 10D, ş as s.

    Each line is written at once, so that Ctrl-C has nothing to flush into a pipe that may be full.
    """
    codecs.register_error("pisti", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pisti", line_buffering=True)


def symbol(wanted: str, otherwise: str) -> str:
    """`wanted` if standard output can encode it."""
    try:
        wanted.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return otherwise
    return wanted


def tell(message: str) -> None:
    """Write a line for people on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def print_json(answer: object) -> None:
    print(json.dumps(translated(answer)), flush=True)


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    screen = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if screen.width < _FEWEST_COLUMNS:  # Rich would draw little or nothing
        screen.width = _FEWEST_COLUMNS if screen.width else _USUAL_COLUMNS
    return screen


def show(*parts: "RenderableType | None") -> None:
    """Print the parts that are not None, with a blank line between them."""
    from rich.text import Text

    screen = console()
    lines: list[Text] = []
    for part in parts:
        if part is None:
            continue
        lines += [Text()] if lines else []
        lines += _lines_of(part, screen)
    screen.print(Text("\n").join(lines), soft_wrap=True)


def _lines_of(part: "RenderableType", screen: "Console") -> Iterator["Text"]:
    from rich.console import Group
    from rich.text import Text

    if isinstance(part, Group):
        for each in part.renderables:
            yield from _lines_of(each, screen)
    elif isinstance(part, Text) and part.no_wrap:
        yield part
    else:
        for segments in screen.render_lines(part, pad=False):
            line = Text.assemble(*((piece.text, piece.style or "") for piece in segments))
            line.rstrip()  # Rich pads tables with spaces, which spoil copied text
            yield line


def to_copy(line: str) -> "Text":
    """Neither folded nor cut, however narrow the terminal."""
    from rich.text import Text

    return Text(f"  {line}", "dim", no_wrap=True)


def fits(part: "RenderableType") -> bool:
    """Whether it can be drawn on this terminal without folding a line."""
    screen = console()
    wider = screen.options.update_width(screen.width + 1)
    return screen.measure(part, options=wider).maximum <= screen.width


def card_text(card: Card | None, position: Position | None = None) -> "Text":
    """`10♦` in its colour; just the rank if that is all `position` was told; `?` for None."""
    from rich.text import Text

    if card is None:
        return Text("?", "dim")
    if position is not None and card in position.rank_only:
        return Text(position.label(card))
    return Text(card.label(), "red" if card.suit in _RED_SUITS else "")


def card_in_words(card: Card | None, position: Position) -> "Text":
    """For a sentence, where a rank alone could be taken for a figure: `the five`."""
    from rich.text import Text

    if card is not None and card in position.rank_only:
        return Text(the_card_of(card.rank).localized())
    return card_text(card)


def cards_text(cards: Iterable[Card | None], position: Position | None = None) -> "Text":
    from rich.text import Text

    return Text(" ").join(card_text(card, position) for card in cards)


def sentence(template: str, style: str = "", **fields: "Text | str | int") -> "Text":
    """`template.format(**fields)`, keeping the colours of fields such as cards."""
    from string import Formatter

    from rich.text import Text

    text = Text(style=style)
    for literal, name, _spec, _conversion in Formatter().parse(template):
        text.append(literal)
        if name:
            field = fields[name]
            text.append(field if isinstance(field, Text) else str(field))
    return text


def figures_table(*headings: str, left: Sequence[int] = (0,)) -> "Table":
    """A table in the program's style. Columns are set right, but for those numbered in `left`."""
    from rich.box import Box
    from rich.table import Table

    rule = f" {symbol('─', '-') * 2} \n"
    blank = "    \n"
    box = Box(blank * 2 + rule + blank + rule + rule + blank * 2, ascii=True)
    drawn = Table(box=box, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(headings):
        drawn.add_column(heading, justify="left" if at in left else "right", overflow="fold")
    return drawn


def labelled(rows: Iterable[tuple[str, "RenderableType"]]) -> "Table":
    """Lines that each begin with a label."""
    from rich.table import Table

    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def for_people(text: str) -> str:
    return text.localized() if isinstance(text, Message) else text


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def assumptions(assumed: Sequence[str]) -> "RenderableType | None":
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    if not assumed:
        return None
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="dim")
    grid.add_column(overflow="fold")
    for line in assumed:
        grid.add_row("-", for_people(line))
    return Group(Text(_("Assumed"), "bold"), grid)


def signed(value: float, digits: int = 0) -> str:
    """`+1.8`, `-3` or `0.0`."""
    return f"{value:+.{digits}f}" if round(value, digits) else f"{0:.{digits}f}"


def plus_minus(half_width: float, digits: int = 1) -> str:
    """An estimate never shows as ±0, which would pass for exact."""
    shown = max(half_width, 10.0**-digits) if half_width > _ROUNDING_NOISE else 0
    return f"{symbol('±', '+/-')}{shown:.{digits}f}"


def percent(share: float, digits: int = 0) -> str:
    """A share from 0 to 1. Only what is certain shows as 0% or 100%."""
    step = 10.0**-digits
    number = f"{100 * share:.{digits}f}"
    bound = ""
    if 0 < 100 * share < step:
        bound, number = "<", f"{step:.{digits}f}"
    elif 100 - step < 100 * share < 100:
        bound, number = ">", f"{100 - step:.{digits}f}"
    # Turkish writes the sign first.
    return bound + _("{number}%").format(number=number)
