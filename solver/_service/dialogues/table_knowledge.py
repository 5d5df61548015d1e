"""What the user has supposed at a real table, carried through plays, undos and corrections."""

from contextlib import suppress

from pisti_fast import InputError
from pisti_fast._base.language import Message
from pisti_fast._records.joining import as_named
from pisti_fast._records.saved import TableMatch
from solver._service.dialogues.knowing import Knowledge


class TableKnowledge:
    def __init__(self, match: TableMatch, known: Knowledge) -> None:
        self._said = [(len(match.rounds), known)]  # each with the number of its round
        self._dropped: tuple[Message, ...] = ()  # as far as the user has been told

    def at(self, match: TableMatch) -> Knowledge:
        """The latest that was said by this play, as far as it still holds."""
        round, following = match.current, match.current.following
        first = following.placement.first_ply
        known = Knowledge(following.ply)
        for number, said in self._said:
            if number == len(match.rounds) and first <= said.ply <= following.ply:
                known = said
        people = self._said[-1][1].supposed
        supposed = known.supposed._replace(others=people.others, read_plays=people.read_plays)
        plays = following.fallen[known.ply - first :]
        cards = [as_named(play.card, following.rank_only) for play in plays]
        known = known._replace(supposed=supposed).after(cards, round.rules, round.seat)
        if round.is_our_turn:
            with suppress(InputError):  # the record itself is at fault
                return known.fitted(following.view(round.score))
        return known

    def say(self, match: TableMatch, known: Knowledge) -> None:
        self._said.append((len(match.rounds), known._replace(dropped=())))
        self._dropped = ()

    def newly_dropped(self, match: TableMatch) -> list[Message]:
        known = self.at(match)
        if news := [claim for claim in known.dropped if claim not in self._dropped]:
            self._said.append((len(match.rounds), known))
        self._dropped = known.dropped
        return news

    def restore(self) -> None:
        """After an undo: what was dropped may hold again."""
        self._said = [(number, known) for number, known in self._said if not known.dropped]
