"""The console, sentences and tables. Rich's markup is off, so any text stays text."""

from collections.abc import Iterable, Iterator, Sequence
from string import Formatter

from rich.box import Box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from pisti_fast._base.language import _
from solver._texts.figures import for_people
from solver.cli.screens.terminal import interval, symbol

_FEWEST_COLUMNS, _USUAL_COLUMNS = 20, 80


def console(*, stderr: bool = False) -> Console:
    screen = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if screen.width < _FEWEST_COLUMNS:  # Rich would draw little or nothing
        screen.width = _FEWEST_COLUMNS if screen.width else _USUAL_COLUMNS
    return screen


def show(*parts: RenderableType | None) -> None:
    """Print the parts that are not None, with a blank line between them."""
    screen = console()
    lines: list[Text] = []
    for part in parts:
        if part is None:
            continue
        lines += [Text()] if lines else []
        lines += _lines_of(part, screen)
    screen.print(Text("\n").join(lines), soft_wrap=True)


def _lines_of(part: RenderableType, screen: Console) -> Iterator[Text]:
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


def to_copy(line: str) -> Text:
    """Neither folded nor cut, however narrow the terminal."""
    return Text(f"  {line}", "dim", no_wrap=True)


def fits(part: RenderableType) -> bool:
    """Whether it can be drawn on this terminal without folding a line."""
    screen = console()
    wider = screen.options.update_width(screen.width + 1)
    return screen.measure(part, options=wider).maximum <= screen.width


def sentence(template: str, style: str = "", **fields: Text | str | int) -> Text:
    """`template.format(**fields)`, keeping the colours of fields such as cards."""
    text = Text(style=style)
    for literal, name, _spec, _conversion in Formatter().parse(template):
        text.append(literal)
        if name:
            field = fields[name]
            text.append(field if isinstance(field, Text) else str(field))
    return text


def figures_table(*headings: str, left: Sequence[int] = (0,)) -> Table:
    """A table in the program's style. Columns are set right, but for those numbered in `left`."""
    rule = f" {symbol('─', '-') * 2} \n"
    blank = "    \n"
    box = Box(blank * 2 + rule + blank + rule + rule + blank * 2, ascii=True)
    drawn = Table(box=box, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(headings):
        drawn.add_column(heading, justify="left" if at in left else "right", overflow="fold")
    return drawn


def labelled(rows: Iterable[tuple[str, RenderableType]], gap: int = 2) -> Table:
    """Lines that each begin with a label."""
    grid = Table.grid(padding=(0, gap))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def legend(*lines: str) -> Text:
    return Text("\n".join(lines), "dim")


def estimate(figure: str, half_width: float | None, digits: int) -> Text:
    return Text.assemble(figure, (interval(half_width, digits), "dim"))


def assumptions(assumed: Sequence[str]) -> RenderableType | None:
    if not assumed:
        return None
    lines = labelled((("-", for_people(line)) for line in assumed), gap=1)
    return Group(Text(_("Assumed"), "bold"), lines)
