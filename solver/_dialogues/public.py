"""The dialogues as Python opens them. Their `options` are their commands' flags."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import NoneType
from typing import Any

from pisti_fast import InputError, Round, Rules, View
from pisti_fast._base.arguments import known_keys, read_bool, read_choice, read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import LANGUAGES, Message, using_language
from pisti_fast._game.rules import RULE_KEYS
from pisti_fast._records.names import DRILLS
from pisti_fast._records.saved_file import MatchFile, loaded
from pisti_fast._records.store import MemoryStore, Name, Store
from solver._dialogues.counting import CountingDialogue
from solver._dialogues.dialogue import Dialogue
from solver._dialogues.drill import DrillDialogue
from solver._dialogues.explore import ExploreDialogue
from solver._dialogues.opening import SETUP_KEYS, checked_search, open_play, open_table
from solver._dialogues.saving import MatchSaver, ProgressSaver
from solver._drills.counting import LEVELS
from solver._drills.positions import DIFFICULTIES, THEMES, Criteria
from solver._exact.workspace import check_solvable
from solver._hints.causes.kinds import CAUSES
from solver._service.requests import ANALYSE_KEYS, HINT_KEYS, SOLVE_KEYS, Request, checked_keys
from solver._service.review_requests import ListedRound, listed_match
from solver._strategies.registry import read_seconds

_SLOWEST_PACE = 10  # seconds a card
_PLAY_KEYS = (
    "level",
    "opponents",
    "partner",
    "tutor",
    "review",
    "remember",
    *SETUP_KEYS,
    *ANALYSE_KEYS,
)
_DRILL_KEYS = ("count", "index", *Criteria._fields, *RULE_KEYS, *ANALYSE_KEYS)


def play_dialogue(
    position: Round | View | None = None,
    *,
    store: Store | None = None,
    name: Name | None = None,
    resume: bool = False,
    language: str = "en",
    **options: Any,
) -> Dialogue:
    """A match against the engine, from `position` if one is given.

    It is saved in `store`, by default in memory, as `name`, and goes on from there if that exists.
    Without a name it makes one; or with `resume`, it goes on with the last that was so named.
    """
    check_type("position", position, Round, View, NoneType)
    with _opening(store, name, language) as store:
        request = _given(options, _PLAY_KEYS) | ({"from": position} if position else {})
        saver = MatchSaver("play", store, name)
        return open_play(request, saver, saver.open(read_bool("resume", resume)))


def table_dialogue(
    *,
    store: Store | None = None,
    name: Name | None = None,
    resume: bool = False,
    hints: bool = True,
    names: str | Sequence[str] | None = None,
    language: str = "en",
    **options: Any,
) -> Dialogue:
    """A real match, with a hint at each of the user's turns. It is saved as by `play_dialogue`.

    What is learnt of people with `names`, from the next player on, is kept in `store` too.
    """
    with _opening(store, name, language) as store:
        request, saver = checked_keys(options, HINT_KEYS), MatchSaver("table", store, name)
        saved = saver.open(read_bool("resume", resume))
        return open_table(request, saver, saved, hints=read_bool("hints", hints), names=names)


def drill_dialogue(
    *matches: Name | ListedRound | View,
    store: Store | None = None,
    name: Name = DRILLS,
    language: str = "en",
    **options: Any,
) -> Dialogue:
    """Drills on the user's mistakes in the `matches` of `store`; or else those due, and new ones.

    In place of matches it takes views, each of which is a drill.
    The progress is saved in `store` as `name`.
    """
    with _opening(store, name, language) as store:
        request = _given(options, _DRILL_KEYS)
        checked_search(request, *ANALYSE_KEYS)
        deals = Rules.from_position(request).deals
        request["count"] = read_int("count", request.get("count", 10), 1, 1000)
        for key, low, high in (("index", 0, 100_000), ("deal", 1, 6 if matches else deals)):
            if key in request:
                request[key] = read_int(key, request[key], low, high)
        for key, choices in (("theme", THEMES), ("difficulty", DIFFICULTIES), ("cause", CAUSES)):
            if key in request:
                request[key] = read_choice(key, request[key], tuple(choices))
        views = [each for each in matches if isinstance(each, View)]
        played = [each for each in matches if not isinstance(each, View)]
        if views and played:
            raise InputError(Message("Give matches or positions, not both."), "conflict", "matches")
        rounds = [round for match in played for round in _rounds_of(match, store)]
        return DrillDialogue(ProgressSaver(store, name), rounds if played else None, request, views)


def counting_dialogue(
    *, store: Store | None = None, name: Name = DRILLS, language: str = "en", **options: Any
) -> Dialogue:
    """Parts of rounds to watch, each with a question on what is left. It is saved as drills are."""
    with _opening(store, name, language) as store:
        request = _given(options, ("count", "level", "pace", "seed", *RULE_KEYS))
        request["count"] = read_int("count", request.get("count", 10), 1, 1000)
        if "level" in request:
            request["level"] = read_int("level", request["level"], 1, len(LEVELS))
        if "pace" in request:
            request["pace"] = read_seconds("pace", request["pace"], _SLOWEST_PACE)
        return CountingDialogue(ProgressSaver(store, name), request)


def explore_dialogue(
    position: Round | View, command: str = "analyse", *, language: str = "en", **options: Any
) -> Dialogue:
    """Playing on from a position, with the figures of `analyse` or of `solve` at each step."""
    check_type("position", position, Round, View)
    solves = read_choice("command", command, ("analyse", "solve")) == "solve"
    with _opening(None, None, language):
        request = _given(options, SOLVE_KEYS if solves else ANALYSE_KEYS)
        checked_search(request, *ANALYSE_KEYS)
        if solves:
            check_solvable(position.rules)
        elif isinstance(position, Round):
            position = position.view()
        return ExploreDialogue(position, request, solves=solves)


@contextmanager
def _opening(store: Store | None, name: Name | None, language: str) -> Iterator[Store]:
    """A dialogue keeps the language in which it was made."""
    check_type("store", store, Store, NoneType)
    check_type("name", name, str, Path, NoneType)
    with using_language(read_choice("language", language, LANGUAGES)):
        yield MemoryStore() if store is None else store


def _given(options: Request, keys: Sequence[str]) -> Request:
    return {key: value for key, value in known_keys(options, keys).items() if value is not None}


def _rounds_of(match: Name | ListedRound, store: Store) -> Iterator[ListedRound]:
    if isinstance(match, ListedRound):  # the terminal also reads files that are no saved match
        return iter([match])
    check_type("matches", match, str, Path)
    if (saved := loaded(file := MatchFile(store, match))) is None:
        raise InputError(Message('There is no match in "{file}".', file=file.label), "bad_file")
    return listed_match(saved, {"mine": True})
