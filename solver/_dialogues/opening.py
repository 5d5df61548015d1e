"""From options, and perhaps a saved match, to the dialogue of `play` or `table`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from typing import Any

from pisti_fast import InputError, Round, Rules, View, read_view
from pisti_fast._base.arguments import read_by_side, read_int
from pisti_fast._base.language import Message, _
from pisti_fast._cards.lists import read_cards
from pisti_fast._game.checks import MOST_SCORE
from pisti_fast._game.rules import RULE_KEYS
from pisti_fast._game.sides import nothing_each
from pisti_fast._game.suppositions import Suppositions
from pisti_fast._reading.what_ifs import NARROWING_KEYS, added
from pisti_fast._records.joining import joined
from pisti_fast._records.saved import PlayMatch, RealRound, SavedMatch, TableMatch
from solver._dialogues.events import Chair, Note
from solver._dialogues.play import PlayDialogue
from solver._dialogues.saving import MatchSaver
from solver._dialogues.seating import seated, taking_over
from solver._dialogues.statements import Statements, supposed_note
from solver._dialogues.table import TableDialogue
from solver._service.earlier_rounds import history_before
from solver._service.requests import ANALYSE_KEYS, HINT_KEYS, JOIN_KEYS, Request, options, without
from solver._strategies.options import read_options
from solver._strategies.registry import read_seed
from solver._worlds.cases import Cases

_USUAL_LEVEL = 3
SETUP_KEYS = ("seat", "score", *RULE_KEYS)


def open_table(
    request: Request,
    saver: MatchSaver,
    saved: SavedMatch | None,
    *,
    hints: bool = True,
    names: object = None,
) -> TableDialogue:
    search = checked_search(request, *HINT_KEYS)
    for key in options(request, "hands", "deck"):
        raise InputError(Message("The table follows one seat, so it takes no {key}.", key=key))
    setup, position = options(request, *SETUP_KEYS), options(request, *JOIN_KEYS)
    if position.keys() == {"unseen"}:  # by itself it is a what-if
        position = {}
    views = list(_views(position | setup)) if position else []
    if any("pile_size" in view._left_open for view in views):
        problem = Message(
            "To follow a round, the pile's size is needed. Count it, and give --pile-size."
        )
        raise InputError(problem, "missing_key", "pile_size")
    rounds = [joined(view, position) for view in views]
    rules = saved.rules if saved else Rules.from_position(setup)
    if isinstance(saved, TableMatch):
        _check_setup(saved, setup)
        begun = saved.rounds[0].entries
        if rounds and all(begun[: len(each.entries)] != each.entries for each in rounds):
            raise _differs(next(iter(position)))
        match, rounds = saved.advanced(), []
    else:
        start: dict[str, Any] = {"score": nothing_each(rules)} | _start(setup, rules)
        seats = [start.pop("seat")] if "seat" in start else range(1, rules.players + 1)
        rounds = rounds or [RealRound(rules, seat, **start) for seat in seats]
        match = TableMatch((rounds[0],))
    stated = partial(
        _stated, without(request, tuple(position)), dict(zip(rounds, views, strict=False))
    )
    earlier, repeats = history_before(match, request)
    dialogue = TableDialogue(
        match, saver, search, earlier, stated, rounds if len(rounds) > 1 else (), hints=hints
    )
    if names is not None:
        dialogue._name(names)
    assumed = []
    if views and not saved:  # only what holds whichever seat and deal it turns out to be
        first, *others = (Cases(view).assumed for view in views)
        assumed = [each for each in first if all(each in other for other in others)]
    dialogue._tell(*(Note("", "assumed", {"assumed": said}) for said in (repeats, assumed) if said))
    if dialogue.has_begun and options(request, *NARROWING_KEYS):
        dialogue._tell(supposed_note(stated(match.current).supposed))
    return dialogue


def _views(position: Request) -> Iterator[View]:
    """One for each seat and deal that the position leaves possible, as a record needs both."""
    rules = read_view(position).rules
    seats = [position["seat"]] if "seat" in position else range(1, rules.players + 1)
    deals = [position["deal"]] if "deal" in position else range(1, rules.deals + 1)
    for seat, deal in product(seats, deals):
        with suppress(InputError):
            yield read_view(position | {"seat": seat, "deal": deal})


def _stated(request: Request, views: dict[RealRound, View], round: RealRound) -> Statements:
    """What the options state, and what is implied by the view from which the round was joined."""
    implied = views[round]._setting.supposed if round in views else Suppositions()
    stated = Statements(round.table.ply, added(implied, request, round.seat, round.rules))
    if (unseen := request.get("unseen")) is not None:
        if not isinstance(unseen, str):
            unseen = " ".join(map(str, read_cards("unseen", unseen)))
        return stated.told("unseen", unseen, round.seat, round.rules)
    return stated


def open_play(request: Request, saver: MatchSaver, saved: SavedMatch | None) -> PlayDialogue:
    """The key `from` has a position to start from."""
    checked_search(request, *ANALYSE_KEYS)
    if isinstance(saved, PlayMatch):
        _check_setup(saved, request)
        if read_seed(request.get("seed", saved.seed)) != saved.seed:
            raise _differs("seed")
        if "from" in request and not _began_so(saved, _new_match(request | {"seed": saved.seed})):
            raise _differs("from")
        match = seated(saved.advanced(), request)
    else:
        match = seated(_new_match(request), request)
    dialogue = PlayDialogue(match, saver, request)
    if not match.standing.is_over:
        dialogue._tell(Note(_introduction(match)))
    return dialogue


def _new_match(request: Request) -> PlayMatch:
    seed = read_seed(request.get("seed"))
    if "from" not in request:
        rules = Rules.from_position(request)
        return PlayMatch.start(rules, seed, _USUAL_LEVEL, **_start(request, rules))
    position: Round | View = request["from"]
    start = _start(request, position.rules)
    first = taking_over(position, start.pop("seat", position.seat), seed)
    return PlayMatch((replace(first, **start),), seed, _USUAL_LEVEL)


def _began_so(saved: PlayMatch, new: PlayMatch) -> bool:
    first, begun = saved.rounds[0].round, new.current.round
    return first._origin == begun._origin and first.played[: len(begun.played)] == begun.played


def _introduction(match: PlayMatch) -> str:
    if not match.chairs:
        return _("The engine plays at level {level} of 5. Type help for help.").format(
            level=match.level
        )
    chair = Chair(match.rules, 1)
    people = ", ".join(f"{chair.person(at)} {name}" for at, name in enumerate(match.chairs, 2))
    return _("At the table: {people}. Type help for help.").format(people=people)


def checked_search(request: Request, *keys: str) -> Request:
    """The options of the hints, checked now and not in the middle of the match."""
    search = options(request, *keys)
    read_options(**search)
    return search


def _start(setup: Request, rules: Rules) -> dict[str, Any]:
    start: dict[str, Any] = {}
    if "seat" in setup:
        start["seat"] = read_int("seat", setup["seat"], 1, rules.players)
    if "score" in setup:
        start["score"] = read_by_side("score", setup["score"], MOST_SCORE, rules.sides)
    return start


def _check_setup(saved: SavedMatch, setup: Request) -> None:
    """Refuse options that set up another match. Those that began this one are fine."""
    first = saved.rounds[0]
    kept = asdict(saved.rules) | {"seat": first.seat, "score": first.score}
    rules = Rules.from_position(saved.rules.to_position() | options(setup, *RULE_KEYS))
    own = _start(setup, rules) if rules == saved.rules else {}
    for key, value in (asdict(rules) | own).items():
        if value != kept[key]:
            raise _differs(key)


def _differs(key: str) -> InputError:
    flag = "--" + key.replace("_", "-")
    message = Message(
        "{flag} differs from the saved match. Leave it out, or name a new file.", flag=flag
    )
    return InputError(message, "conflict", key)
