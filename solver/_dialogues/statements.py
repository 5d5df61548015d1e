"""What the user states of the unseen cards and of the other players, such as `holds right J`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pisti_fast import Card, CardError, InputError, Rules, View
from pisti_fast._base.language import Message, _
from pisti_fast._cards.card import Named, plainest
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.numbers import Rank
from pisti_fast._cards.shorthand import spelled_out
from pisti_fast._game.suppositions import Supposed, Suppositions, without_played, written
from pisti_fast._reading.unseen import with_unseen
from pisti_fast._reading.what_ifs import NARROWING_KEYS, WHAT_IF_KEYS, added
from pisti_fast._records.placement import may_be_same
from solver._dialogues import events
from solver._dialogues.dialogue import Commands
from solver._worlds.contradictions import claims_in
from solver._worlds.worlds import Worlds

_LIST_OF_UNSEEN = Message("your list of the unseen cards")


class Statements(NamedTuple):
    """What the user has stated, as it stands at the play `ply` of a round."""

    ply: int = 0
    supposed: Suppositions = Suppositions()
    unseen: tuple[Supposed, ...] | None = None
    dropped: tuple[Message, ...] = ()  # what was said, and has turned out not to hold

    @property
    def claims(self) -> list[Message]:
        return claims_in(self.supposed) + [_LIST_OF_UNSEEN] * (self.unseen is not None)

    def told(self, key: str, text: str, seat: int, rules: Rules) -> "Statements":
        if key == "clear":
            return Statements(self.ply)
        if not text:
            raise InputError(Message("Something must follow that command. Type help for examples."))
        if key == "unseen":
            return self._replace(unseen=tuple(filter(None, read_cards(key, spelled_out(text)))))
        if key == "others" and text == "-":
            return self._replace(supposed=self.supposed._replace(others=None))
        try:
            supposed = added(self.supposed, {key: text}, seat, rules)
        except CardError:
            cards = text if key == "out" else re.sub(r"^\w+\s*[:=]?", "", text)
            text = f"{text.removesuffix(cards)} {spelled_out(cards)}"
            supposed = added(self.supposed, {key: text}, seat, rules)
        return self._replace(supposed=supposed)

    def after(self, cards: Iterable[Named], rules: Rules, seat: int) -> "Statements":
        """Once these have been played, from `ply` on. `seat` is that of the one who knows.

        What was said of a deal's cards ends with it, as some that were out may now be our own.
        """
        stated = self
        for ply, card in enumerate(cards, self.ply):
            if rules._state.seat_at(ply) != seat:
                stated = stated._after_play(card, rules)
            stated = stated._replace(ply=ply + 1)
            if rules._state.deal_at(ply + 1) != rules._state.deal_at(ply):
                stated = stated.of_people_only(ply + 1)._replace(dropped=stated.dropped)
        return stated

    def _after_play(self, named: Named, rules: Rules) -> "Statements":
        state, before, unseen = rules._state, self.supposed, self.unseen
        mover = state.seat_at(self.ply)
        card = self._card_meant(named, mover) if isinstance(named, Rank) else named
        now = before.after(mover, card)
        overflows = sum(who == mover for who, _held in now.holds) >= state.hand_size_at(self.ply)
        holds = [
            (who, held)
            for who, held in now.holds
            if held != card and not (overflows and who == mover)
        ]
        said = before if card is None else now._replace(lacks=before.lacks)
        now = now._replace(holds=tuple(holds))
        dropped = [claim for claim in claims_in(said) if claim not in claims_in(now)]
        if unseen is not None:
            left = without_played(unseen, card)
            # The bottom card need not be listed.
            fits = len(left) < len(unseen) or self.ply in state.last_hand_plies()
            unseen = left if card is not None and fits else None
            dropped += [_LIST_OF_UNSEEN] * (unseen is None)
        return Statements(self.ply, now, unseen, (*self.dropped, *dropped))

    def _card_meant(self, named: Rank, mover: int) -> Card:
        """A rank alone contradicts nothing that one of its suits would fit."""
        holds, lacks, out = self.supposed[:3]
        wanted = [*(held for who, held in holds if who == mover), *out, *(self.unseen or ())]
        barred = [held for who, held in holds if who != mover]
        barred += [lacked for who, lacked in lacks if who == mover]
        cards = [card for card in plainest(named) if may_be_same(card, named)]
        return min(
            cards, key=lambda card: (card in barred, (mover, card) not in holds, card not in wanted)
        )

    def fitted(self, view: View) -> "Statements":
        """Without what no layout of the view fits. Of two that clash, the first stays."""
        if self._fits(view):
            return self
        kept = self.of_people_only(self.ply)
        Worlds(kept.applied(view))  # then the view itself is at fault
        for key in NARROWING_KEYS:
            for claim in getattr(self.supposed, key):
                claims: dict[str, Any] = {key: (*getattr(kept.supposed, key), claim)}
                more = kept._replace(supposed=kept.supposed._replace(**claims))
                kept = more if more._fits(view) else kept
        if (more := kept._replace(unseen=self.unseen))._fits(view):
            kept = more
        dropped = [claim for claim in self.claims if claim not in kept.claims]
        return kept._replace(dropped=(*self.dropped, *dropped))

    def _fits(self, view: View) -> bool:
        try:
            Worlds(self.applied(view))
        except InputError:
            return False
        return True

    def of_people_only(self, ply: int) -> "Statements":
        """With how the others play, and without where any card is."""
        return Statements(ply, self.supposed._replace(holds=(), lacks=(), out=()))

    def to_flags(self) -> dict[str, Any]:
        flags = self.supposed.to_position()
        for key in flags.keys() & {"holds", "lacks"}:
            flags[key] = [f"{seat}: {' '.join(cards)}" for seat, cards in flags[key].items()]
        lists = {"out": self.supposed.out, "unseen": self.unseen}
        return flags | {key: " ".join(map(written, cards)) for key, cards in lists.items() if cards}

    def applied(self, view: View) -> View:
        view = view._with(supposed=self.supposed)
        return view if self.unseen is None else with_unseen(view, self.unseen)


def dropped_notes(dropped: Sequence[Message]) -> list[events.Note]:
    claims = list(dict.fromkeys(dropped))
    note = Message("This no longer holds, and is dropped: {claims}.", claims=claims)
    return [events.Note(note.localized(), "dropped", {"claims": claims})] if dropped else []


def statement_commands(tell: Callable[[str, str], None]) -> Commands:
    return {key: partial(tell, key) for key in (*WHAT_IF_KEYS, "unseen", "clear")}


def supposed_note(supposed: Suppositions) -> events.Note:
    said = [claim.localized() for claim in claims_in(supposed)]
    said += [_("the others play as {name}").format(name=supposed.others)] * bool(supposed.others)
    said += [_("all layouts count alike")] * (not supposed.read_plays)
    text = _("Supposed: {claims}.").format(claims=", ".join(said) or _("nothing"))
    return events.Note(text, "supposed", supposed.to_position())
