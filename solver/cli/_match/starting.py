"""From a command line to a dialogue, with a new match or a saved one."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import click

from pisti_fast import InputError, Rules, read_view
from pisti_fast._checks import MOST_SCORE
from pisti_fast._i18n import _
from pisti_fast._rules import RULE_KEYS
from pisti_fast._values import read_int, read_pair
from solver._players import read_seed, read_strategy
from solver._requests import options
from solver.cli._match.dialogue import CancelledError, confirm
from solver.cli._match.following import TableDialogue
from solver.cli._match.options import JOIN_KEYS
from solver.cli._match.playing import PlayDialogue
from solver.cli._match.prompt import Prompt
from solver.cli._match.saving import Saver
from solver.cli._screen import assumptions, show
from solver.table._joining import joined
from solver.table._match import PlayMatch, RealRound, SavedMatch, TableMatch

Flags = Mapping[str, Any]

_USUAL_LEVEL = 3
_SETUP_KEYS = ("seat", "score", *RULE_KEYS)


def table_dialogue(file: str | None, resume: bool, flags: Flags) -> TableDialogue:
    search = _search(flags, "time", "iterations", "player", "level", "threads", "seed")
    setup, position = options(flags, *_SETUP_KEYS), options(flags, *JOIN_KEYS)
    view = read_view(position | setup) if position else None
    saver, prompt = Saver("table", file), Prompt()
    saved = _saved(saver, prompt, resume, offer=not setup and not position)
    if isinstance(saved, TableMatch):
        _check_setup(saved, setup)
        entries = joined(view, position).entries if view else ()
        if saved.rounds[0].entries[: len(entries)] != entries:
            raise _differs(next(iter(position)))
        return TableDialogue(saved.advanced(), saver, prompt, search, is_seated=True)
    rules = Rules.from_position(setup)
    start: dict[str, Any] = {"seat": 1, "score": (0, 0)} | _start(setup, rules)
    match = TableMatch((joined(view, position) if view else RealRound(rules, **start),))
    saver.check_writable()
    is_seated = bool(view) or "seat" in setup
    if is_seated:
        saver.save(match)
    show(assumptions(view.assumed) if view else None)
    return TableDialogue(match, saver, prompt, search, is_seated=is_seated)


def play_dialogue(file: str | None, resume: bool, flags: Flags, *, reviews: bool) -> PlayDialogue:
    search = _search(flags, "time", "iterations", "threads", "seed")
    setup = options(flags, *_SETUP_KEYS, "seed")
    saver, prompt = Saver("play", file), Prompt()
    saved = _saved(saver, prompt, resume, offer=not setup)
    if isinstance(saved, PlayMatch):
        _check_setup(saved, setup)
        if setup.get("seed", saved.seed) != saved.seed:
            raise _differs("seed")
        match = replace(saved.advanced(), level=flags.get("level", saved.level))
    else:
        rules, seed = Rules.from_position(setup), read_seed(setup.get("seed"))
        level = flags.get("level", _USUAL_LEVEL)
        match = PlayMatch.start(rules, seed, level, **_start(setup, rules))
        saver.check_writable()
    if not match.standing.is_over:
        saver.save(match)
        print(
            _("The engine plays at level {level} of 5. Type help for help.").format(
                level=match.level
            )
        )
    return PlayDialogue(match, saver, prompt, search, reviews=reviews)


def _search(flags: Flags, *keys: str) -> Flags:
    """The options of the hints, checked now and not in the middle of the match."""
    search = options(flags, *keys)
    read_strategy(*map(search.get, ("player", "level", "time", "iterations")))
    return search


def _saved(saver: Saver, prompt: Prompt, resume: bool, *, offer: bool) -> SavedMatch | None:
    try:
        return saver.open(
            resume, partial(confirm, prompt) if offer and prompt.interactive else None
        )
    except (CancelledError, EOFError):
        raise click.exceptions.Exit from None


def _start(setup: Flags, rules: Rules) -> dict[str, Any]:
    start: dict[str, Any] = {}
    if "seat" in setup:
        start["seat"] = read_int("seat", setup["seat"], 1, rules.players)
    if "score" in setup:
        start["score"] = read_pair("score", setup["score"], MOST_SCORE)
    return start


def _check_setup(saved: SavedMatch, setup: Flags) -> None:
    """Refuse flags that set up another match. The command line that began this one is fine."""
    first = saved.rounds[0]
    kept = asdict(saved.rules) | {"seat": first.seat, "score": first.score}
    rules = replace(saved.rules, **options(setup, *RULE_KEYS))
    for key, value in (asdict(rules) | _start(setup, rules)).items():
        if value != kept[key]:
            raise _differs(key)


def _differs(key: str) -> InputError:
    problem = _("{flag} differs from the saved match. Leave it out, or name a new file.")
    return InputError(problem.format(flag="--" + key.replace("_", "-")), "conflict", key)
