"""The dialogue of `pisti play`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from pisti_fast import InputError, Round, View
from pisti_fast._i18n import N_, _
from solver import review
from solver.cli._match.board import (
    Board,
    Chair,
    board_screen,
    match_result,
    plays_screen,
    round_heading,
    round_result,
    show_hint,
    tally_screen,
)
from solver.cli._match.dialogue import CancelledError, Dialogue, answer
from solver.cli._match.prompt import Prompt
from solver.cli._match.saving import Saver
from solver.cli._progress import progress
from solver.cli._screen import card_text, sentence, show
from solver.cli._show_review import show_review
from solver.table._format import read_known
from solver.table._match import PlayMatch
from solver.table._playing import after_engine_play, after_user_play, before_user_play, plays_seen


class PlayDialogue(Dialogue[PlayMatch]):
    HELP = (
        (N_("7H, 7 of hearts, 7"), N_("play that card; Enter plays your last one")),
        (N_("hint"), N_("what the engine would play in your place")),
        (N_("undo"), N_("take back your last card")),
        (N_("show, list"), N_("the table again; every card of this round")),
        (N_("quit"), N_("leave; the match is saved after every card")),
    )

    def __init__(
        self,
        match: PlayMatch,
        saver: Saver,
        prompt: Prompt,
        search: Mapping[str, Any],
        *,
        reviews: bool,
    ) -> None:
        super().__init__(match, saver, prompt)
        self._search = search
        self._reviews = reviews
        self._announced = 0  # the last round whose heading was shown

    def commands(self) -> dict[str, Callable[[str], None]]:
        own = {"played": self.enter, "hint": self._hint, "undo": self._undo, "list": self._list}
        return super().commands() | own

    def present(self) -> None:
        if self.match.standing.is_over and not self._announced:
            show(match_result(self.match.standing))
            self.is_done = True
            return
        if self._announced < len(self.match.rounds):
            self._announced = len(self.match.rounds)
            show(round_heading(self._chair, self._announced))
        while not self._round.is_over and self._round.seat != self._chair.seat:
            self._play(after_engine_play(self.match))
        if self._round.is_over:
            self._end_round()
        else:
            show(board_screen(self._chair, self._board(self._view())))

    def label(self) -> str:
        return _("Your card")

    def enter(self, line: str) -> None:
        if line == "?":
            self._help(line)
            return
        hand = self._round.hand
        cards = read_known(None, line) if line or len(hand) > 1 else hand
        if len(cards) > 1:
            raise InputError(_("Play one card at a time."))
        if cards:
            self._play(after_user_play(self.match, cards[0], self.confirm))
            self.refresh()

    @property
    def _round(self) -> Round:
        return self.match.current.round

    @property
    def _chair(self) -> Chair:
        return Chair(self.match.rules, self.match.current.seat)

    def _view(self) -> View:
        return self.match.current.open_round.view()

    def _board(self, view: View) -> Board:
        number, score = len(self.match.rounds), self.match.current.score
        return Board(
            number,
            view.deal_number,
            score,
            view.captured,
            view.points,
            view.pile,
            tuple(sorted(view.hand)),
            view.seen,
            view.bottom,
        )

    def _play(self, match: PlayMatch) -> None:
        self.commit(match)
        self._show_plays(self._round.ply - 1)

    def _show_plays(self, since: int) -> None:
        plays = plays_seen(self.match.current)[since:]
        show(plays_screen(self._chair, plays, since + 1))
        hidden = self._round.hidden
        if any(card in hidden for play in plays for card in play.captured):
            show(sentence(_("The face-down cards were {cards}."), cards=self._chair.cards(hidden)))

    def _end_round(self) -> None:
        saved, standing = self.match.current, self.match.standing
        tally = self._round.tally()
        print()
        show(tally_screen(self._chair, tally, tally.swept))
        show(round_result(len(self.match.rounds), saved.ours_first(tally.points), standing))
        if self._reviews:
            self._pause(_("Enter for the review"))
            self._review()
        if standing.is_over:
            self.is_done = True
            return
        self._pause(_("Enter for the next round"))
        self.commit(self.match.advanced())
        self.refresh()

    def _pause(self, label: str) -> None:
        """Keep the screen from scrolling away unread; a pipe is not asked."""
        print()
        if self.prompt.interactive:
            with suppress(CancelledError):
                answer(self.prompt, label)

    def _review(self) -> None:
        saved = self.match.current
        with progress(_("Review"), 100) as bar:
            judged = review(
                saved.open_round,
                seat=saved.seat,
                progress=lambda done, total: bar.update(100 * done // total),
                **self._search,
            )
        title = _("Review of your plays, in seat {seat}").format(seat=saved.seat)
        show_review(judged, us=saved.seat, title=title, brief=True)

    def _hint(self, _rest: str) -> None:
        show_hint(self._view(), self._search, legend=True)

    def _undo(self, _rest: str) -> None:
        match, card = before_user_play(self.match)
        self.commit(match)
        show(sentence(_("Taken back: {entry}"), entry=card_text(card)))
        self.refresh()

    def _list(self, _rest: str) -> None:
        if self._round.played:
            self._show_plays(0)
        else:
            print(_("No card has been played in this round."))
