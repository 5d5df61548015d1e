"""The dialogue of `pisti play`."""

from contextlib import suppress
from random import Random

from pisti_fast import Card, InputError, Round, View
from pisti_fast._base.arguments import read_bool, read_choice, read_int
from pisti_fast._base.language import Message, _
from pisti_fast._cards.card import names
from pisti_fast._game.rules import PLAYS
from pisti_fast._records.conditions import CountAnswer
from pisti_fast._records.entries import Played
from pisti_fast._records.saved import PlayMatch
from solver._dialogues import events
from solver._dialogues.boards import as_at_a_table, as_seen, boards_along
from solver._dialogues.dialogue import Commands
from solver._dialogues.engine_match import (
    after_engine_play,
    before_user_play,
    card_typed,
    with_round,
)
from solver._dialogues.help import PLAY_HELP
from solver._dialogues.match import MatchDialogue
from solver._dialogues.saving import MatchSaver
from solver._dialogues.tutor import Tutor
from solver._drills.counting import question_on
from solver._hints.parts import facts
from solver._reviews.judge import read_judge
from solver._runtime.slices import Slices
from solver._service.requests import ANALYSE_KEYS, Request, options

REMEMBER = ("everything", "table", "questions")  # what the screen does
_MOST_OUT = 3  # of a rank that the user holds
_QUESTION_CHANCE = 0.3  # at a turn with a choice


class PlayDialogue(MatchDialogue[PlayMatch]):
    _help_rows = PLAY_HELP

    def __init__(self, match: PlayMatch, saver: MatchSaver, request: Request) -> None:
        self._remember = read_choice("remember", request.get("remember", REMEMBER[0]), REMEMBER)
        self._counts = self._remember == "everything"
        super().__init__(match, saver, options(request, *ANALYSE_KEYS), self._counts)
        self._reviews = read_bool("review", request.get("review", True))
        tutors = read_bool("tutor", request.get("tutor", False))
        self._tutor = Tutor(read_judge(**self._search)) if tutors else None
        self._announced = 0  # the last round whose heading was told
        self._is_review_due = False
        # Of a count. It waits for the play, which is to be made by the user's own count.
        self._verdict: events.Note | None = None

    def _commands(self) -> Commands:
        always: Commands = {"list": self._list, "review": self._review, "undo": self._undo}
        at_turn = self._position_commands() | {"played": self._enter}
        return super()._commands() | always | (at_turn if self._is_users_turn else {})

    def _present(self) -> Slices[None]:
        if self.match.standing.is_over and not self._announced:
            self._announce_end()
            return
        if self._announced < len(self.match.rounds):
            self._announced = len(self.match.rounds)
            self._announce_round(self._chair)
        self._task = "engine"
        while not (self._round.is_over or self._is_users_turn):
            self.match = yield from after_engine_play(self.match)
            self._tell_plays(1)
        if self._round.is_over:
            self._end_round()
            return
        self._tell(self.board())

    def board(self, at: int = -1) -> events.Board:
        """As it stands, or as it did after so many plays; but with the hand as it is now."""
        return self._whole_board(at) if self._counts else as_at_a_table(self._whole_board(at))

    def _whole_board(self, at: int) -> events.Board:
        saved = self.match.current
        past = as_seen(saved.round, saved.seat)
        boards = [*boards_along(past, self._chair, len(self.match.rounds), saved.score)]
        return boards[at]._replace(hand=tuple(sorted(saved.round.hands[saved.seat - 1])))

    def _question(self) -> events.Question:
        if asked := self._card_to_count:
            return events.count_question(question_on(asked.rank), _MOST_OUT)
        if self._is_users_turn:
            hand = names(sorted(self._round.hand))
            return events.Question("card", _("Your card"), hand, "played", self._chair.seat)
        if not self._round.is_over:  # the engine's play was cancelled
            return events.pause(_("Enter to go on"))
        text = _("Enter for the review") if self._is_review_due else _("Enter for the next round")
        if not self.match.standing.is_over:
            return events.pause(text)
        over = self._match_over()
        if self._is_review_due:
            return over._replace(text=text, options=("", *over.options), is_pause=True)
        return over

    def _enter(self, line: str) -> Slices[None]:
        hand = self._round.hand
        if self._round.is_over:
            yield from self._go_on()
        elif not self._is_users_turn:
            self._refresh()
        elif line == "?":
            self._help(line)
        elif asked := self._card_to_count:
            self._count(asked, read_int(Message("The count"), line, 0, _MOST_OUT))
        elif card := card_typed(line, hand, self._confirm) if line or hand[1:] else hand[0]:
            self._task = "tutor"
            warning = self._tutor and (yield from self._tutor.warning(self._view(), card))
            if warning:
                self._aided_view()
            if warning and not self._confirm(warning):
                self._tell(events.Note(_("Think again, or type hint."), "tip"))
                return
            self.match = with_round(self.match, self._round.play(card))
            self._tell(*filter(None, [self._verdict]))
            self._verdict = None
            self._tell_plays(1)
            self._refresh()

    @property
    def _card_to_count(self) -> Card | None:
        """Now and then, a card in hand of whose rank some have gone. It is asked about once."""
        if self._remember != "questions" or not self._is_users_turn or len(self._round.hand) < 2:
            return None
        number, view = len(self.match.rounds), self._round.view()
        if any(answer.play == view.ply + 1 for answer in self._log.of(number).answers):
            return None
        chance = Random(f"question {self.match.seed} {number} {view.ply}")
        gone = {card.rank for card in (*view.seen, *view.pile) if card}
        gone -= {card.rank for card in (view._awaited_bottom, *view.pile[-1:]) if card}
        cards = [card for card in sorted(view.hand) if card.rank in gone]
        return chance.choice(cards) if cards and chance.random() < _QUESTION_CHANCE else None

    def _count(self, card: Card, said: int) -> None:
        number, view = len(self.match.rounds), self._round.view()
        answers = (*self._log.of(number).answers, CountAnswer(view.ply + 1, card.rank, said))
        self._log.change(number, answers=answers)
        out = facts(view, card)["rank_out"]
        cards = [each for each in (*view.seen, *view.pile) if each and each.rank == card.rank]
        self._verdict = events.count_verdict(said, out, cards)

    @property
    def _round(self) -> Round:
        return self.match.current.round

    @property
    def _chair(self) -> events.Chair:
        return events.Chair(self.match.rules, self.match.current.seat)

    @property
    def _is_users_turn(self) -> bool:
        return not self._round.is_over and self._round.seat == self.match.current.seat

    def _view(self) -> View:
        return self.match.with_history(self.match.current.open_round).view()

    def _tell_plays(self, count: int) -> None:
        board, hidden = self.board(), self._round.hidden
        plays = self._whole_board(-1).plays[-count:]
        were_seen = any(card in hidden for play in plays for card in play.captured)
        first = self._round.ply - count + 1
        self._tell(events.Plays(self._chair, plays, first, hidden if were_seen else (), board))

    def _end_round(self) -> None:
        tally, standing = self._round.tally(), self.match.standing
        self._tell(events.Tallied(self._chair, tally, tally.swept))
        self._tell(events.MatchScore(standing, len(self.match.rounds), self.match.current.points))
        self._is_review_due = self._reviews
        if standing.is_over and not self._reviews:
            self._announce_end()

    def _go_on(self) -> Slices[None]:
        was_review_due, self._is_review_due = self._is_review_due, False
        if was_review_due:
            with suppress(InputError):  # a round that was taken over may have no play of the user's
                yield from self._review("")
        if self.match.standing.is_over:
            self._announce_end()
        elif not was_review_due:
            self.match = self.match.advanced()
            self._refresh()

    def _undo(self, text: str) -> None:
        for step in range(read_int(Message("undo"), text or 1, 1, 99)):
            try:
                card = self._take_back()
            except InputError:
                if not step:
                    raise
                break
            self._tell(events.TakenBack(Played(card)))
        self._announced = min(self._announced, len(self.match.rounds))
        self._is_review_due = False
        self._refresh()

    def _take_back(self) -> Card:
        """What has been seen since stays known, until its deal is over."""
        seen = {
            number: saved.round.deal_number for number, saved in enumerate(self.match.rounds, 1)
        }
        self.match, card = before_user_play(self.match)
        now, length = len(self.match.rounds), PLAYS // self.match.rules.deals
        for number in range(now, len(seen) + 1):
            first = self._round.ply + 1 if number == now else 1
            self._log.note_aid(number, range(first, length * seen[number] + 1))
        self._verdict = None
        return card

    def _list(self, _rest: str) -> None:
        if not self._counts:
            raise InputError(Message("In this match the screen does not remember the cards."))
        if self._round.played:
            self._tell_plays(len(self._round.played))
        else:
            self._tell(events.Note(_("No card has been played in this round.")))
