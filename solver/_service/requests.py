"""A request is a position's keys together with a command's own, from flags, a file or a line."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pisti_fast import InputError, Match, Round, View, read_position, read_round, read_view
from pisti_fast._base.arguments import read_bool, read_int
from pisti_fast._base.language import Message
from pisti_fast._cards.card import names
from pisti_fast._reading.files import SAVED_MATCH_FORMAT
from pisti_fast._reading.forms import CheckedKeys, P, amended, assuming, check_keys, not_used
from pisti_fast._reading.what_ifs import NARROWING_KEYS, WHAT_IF_KEYS
from solver._hints.advice import Hint
from solver._hints.hint import hint_slices
from solver._runtime.slices import run_to_end
from solver._runtime.stop import StopFlag
from solver._strategies.options import read_options
from solver._strategies.registry import Strategy

if TYPE_CHECKING:
    from solver._endings.report import Analysis
    from solver._exact.one_seat import ViewSolution
    from solver._exact.solve import Solution

Request = dict[str, Any]

HINT_KEYS = ("player", "level", "time", "iterations", "threads", "seed", "causes")
# With these, `pisti table` joins a round at the user's turn.
JOIN_KEYS = (
    *("hand", "start", "played", "bottom", "bottom_known", "hidden", "since", "took"),
    *("pile", "top", "pile_size", "seen", "unseen", "deal", "captured", "points"),
)
ANALYSE_KEYS = ("time", "iterations", "threads", "seed", "causes")
SOLVE_KEYS = ("value_only", "memory", "layouts", "seed")

_EFFORT = {"time", "iterations"}
# Naming one key of a group sets aside the defaults for all of it.
_ALTERNATIVES = (_EFFORT, {"player", "level"})


def checked_keys(written: Mapping[str, Any], own_keys: tuple[str, ...]) -> Request:
    """The keys that have a value, spelled plainly. An unknown key is refused."""
    if written.get("format") == SAVED_MATCH_FORMAT:
        message = Message(
            "This is a saved match, not a position. Name its file to the command, without --batch."
        )
        raise InputError(message, "unknown_key", "format")
    try:
        return check_keys(written, own_keys)
    except InputError as error:
        if error.code != "unknown_key" or error.field not in (*HINT_KEYS, *SOLVE_KEYS):
            raise
        message = Message("{key} belongs to another command. Leave it out.", key=error.field)
        raise InputError(message, error.code, error.field) from None


def overridden(defaults: Mapping[str, Any], request: Mapping[str, Any]) -> Request:
    """Both must have been through `checked_keys`."""
    replaced = {key for group in _ALTERNATIVES if group & request.keys() for key in group}
    if "level" in request or ":" in str(request.get("player", "")):  # these name an effort too
        replaced |= _EFFORT
    return CheckedKeys(without(defaults, replaced), **request)


def options(request: Mapping[str, Any], *keys: str) -> Request:
    return {key: request[key] for key in keys if key in request}


def without(request: Mapping[str, Any], keys: Collection[str]) -> Request:
    rest = {key: value for key, value in request.items() if key not in keys}
    return CheckedKeys(rest) if isinstance(request, CheckedKeys) else rest


def view_for(request: Request, moment: Round | View | None = None) -> View:
    """`moment` is one of a saved match, in place of the position that the keys would make."""
    if moment is None:
        return read_view(without(request, HINT_KEYS))
    view = moment.view() if isinstance(moment, Round) else moment
    return amended(view, options(request, "unseen", *WHAT_IF_KEYS))


def _noting_unused(view: View, request: Request, strategy: Strategy) -> View:
    """With a note under `assumed` for each key that this player pays no heed to."""
    supposed = view._setting.supposed.to_position()
    if not strategy.learns:
        reason = Message("{name} does not learn.", name=strategy.name)
        view = without_history(view, reason) if "history" in request else view
        view = assuming(view, *[not_used("others", reason)] * ("others" in supposed))
    if strategy.searches:
        return view
    unused = [*options(request, "time", "iterations"), *(["score"] if view.score else [])]
    unused += options(supposed, *NARROWING_KEYS)
    reason = Message("{name} does not search.", name=strategy.name)
    return assuming(view, *(not_used(key, reason) for key in unused))


def without_history(position: P, reason: Message) -> P:
    return assuming(position, not_used("history", reason)) if position._history else position


def hint_for(view: View, request: Request, stop: StopFlag | None = None) -> Hint:
    search = read_options(**options(request, *HINT_KEYS))
    return run_to_end(hint_slices(_noting_unused(view, request, search.strategy), search, stop))


def analysis_for(view: View, request: Request, stop: StopFlag | None = None) -> "Analysis":
    from solver._endings.analyse import analyse  # a hint must not wait for it

    return analyse(view, **options(request, *ANALYSE_KEYS), stop=stop)


def solve_position(request: Request, moment: Round | View | None = None) -> Round | View:
    if moment is not None:
        return view_for(request, moment) if options(request, *NARROWING_KEYS) else moment
    position = read_position(without(request, SOLVE_KEYS))
    reason = Message("with open cards, habits do not count.")
    return without_history(position, reason)  # type: ignore[type-var]  # either kind will do


def wants_value_only(request: Mapping[str, Any]) -> bool:
    return read_bool("value_only", request.get("value_only", False))


def solution_for(
    position: Round | View, request: Request, stop: StopFlag | None = None
) -> "Solution | ViewSolution":
    from solver._exact.one_seat import solve_view  # nor for these
    from solver._exact.solve import solve

    if isinstance(position, View):
        return solve_view(position, **options(request, "layouts", "seed", "memory"), stop=stop)
    read_int("seed", request.get("seed", 0), 0, 2**64 - 1)  # every seed gives the exact answer
    value_only = wants_value_only(request)
    return solve(position, value_only=value_only, **options(request, "memory"), stop=stop)


def solution_json(solution: "Solution | ViewSolution", request: Request) -> dict[str, Any]:
    if not wants_value_only(request):
        return solution.to_json()
    assumed = {"assumed": list(solution.assumed)} if solution.assumed else {}
    return {"value": solution.value, **assumed}


def round_to_score(request: Request) -> Round:
    round = without_history(read_round(request), Message("it changes no score."))
    if round.score is None or round.is_over:
        return round
    return assuming(round, not_used("score", Message("the round is not over.")))


def match_after(round: Round) -> Match | None:
    """The match once this round is added, if the round is over and was given a match score."""
    if round.score is None or not round.is_over:
        return None
    return Match(round.rules, scores=round.score).after(round)


def score_json(round: Round) -> dict[str, Any]:
    """All that a referee needs. Lists have seat 1's side first."""
    answer = round.tally().to_json() | {"over": round.is_over}
    if not round.is_over:
        answer["seat"] = round.seat
        answer["deal"] = round.deal_number
        answer["hands"] = [names(hand) for hand in round.hands]
        answer["pile"] = names(round.pile)
        answer["face_down"] = sum(card in round.hidden for card in round.pile)
    last_play = round.last_play
    answer["last_play"] = last_play and last_play.to_json()
    if match := match_after(round):
        answer["match"] = {"score": list(match.scores), "winner": match.winner}
    return answer | {"assumed": list(round.assumed)}


class Operation(NamedTuple):
    """What a batch asks of each line. It is sent to other machines, so `answer` must pickle."""

    name: str
    keys: tuple[str, ...]
    answer: Callable[[Request, StopFlag | None], dict[str, Any]]
    quick: bool  # whether lines may be answered several at a time


def _hint_answer(request: Request, stop: StopFlag | None) -> dict[str, Any]:
    return hint_for(view_for(request), request | {"threads": 1}, stop).to_json()


def _analyse_answer(request: Request, stop: StopFlag | None) -> dict[str, Any]:
    return analysis_for(view_for(request), request | {"threads": 1}, stop).to_json()


def _solve_answer(request: Request, stop: StopFlag | None) -> dict[str, Any]:
    return solution_json(solution_for(solve_position(request), request, stop), request)


def _score_answer(request: Request, stop: StopFlag | None) -> dict[str, Any]:
    return score_json(round_to_score(request))


HINT = Operation("hint", HINT_KEYS, _hint_answer, quick=False)
ANALYSE = Operation("analyse", ANALYSE_KEYS, _analyse_answer, quick=False)
SOLVE = Operation("solve", SOLVE_KEYS, _solve_answer, quick=True)
SCORE = Operation("score", (), _score_answer, quick=True)
