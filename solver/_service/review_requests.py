"""Reviews as flags, files or a batch's lines ask for them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from pisti_fast import InputError, PositionError, read_round
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _
from pisti_fast._game.history import History, PastRound
from pisti_fast._game.rules import Rules
from pisti_fast._reading.forms import past_rounds, read_with_gaps, with_history
from pisti_fast._reading.history import besides, counted_once
from pisti_fast._reading.past_round import past_round
from pisti_fast._records.saved import SavedMatch
from solver._reviews.judge import Judge, judged, read_judge, with_plays
from solver._reviews.transcripts import Transcript, of_round, of_saved, with_gaps
from solver._runtime.stop import StopFlag
from solver._service.earlier_rounds import history_before
from solver._service.requests import HINT_KEYS, Operation, Request, options, without

FOCUS_KEYS = ("seat", "deal")  # to other commands, these say whose turn it is


class ListedRound(NamedTuple):
    """A round that is to be reviewed. Its views are made only when its turn comes."""

    file: str  # empty unless there are several
    number: int  # in that file
    you: int  # the seat of the one whose review it is
    match: SavedMatch | None  # if it is of a match of theirs, so that the seats have names
    transcript: Callable[[], Transcript | Message]  # or why there is none
    name: str = ""  # its id
    judge: Judge | None = None  # if its own keys name one
    is_seated: bool = True  # False if nobody said which seat is `you`
    source: int = 0  # which of the files it is from

    @property
    def is_saved(self) -> bool:
        return self.match is not None

    @property
    def place(self) -> Message:
        place = Message("Round {number}", number=self.number)
        if self.name:
            place = Message("{first} ({second})", first=place, second=printable(self.name))
        return (
            Message("{file}, {round}", file=printable(self.file), round=place)
            if self.file
            else place
        )

    @property
    def title(self) -> str:
        if not self.is_saved:
            return self.place.localized()
        return _("{round}, in which you had seat {seat}").format(
            round=self.place.localized(), seat=self.you
        )


def judge_for(request: Request) -> Judge:
    return read_judge(**options(request, *HINT_KEYS))


def transcript_for(request: Request) -> Transcript:
    return with_plays(_every_turn(request), request.get("seat"), request.get("deal"))


def _every_turn(request: Request) -> Transcript:
    keys = without(request, (*FOCUS_KEYS, *HINT_KEYS, "history"))
    seat, history = request.get("seat"), request.get("history")
    if seat is not None:
        seat = read_int("seat", seat, 1, Rules.from_position(keys).players)

    def others(own: PastRound) -> History:
        """A round is not judged by what it taught itself."""
        return History(besides(past_rounds(history or (), own.rules), [own]), own.seat)

    try:
        whole = read_round(keys)
    except InputError as error:
        if (error.code, error.field) != ("unseen_card", "played") or "start" not in keys:
            raise
        if seat is None:
            message = Message("played has gaps, so only your own plays can be judged. Give seat.")
            raise PositionError(message, error.code, error.field) from None
        past, setting = read_with_gaps(keys | {"seat": seat})
        earlier = others(past)
        transcript = with_gaps(past, setting._replace(history=earlier))
    else:
        earlier = others(past_round(whole, seat or 1))
        transcript = of_round(with_history(whole, earlier.rounds, seat))
    return transcript.assuming(*counted_once(history, earlier.rounds))


def listed_round(request: Request, file: str = "", number: int = 1) -> ListedRound:
    def transcript() -> Transcript | Message:
        if not (found := _every_turn(request)).turns and not found.whole:
            return _has_gaps(number)
        return with_plays(found, request.get("seat"), request.get("deal"))

    transcript()  # so a faulty round is refused now
    you = read_int("seat", request.get("seat", 1), 1, Rules.from_position(request).players)
    judge = judge_for(request) if options(request, *HINT_KEYS) else None
    name = str(request.get("id", ""))[:80]
    return ListedRound(file, number, you, None, transcript, name, judge, "seat" in request)


def listed_match(
    match: SavedMatch, request: Mapping[str, Any], file: str = ""
) -> Iterator[ListedRound]:
    """`request` may have `history`, and narrow it by `round`, `deal`, and `seat` or `mine`."""
    earlier, assumed = history_before(match, request)

    def transcript(number: int, you: int) -> Transcript | Message:
        if (found := of_saved(match, number, earlier)) is None:
            return Message("Round {number} is not finished.", number=number)
        seat = you if request.get("mine") else request.get("seat")
        if (narrowed := found.narrowed(seat, request.get("deal"))).turns:
            return narrowed.assuming(*assumed)
        if found.whole:
            return Message("Round {number} has no such plays.", number=number)
        return _has_gaps(number)

    numbers = range(1, len(match.rounds) + 1)
    for number in (
        [read_int("round", request["round"], 1, len(numbers))] if "round" in request else numbers
    ):
        you = match.rounds[number - 1].seat
        yield ListedRound(file, number, you, match, partial(transcript, number, you))


def with_transcripts(
    listed: Sequence[ListedRound], left_out: list[Message]
) -> Iterator[tuple[int, ListedRound, Transcript]]:
    """The rounds that can be reviewed, each with its index. `left_out` is told why not others."""
    is_any = False
    for index, each in enumerate(listed):
        if isinstance(found := each.transcript(), Message):
            named = Message("{file}: {problem}", file=printable(each.file), problem=found)
            left_out.append(named if each.file else found)
        else:
            is_any = True
            yield index, each, found
    if not is_any:
        raise nothing_to_review(left_out[0] if left_out else Message("The file has no such round."))


def _has_gaps(number: int) -> Message:
    return Message("The record of round {number} has gaps.", number=number)


def nothing_to_review(reason: Message) -> InputError:
    message = Message("There is no round to review. {reason}", reason=reason)
    return InputError(message, "round_not_over", "round")


def _answer(request: Request, stop: StopFlag | None) -> dict[str, Any]:
    return judged(transcript_for(request), judge_for(request | {"threads": 1}), stop).to_json()


REVIEW = Operation("review", HINT_KEYS, _answer, quick=False)
