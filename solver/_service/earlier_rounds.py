"""The key `history` beside a saved match, whose own rounds count already."""

from collections.abc import Mapping
from typing import Any

from pisti_fast._base.language import Message
from pisti_fast._game.history import PastRound
from pisti_fast._reading.forms import past_rounds
from pisti_fast._reading.history import besides, counted_once
from pisti_fast._records.saved import SavedMatch


def history_before(
    match: SavedMatch, request: Mapping[str, Any]
) -> tuple[tuple[PastRound, ...], tuple[Message, ...]]:
    """The rounds that the match lacks, and what to say of those left out."""
    given = request.get("history", ())
    own = (round.as_past for round in match.rounds if round.as_past)
    earlier = besides(past_rounds(given, match.rules), own)
    return earlier, counted_once(given, earlier)
