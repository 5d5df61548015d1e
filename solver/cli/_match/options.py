"""The flags that both kinds of match take."""

import click

from solver.cli._command import option, together

# With these, `pisti table` joins a round at the user's turn.
JOIN_KEYS = (
    *("hand", "start", "played", "bottom", "hidden"),
    *("pile", "top", "pile_size", "seen", "deal", "captured", "points"),
)

match_options = together(
    click.argument("file", required=False, type=click.Path(readable=False)),
    option("--resume", is_flag=True, help="Go on with the last match, or with the one in FILE."),
    option(
        "--seat", metavar="N", help="Your seat in the first round: 1 plays first, the last deals."
    ),
    option("--score", metavar="US,THEM", help="The match score to start from (default: 0,0)."),
)
