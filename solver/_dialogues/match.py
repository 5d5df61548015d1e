"""What `play` and `table` share: saving, and the searches that the user may ask for."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from pisti_fast import InputError, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import Message, _
from pisti_fast._game.history import PastRound
from pisti_fast._records.saved import SavedMatch
from solver._dialogues import events
from solver._dialogues.conditions import ConditionsLog
from solver._dialogues.dialogue import Commands, Dialogue
from solver._dialogues.saving import MatchSaver
from solver._dialogues.words import split_round
from solver._endings.analyse import analysis_slices
from solver._hints.hint import hint_slices
from solver._progress.keeping import keep
from solver._reviews.judge import judged_slices, read_judge
from solver._reviews.transcripts import of_saved
from solver._runtime.slices import Slices
from solver._service.requests import ANALYSE_KEYS, options
from solver._strategies.options import read_options

M = TypeVar("M", bound=SavedMatch)


class MatchDialogue(Dialogue, Generic[M]):
    def __init__(
        self, match: M, saver: MatchSaver, search: Mapping[str, Any], screen_counts: bool = True
    ) -> None:
        super().__init__()
        self.match, self.saver = match, saver
        self.has_begun = True  # or `match` is a placeholder, until the user has given their seat
        self._search = search  # the options of hints, analyses and reviews
        self._log = ConditionsLog(match, saver.is_saved, screen_counts)
        self._latest_hint: events.Hinted | None = None

    @property
    def name(self) -> str | None:
        return self.saver.name

    @abstractmethod
    def board(self) -> events.Board:
        """The table as it stands."""

    @abstractmethod
    def _view(self) -> View:
        """What the user knows, at their turn."""

    @property
    def _earlier(self) -> tuple[PastRound, ...]:
        """The rounds with these people before this match."""
        return ()

    def _save(self) -> Iterable[events.Note]:
        self.match = self._log.applied(self.match)
        return self.saver.save(self.match) if self.has_begun else ()

    def _aided_view(self) -> View:
        """For advice, after which the play does not count towards the rating."""
        view = self._view()
        if len(view.hand) > 1:
            self._log.note_aid(len(self.match.rounds), [view.ply + 1])
        return view

    def _end(self) -> None:
        super()._end()
        self._tell(*self.saver.save_at_end(self.match))

    def _position_commands(self) -> Commands:
        return {
            "hint": self._hint,
            "why": self._why,
            "analyse": self._analyse,
            "line": lambda _rest: self._tell(events.line_note(self._view())),
        }

    def _hint(self, _rest: str, occasion: events.Occasion = "asked") -> Slices[None]:
        view, self._task = self._aided_view(), "hint"
        if occasion == "turn" and len(view.hand) == 1:  # nothing to choose, so nothing to wait for
            advice = yield from hint_slices(view, read_options(player="greedy", seed=0))
            self._tell(events.Hinted(view, advice, occasion))
            return
        advice = yield from hint_slices(view, read_options(**self._search), self._stop)
        self._latest_hint = events.Hinted(view, advice, occasion)
        self._tell(self._latest_hint)

    def _why(self, _rest: str) -> Slices[None]:
        """Of the hint that was shown for this view, if any, so that the figures agree."""
        if self._latest_hint and self._latest_hint.view == self._view():
            self._tell(self._latest_hint._replace(occasion="why"))
        else:
            yield from self._hint("", "why")

    def _analyse(self, _rest: str) -> Slices[None]:
        view, self._task = self._aided_view(), "analysis"
        search = read_options(**options(self._search, *ANALYSE_KEYS))
        self._tell(events.Analysed(view, (yield from analysis_slices(view, search))))

    def _review(self, text: str) -> Slices[None]:
        """The user's plays in the round that `text` names, or else in the last to be finished."""
        finished = len(self.match.rounds) - (self.match.current.points is None)
        if not finished:
            raise InputError(Message("No round has been finished yet."), "round_not_over")
        number = read_int("round", split_round(text)[0] or text or finished, 1, finished)
        seat = self.match.rounds[number - 1].seat
        whole = of_saved(self.match, number, self._earlier)
        if not whole or not (own := whole.narrowed(seat, None)).turns:
            message = Message("The record of round {number} has none of your plays.", number=number)
            raise InputError(message)
        self._task = "review"
        judged = yield from judged_slices(own, read_judge(**self._search))
        if self.saver.file and self.saver.is_saved:
            keep(self.saver.store, self.saver.file.name, self.match, number, judged)
        self._tell(events.Reviewed(judged, number, seat))

    def _match_over(self) -> events.Question:
        return events.Question("match_over", _("Match over"), ("quit", "undo", "review"))

    def _announce_end(self) -> None:
        if not any(isinstance(event, events.MatchScore) for event in self._events):
            self._tell(events.MatchScore(self.match.standing))
        self._tell(events.Note(_("Type review to go over it, undo to go back, or quit."), "tip"))

    def _announce_round(self, chair: events.Chair) -> None:
        number = len(self.match.rounds)
        heading = _("Round {number}. Dealer: {dealer}. First to play: {first}.").format(
            number=number, dealer=chair.person(chair.rules.players), first=chair.person(1)
        )
        self._tell(events.Note(heading, "round", {"round": number, "your_seat": chair.seat}))
