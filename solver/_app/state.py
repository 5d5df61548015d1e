"""What the app remembers between requests. Every play is in the store too."""

from collections.abc import Mapping
from typing import Any

from pisti_fast._records.store import Store
from solver._app.conversation import Conversation, MatchConversation
from solver._app.library import Library
from solver._app.recent import Recent
from solver._app.review.judging import Judging
from solver._dialogues.opening import checked_search
from solver._progress.report import Report
from solver._runtime.slices import Slices
from solver._service.requests import ANALYSE_KEYS
from solver._studies.report import Study


class State:
    def __init__(self, store: Store, search: Mapping[str, Any]) -> None:
        self.store, self.search = store, checked_search(dict(search), *ANALYSE_KEYS)
        self.library = Library(store)
        self.judging = Judging(self.search)
        # By name. One that the store has refused is the only copy of its latest plays.
        self.matches = Recent[str, MatchConversation](16, lambda talk: talk.is_unsaved)
        self.conversations = Recent[tuple[str, str], Conversation](32)  # by language and address
        self.files = Recent[str, Slices[bytes]](2)  # reviews that are being written, by address
        self.studies = Recent[str, Slices[Study] | Study](8)  # by their keys
        self.reporting: Slices[Report] | None = None  # the progress, while it is being made
        self.started = Recent[str, str](64)  # the match that a tap began, lest it begin another
