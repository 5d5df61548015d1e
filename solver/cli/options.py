"""The flags that commands share. A flag that is left out arrives as None.

Cards and house rules stay text here: the game reads them, just as it does from a file.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from pisti_fast._base.language import N_
from solver._exact.workspace import MOST_MEMORY
from solver._runtime.threads import MAX_THREADS
from solver._strategies.registry import MOST_ITERATIONS
from solver.cli.command import option, together
from solver.cli.flag_types import Number, Whole

POSITION = N_("Position")
_RULES = N_("House rules")
_KNOWN = N_("What you know, or suppose")
SEARCH = N_("Search")
_FOR_EACH_PLAY = "In place of --time: how many iterations to run for each play."

_POSITION_FLAGS: dict[str, tuple[str | None, str]] = {
    "hand": ("CARDS", N_("The cards of the seat to move.")),
    "start": ("CARDS", N_("The centre card turned up, after any jacks turned before it.")),
    "played": ("CARDS", N_("The cards played so far, in order.")),
    "bottom": ("CARD", N_("The bottom card of the deck.")),
    "bottom_known": (None, N_("With --no-show-bottom: --bottom is known all the same.")),
    "hidden": ("CARDS", N_("The hidden centre cards, if this player has seen them.")),
    "pile": ("CARDS", N_("The whole pile, from bottom to top.")),
    "top": ("CARD", N_("In place of --pile: the top card of a pile of several.")),
    "pile_size": ("N", N_("With --top: how many cards the pile holds.")),
    "seen": ("CARDS", N_("Captured cards that you remember, in any order.")),
    "unseen": ("CARDS", N_("In place of --seen: every card whose place you do not know.")),
    "since": ("CARDS", N_("The plays since the table was as --pile and the other keys say.")),
    "took": ("N,N", N_("Which missed cards captured, by their places in --played or --since.")),
    "seat": ("N", N_("The seat to move, from 1; the dealer is last.")),
    "deal": ("N", N_("The deal in progress, from 1.")),
    "hands": ("HANDS", N_("Every hand, seat 1 first, parted by /, with - for an empty one.")),
    "stock": ("CARDS", N_("The undealt cards, in dealing order.")),
    "deck": ("CARDS", N_("All 52 cards, in dealing order.")),
    "captured": ("US,THEM", N_("How many cards have been taken.")),
    "points": ("US,THEM", N_("Card points and piştis won so far in this round.")),
    "score": ("US,THEM", N_("The match score before this round.")),
    "numbers": ("ranks|cards", N_("What a number alone is: a rank, or a card from 0 to 51.")),
}
_OPEN_KEYS = ("hands", "pile", "stock", "captured", "points", "deck", "played", "start", "bottom")


def position_flag(key: str, *, hidden: bool = False) -> Callable[[Any], Any]:
    metavar, text = _POSITION_FLAGS[key]
    flag = "--" + key.replace("_", "-")
    kind: dict[str, Any] = {"metavar": metavar} if metavar else {"is_flag": True, "default": None}
    is_list = metavar == "CARDS"
    return option(flag, help=text, section=POSITION, hidden=hidden, adds_up=is_list, **kind)


def position_flags(*listed: str, offered: Iterable[str] = _POSITION_FLAGS) -> Callable[[Any], Any]:
    """Flags for a position's keys; help shows only those `listed`."""
    return together(
        *(position_flag(key) for key in listed),
        *(position_flag(key, hidden=True) for key in offered if key not in listed),
    )


def position_options(*listed: str) -> Callable[[Any], Any]:
    return together(
        click.argument("file", required=False, type=click.Path(readable=False, allow_dash=True)),
        position_flags(*listed),
    )


view_options = position_options(
    *(key for key in _POSITION_FLAGS if key not in ("hands", "stock", "numbers", "since", "took"))
)
solve_options = position_options(*_OPEN_KEYS, "hand", "seen", "unseen", "seat", "deal", "score")
round_options = position_options(*_OPEN_KEYS, "score")

holding_options = together(
    option(
        "--out",
        metavar="CARDS",
        adds_up=True,
        section=_KNOWN,
        help="Cards that you know have not fallen.",
    ),
    option(
        "--holds",
        metavar="SEAT:CARDS",
        multiple=True,
        callback=lambda _context, _flag, entries: list(entries) or None,
        section=_KNOWN,
        help='What a seat holds, as in "next: J 7H". A rank alone is any card of that rank.',
    ),
    option(
        "--lacks",
        metavar="SEAT:CARDS",
        multiple=True,
        callback=lambda _context, _flag, entries: list(entries) or None,
        section=_KNOWN,
        help='What it does not hold, as in "2: K" or "all: J".',
    ),
)


def people_options(*, hidden: bool = False) -> Callable[[Any], Any]:
    return together(
        option(
            "--others",
            metavar="NAME",
            hidden=hidden,
            section=_KNOWN,
            help="How the other seats play from here on: greedy, counter or policy "
            "(default: as the engine has judged them).",
        ),
        option(
            "--read-plays/--no-read-plays",
            default=None,
            hidden=hidden,
            section=_KNOWN,
            help="Whether the plays so far tell which layouts are likely (default: yes).",
        ),
    )


moment_options = together(
    option(
        "--round",
        metavar="N",
        section=POSITION,
        help="With a saved match: which round (default: the latest).",
    ),
    option(
        "--play", metavar="N", section=POSITION, help="The moment before that play, from 1 to 48."
    ),
)
line_option = option(
    "--line", is_flag=True, help="Just print the position, as one short line to pass on."
)
why_option = option(
    "--why", is_flag=True, help="Add who probably holds what, and where each value comes from."
)
explore_option = option(
    "--explore", is_flag=True, help="Step through the ending, with any cards and what-ifs."
)

rule_options = together(
    option("--players", metavar="4|3|2", section=_RULES, help="How many play (default: 4)."),
    option(
        "--teams/--no-teams",
        default=None,
        section=_RULES,
        help="Whether four play in two teams (default: yes). Without teams, US,THEM is one "
        "number for each player, in playing order.",
    ),
    option(
        "--target", metavar="N", section=_RULES, help="The score that ends a match (default: 151)."
    ),
    option(
        "--jack-pisti",
        metavar="20|10|0",
        section=_RULES,
        help="What a jack on a lone jack scores (default: 20).",
    ),
    option(
        "--last-card-pisti/--no-last-card-pisti",
        default=None,
        section=_RULES,
        help="Whether the round's last play can score a pişti (default: no).",
    ),
    option(
        "--hidden-seen-by",
        metavar="WHO",
        section=_RULES,
        help="Who sees the hidden cards once captured: team (the default), player, all or nobody.",
    ),
    option(
        "--show-bottom/--no-show-bottom",
        default=None,
        section=_RULES,
        help="Whether the bottom card is shown to all (default: yes).",
    ),
)

threads_option = option(
    "--threads",
    type=Whole(1, MAX_THREADS),
    section=SEARCH,
    help="How many threads to use (default: one a core).",
)
memory_option = option(
    "--memory",
    type=Whole(1, MOST_MEMORY),
    metavar="MB",
    section=SEARCH,
    help="Has no effect: each thread's table of exact values takes under 1 MB.",
)
seed_option = option(
    "--seed", type=Whole(0, 2**64 - 1), section=SEARCH, help="Makes the run repeatable."
)


def effort_options(time: str, iterations: str = _FOR_EACH_PLAY) -> Callable[[Any], Any]:
    """The arguments are the flags' help."""
    return together(
        option("--time", type=Number(), metavar="SECONDS", section=SEARCH, help=time),
        option("--iterations", type=Whole(1, MOST_ITERATIONS), section=SEARCH, help=iterations),
    )


hint_effort_options = effort_options(
    "How long to think (default: until the best card is settled, at most 1).",
    "In place of --time: how many iterations to run, in all.",
)
move_effort_options = effort_options(
    "How long a search that is named without an effort thinks about each play."
)
level_option = option(
    "--level",
    type=Whole(1, 5),
    metavar="1-5",
    section=SEARCH,
    help="In place of --player: a strength, from beginner to best.",
)
player_options = together(
    option(
        "--player",
        metavar="NAME",
        section=SEARCH,
        help="expert (the default), policy, textbook, flat, counter, greedy or random; or one who "
        "plays as people do: keen, casual, hoarder, pairer, trickster, forgetful, moody, or "
        "person:1 to person:5. An effort may follow: textbook:10000, expert:10ms.",
    ),
    level_option,
)
search_options = together(hint_effort_options, player_options, threads_option, seed_option)

match_options = together(
    click.argument("file", required=False, type=click.Path(readable=False)),
    option("--resume", is_flag=True, help="Go on with the last match, or with the one in FILE."),
    option(
        "--seat", metavar="N", help="Your seat in the first round: 1 plays first, the last deals."
    ),
    option("--score", metavar="US,THEM", help="The match score to start from (default: 0,0)."),
)

json_option = option("--json", "as_json", is_flag=True, help="Answer in JSON.")
scheduler_option = option(
    "--scheduler",
    metavar="ADDRESS",
    help="Send the work to the Dask cluster that has this scheduler.",
)


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that were not left out."""
    return {key: value for key, value in flags.items() if value is not None}
