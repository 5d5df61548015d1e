"""What the user has supposed at a real table, carried through plays, undos and corrections."""

from contextlib import suppress

from pisti_fast import InputError
from pisti_fast._base.language import Message
from pisti_fast._records.joining import as_named
from pisti_fast._records.saved import TableMatch
from solver._dialogues.statements import Statements


class TableStatements:
    def __init__(self, match: TableMatch, stated: Statements) -> None:
        self._said = [(len(match.rounds), stated)]  # each with the number of its round
        self._dropped: tuple[Message, ...] = ()  # as far as the user has been told

    def at(self, match: TableMatch) -> Statements:
        """The latest that was said by this play, as far as it still holds."""
        round, table = match.current, match.current.table
        first = table.placement.first_ply
        stated = Statements(table.ply)
        for number, said in self._said:
            if number == len(match.rounds) and first <= said.ply <= table.ply:
                stated = said
        people = self._said[-1][1].supposed
        supposed = stated.supposed._replace(others=people.others, read_plays=people.read_plays)
        plays = table.plays[stated.ply - first :]
        cards = [as_named(play.card, table.rank_only) for play in plays]
        stated = stated._replace(supposed=supposed).after(cards, round.rules, round.seat)
        if round.is_our_turn:
            with suppress(InputError):  # the record itself is at fault
                return stated.fitted(table.view(round.score))
        return stated

    def say(self, match: TableMatch, stated: Statements) -> None:
        self._said.append((len(match.rounds), stated._replace(dropped=())))
        self._dropped = ()

    def newly_dropped(self, match: TableMatch) -> list[Message]:
        stated = self.at(match)
        if news := [claim for claim in stated.dropped if claim not in self._dropped]:
            self._said.append((len(match.rounds), stated))
        self._dropped = stated.dropped
        return news

    def restore(self) -> None:
        """After an undo: what was dropped may hold again."""
        self._said = [(number, stated) for number, stated in self._said if not stated.dropped]
