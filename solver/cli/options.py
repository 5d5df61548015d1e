"""The flags that commands share. A flag that is left out arrives as None.

Cards and house rules stay text here: the game reads them, just as it does from a file.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import click

from pisti_fast._base.language import N_
from solver._runtime.threads import MAX_THREADS
from solver._strategies.registry import MOST_ITERATIONS
from solver.cli.command import option, together
from solver.cli.flag_types import FILE_OR_DASH, Number, Whole

position_option = partial(option, section=N_("Position"))
search_option = partial(option, section=N_("Search"))
_rule_option = partial(option, section=N_("House rules"))
_known_option = partial(option, section=N_("What you know, or suppose"))
_seat_cards_option = partial(
    _known_option,
    metavar="SEAT:CARDS",
    multiple=True,
    callback=lambda _context, _flag, entries: list(entries) or None,
)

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
_UNLISTED_IN_A_VIEW = ("hands", "stock", "numbers", "since", "took")
_VIEW_KEYS = [key for key in _POSITION_FLAGS if key not in _UNLISTED_IN_A_VIEW]


def position_flag(key: str, *, hidden: bool = False) -> Callable[[Any], Any]:
    metavar, text = _POSITION_FLAGS[key]
    flag = "--" + key.replace("_", "-")
    kind: dict[str, Any] = {"metavar": metavar} if metavar else {"is_flag": True, "default": None}
    is_list = metavar == "CARDS"
    return position_option(flag, help=text, hidden=hidden, adds_up=is_list, **kind)


def position_flags(*listed: str, offered: Iterable[str] = _POSITION_FLAGS) -> Callable[[Any], Any]:
    """Flags for a position's keys; help shows only those `listed`."""
    return together(
        *(position_flag(key) for key in listed),
        *(position_flag(key, hidden=True) for key in offered if key not in listed),
    )


def _file_or_flags(*listed: str) -> Callable[[Any], Any]:
    file = click.argument("file", required=False, type=FILE_OR_DASH)
    return together(file, position_flags(*listed))


def known_options(*, lists_people: bool = True) -> Callable[[Any], Any]:
    return together(
        _known_option(
            "--out", metavar="CARDS", adds_up=True, help="Cards that you know have not fallen."
        ),
        _seat_cards_option(
            "--holds",
            help='What a seat holds, as in "next: J 7H". A rank alone is any card of that rank.',
        ),
        _seat_cards_option("--lacks", help='What it does not hold, as in "2: K" or "all: J".'),
        _known_option(
            "--others",
            metavar="NAME",
            hidden=not lists_people,
            help="How the other seats play from here on: greedy, counter or policy "
            "(default: as the engine has judged them).",
        ),
        _known_option(
            "--read-plays/--no-read-plays",
            default=None,
            hidden=not lists_people,
            help="Whether the plays so far tell which layouts are likely (default: yes).",
        ),
    )


moment_options = together(
    position_option(
        "--round", metavar="N", help="With a saved match: which round (default: the latest)."
    ),
    position_option("--play", metavar="N", help="The moment before that play, from 1 to 48."),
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
    _rule_option("--players", metavar="4|3|2", help="How many play (default: 4)."),
    _rule_option(
        "--teams/--no-teams",
        default=None,
        help="Whether four play in two teams (default: yes). Without teams, US,THEM is one "
        "number for each player, in playing order.",
    ),
    _rule_option("--target", metavar="N", help="The score that ends a match (default: 151)."),
    _rule_option(
        "--jack-pisti", metavar="20|10|0", help="What a jack on a lone jack scores (default: 20)."
    ),
    _rule_option(
        "--last-card-pisti/--no-last-card-pisti",
        default=None,
        help="Whether the round's last play can score a pişti (default: no).",
    ),
    _rule_option(
        "--hidden-seen-by",
        metavar="WHO",
        help="Who sees the hidden cards once captured: team (the default), player, all or nobody.",
    ),
    _rule_option(
        "--show-bottom/--no-show-bottom",
        default=None,
        help="Whether the bottom card is shown to all (default: yes).",
    ),
)

threads_option = search_option(
    "--threads", type=Whole(1, MAX_THREADS), help="How many threads to use (default: one a core)."
)
seed_option = search_option("--seed", type=Whole(0, 2**64 - 1), help="Makes the run repeatable.")
causes_option = search_option(
    "--causes/--no-causes",
    default=None,
    help="Whether to find the facts behind the answer, which takes up to as long again "
    "(default: yes).",
)


def effort_options(time: str, iterations: str = _FOR_EACH_PLAY) -> Callable[[Any], Any]:
    """The arguments are the flags' help."""
    return together(
        search_option("--time", type=Number(), metavar="SECONDS", help=time),
        search_option("--iterations", type=Whole(1, MOST_ITERATIONS), help=iterations),
    )


hint_effort_options = effort_options(
    "How long to think (default: until the best card is settled, at most 1).",
    "In place of --time: how many iterations to run, in all.",
)
move_effort_options = effort_options(
    "How long a search that is named without an effort thinks about each play."
)
level_option = search_option(
    "--level",
    type=Whole(1, 5),
    metavar="1-5",
    help="In place of --player: a strength, from beginner to best.",
)
_player_option = search_option(
    "--player",
    metavar="NAME",
    help="expert (the default), policy, textbook, flat, thumb, counter, greedy or random; or one "
    "who plays as people do: keen, casual, hoarder, pairer, trickster, forgetful, moody, follower, "
    "gambler, or person:1 to person:5. An effort may follow: textbook:10000, expert:10ms.",
)


def search_options(*effort_and_player: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return together(*effort_and_player, threads_option, seed_option)


hint_options = search_options(hint_effort_options, _player_option, level_option, causes_option)

# A position, as a file or as flags: of one seat, for the solver, and to be scored.
view_options = together(_file_or_flags(*_VIEW_KEYS), moment_options)
solve_options = together(
    _file_or_flags(*_OPEN_KEYS, "hand", "seen", "unseen", "seat", "deal", "score"), moment_options
)
round_options = _file_or_flags(*_OPEN_KEYS, "score")
match_options = together(
    click.argument("file", required=False, type=click.Path(readable=False)),
    option("--resume", is_flag=True, help="Go on with the last match, or with the one in FILE."),
    option(
        "--seat", metavar="N", help="Your seat in the first round: 1 plays first, the last deals."
    ),
    option("--score", metavar="US,THEM", help="The match score to start from (default: 0,0)."),
)

scheduler_option = option(
    "--scheduler",
    metavar="ADDRESS",
    help="Send the work to the Dask cluster that has this scheduler.",
)


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that were not left out."""
    return {key: value for key, value in flags.items() if value is not None}
