"""`pisti hint`"""

from typing import Any

from solver._service.requests import HINT
from solver.cli.advising import advise
from solver.cli.batch import batch_options
from solver.cli.command import command
from solver.cli.history import history_option
from solver.cli.options import (
    hint_options,
    known_options,
    line_option,
    rule_options,
    view_options,
    why_option,
)


@command(
    'pisti hint --hand "7H JS 2C 9D" --start 5C --bottom KH',
    'pisti hint --hand "7, vale, karo 10" --top 7 --score 140,135',
)
@view_options
@history_option
@known_options()
@rule_options
@hint_options
@batch_options
@why_option
@line_option
def hint(file: str | None, as_json: bool, why: bool, line: bool, **flags: Any) -> int | None:
    """Recommend a card, by what one seat knows.

    Give --hand, and as much else as you remember: --start with --played, or else --pile or --top
    with the cards --seen. Whatever had to be assumed is said. With --score, the chance of winning
    the match decides. With --history, the engine plays against these very people. Ctrl-C gives
    the best so far.

    FILE holds the same keys, as JSON or as key: value lines; - is standard input. It may also be a
    saved match, or a line from --line.
    """
    return advise(HINT, file, flags, as_json, why=why, line=line)
