"""The question whether to go on with the last match."""

from contextlib import suppress

from pisti_fast import InputError
from pisti_fast._base.language import Message
from pisti_fast._game.sides import against
from pisti_fast._records.saved import SavedMatch
from pisti_fast._records.store import Store
from solver._dialogues.dialogue import Dialogue, yes_no
from solver._dialogues.events import Question, refusal
from solver._dialogues.saving import MatchSaver
from solver._dialogues.words import split_command, yes_or_no


class ResumeOffer(Dialogue):
    """It ends at once unless the last match of `command` is unfinished."""

    def __init__(self, command: str, store: Store) -> None:
        super().__init__()
        self._match: SavedMatch | None = None
        with suppress(InputError):  # a damaged old match must not stand in the way of a new one
            self._match = MatchSaver(command, store, None).open(resume=True)
        self._is_done = self._match is None or self._match.standing.is_over
        self.resumes = False if self._is_done else None  # None if the user left without an answer

    def _question(self) -> Question:
        assert self._match is not None
        message = Message(
            "The last match stopped in round {number}, at {score}. Go on with it?",
            number=len(self._match.rounds),
            score=against(self._match.standing.scores),
        )
        return yes_no(message)

    def _act(self, line: str) -> None:
        try:
            if split_command(line)[0] not in ("quit", "undo"):
                self.resumes = yes_or_no(line)
            self._end()
        except InputError as error:
            self._tell(refusal(error))
