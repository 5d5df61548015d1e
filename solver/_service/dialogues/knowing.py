"""The commands by which a player says what they know, and asks why."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from pisti_fast import Card, CardError, InputError, Rules, View
from pisti_fast._base.language import N_, _
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.shorthand import spelled_out
from pisti_fast._game.suppositions import Supposed, Suppositions, without_played
from pisti_fast._reading.unseen import with_unseen
from pisti_fast._reading.what_ifs import WHAT_IF_KEYS, added
from solver._service.dialogues import events
from solver._service.requests import ANALYSE_KEYS, options
from solver._worlds.contradictions import claims_in

Commands = dict[str, Callable[[str], None]]

KNOWING_HELP = (
    (N_("holds right J, lacks all K"), N_("what someone holds or does not, for this deal")),
    (N_("out 10D J J"), N_("cards that you know have not fallen")),
    (N_("unseen CARDS"), N_("all the cards whose place you do not know")),
    (N_("others counter"), N_("how the others play: greedy, counter, policy, or - as judged")),
    (N_("read_plays no"), N_("let every layout count alike")),
    (N_("clear"), N_("drop all that you have supposed")),
)


class Knowledge(NamedTuple):
    """What was said at some play of a round, and is carried on from there."""

    ply: int = 0
    supposed: Suppositions = Suppositions()
    unseen: tuple[Supposed, ...] | None = None

    def told(self, key: str, text: str, seat: int, rules: Rules) -> "Knowledge":
        if key == "clear":
            return Knowledge(self.ply)
        if not text:
            raise InputError(_("Something must follow that command. Type help for examples."))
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

    def after(self, cards: Iterable[Card | None], rules: Rules, seat: int) -> "Knowledge":
        """Once these have been played, from `ply` on. `seat` is that of the one who knows.

        What was said of a deal's cards ends with it, as some that were out may now be our own.
        """
        known = self
        for ply, card in enumerate(cards, self.ply):
            mover, (_ply, supposed, unseen) = rules._state.seat_at(ply), known
            if mover != seat:
                supposed = supposed.after(mover, card)
                unseen = None if unseen is None or card is None else without_played(unseen, card)
            known = Knowledge(ply + 1, supposed, unseen)
            if rules._state.deal_at(ply + 1) != rules._state.deal_at(ply):
                known = known.of_people_only(ply + 1)
        return known

    def of_people_only(self, ply: int) -> "Knowledge":
        return Knowledge(ply, self.supposed._replace(holds=(), lacks=(), out=()))

    def applied(self, view: View) -> View:
        view = view._with(supposed=self.supposed)
        return view if self.unseen is None else with_unseen(view, self.unseen)


def telling_commands(tell: Callable[[str, str], None]) -> Commands:
    return {key: partial(tell, key) for key in (*WHAT_IF_KEYS, "unseen", "clear")}


def supposed_note(supposed: Suppositions) -> events.Note:
    said = [claim.localized() for claim in claims_in(supposed)]
    said += [_("the others play as {name}").format(name=supposed.others)] * bool(supposed.others)
    said += [_("all layouts count alike")] * (not supposed.read_plays)
    return events.Note(_("Supposed: {claims}.").format(claims=", ".join(said) or _("nothing")))


def questions_about(
    view: Callable[[], View], search: Mapping[str, Any], tell: Callable[[events.Event], None]
) -> Commands:
    return {
        "why": lambda _rest: tell(events.WhyDue(events.HintDue(view(), search, was_asked=True))),
        "analyse": lambda _rest: tell(
            events.AnalysisDue(view(), options(search, *ANALYSE_KEYS), True)
        ),
        "line": lambda _rest: tell(events.Note(view().to_line())),
    }
