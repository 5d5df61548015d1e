"""One reviewed round, play by play, and then its tally."""

from pisti_fast._base.errors import printable
from pisti_fast._base.language import _, card_count
from pisti_fast._game.history import PastRound
from pisti_fast._game.origins import Pile
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import side_of
from solver._app.advice import advice_of
from solver._app.exchange import Context
from solver._app.marks import marks_of
from solver._app.review.graph import Mark, graph_of
from solver._app.review.report import ERRORS, Report, ReviewedRound
from solver._app.scenes import Capture, Scene, place_of, scene_of
from solver._app.scoring import Counted, counted
from solver._dialogues.boards import as_seen, board_after, boards_along, held_at
from solver._dialogues.events import Board, Chair
from solver._reviews.grades import GRADES
from solver._reviews.judge import Verdict
from solver._reviews.kinds import KINDS
from solver._texts.figures import for_people, signed
from solver._texts.reviews import outcome_rows

END = "end"


class Replay:
    """Unless it `reveals`, it names no card that the user's seat did not see."""

    def __init__(self, report: Report, round: ReviewedRound, *, reveals: bool) -> None:
        self._report, self._round, self._reveals = report, round, reveals
        listed, transcript = round.listed, round.judged.transcript
        whole = self._whole = transcript.whole
        past = self._past = as_seen(whole, listed.you) if whole else transcript.record
        self._chair = Chair(transcript.rules, listed.you, transcript.rank_only)
        self._verdicts = {each.play.number: each for each in round.judged.verdicts}
        self._boards = self._boards_of(past) if past else {}
        self._open_boards = None
        if past and whole and reveals and whole.hidden:
            self._open_boards = self._boards_of(past._replace(hidden=whole.hidden))
        # Of the time before the table was described afresh, only the user's own plays are known.
        self._earlier = self._verdicts.keys() - self._boards.keys()
        for play, view, _advice in map(self._verdicts.__getitem__, self._earlier):
            self._boards[play.number] = board_after(view, [play.card])
        self.steps = [*map(str, sorted(self._boards)), END]
        marks = [Mark(number, fault.grade, fault.link) for number, fault in round.faults.items()]
        self._graph = graph_of(round.values, marks, PLAYS, PLAYS // transcript.rules.deals)

    def page(self, step: str) -> Context:
        round, number = self._round, max(self._boards) if step == END else int(step)
        board = self._boards[number]
        scene, opened = self._scene(board, step), None
        if self._whole and self._open_boards:
            shown = self._open_boards[number]
            if None in shown.pile:
                hidden = self._whole.hidden
                shown = shown._replace(pile=(*hidden, *shown.pile[len(hidden) :]))
            opened = self._scene(shown, step)
        caption = _("Estimated value at each choice ({team})")
        if round.judged.values:
            caption = _("Exact value after each play ({team})")
        first_capture = next((play.captured for play in board.plays if play.captured), ())
        is_from_start = len(board.plays) == number
        context = {
            "title": printable(round.listed.place.localized()),
            "overview": self._report.link,
            "scene": scene,
            "opened": None if opened == scene else opened,
            "is_withheld": step != END and is_from_start and None in first_capture[:3],
            "graph": self._graph,
            "caption": caption.format(team=round.names.sides[0]),
            "number": number,
            "numbers": self.steps[:-1],
            "any_play": round.link("{}"),
            "faults": list(round.faults.values()),
            "assumed": round.judged.assumed,
            "ending": self._ending() if step == END else None,
            "play": None if step == END else self._play(board, self._verdicts.get(number)),
        }
        return context | self._links(step, number + (step == END))

    def _boards_of(self, past: PastRound) -> dict[int, Board]:
        listed = self._round.listed
        score = listed.match.rounds[listed.number - 1].score if listed.match else ()
        boards = boards_along(past, self._chair, listed.number, score)
        return {each.ply: each for each in boards if each.plays}

    def _scene(self, board: Board, step: str) -> Scene:
        """The hands are as they were just before the play, and the table as it left it."""
        names = self._round.names
        if step == END:
            return self._swept(board, scene_of(board._replace(plays=()), names=names))
        before, hands = board._replace(ply=board.ply - 1), dict[int, Pile]()
        for seat, size in enumerate(before.held, 1):
            known = sorted(filter(None, self._held(seat, board.ply)))
            hands[seat] = (*known, *[None] * (size - len(known)))
        scene = scene_of(board, hands=hands, names=names)
        seats = [
            seat._replace(is_turn=moves, held=len(seat.cards) - moves)
            for seat in scene.seats
            for moves in [seat.place == scene.mover]
        ]
        return scene._replace(seats=seats, hand=seats[0].cards)

    def _held(self, seat: int, number: int) -> Pile:
        """Just before that play, as far as the record tells."""
        is_followed = number not in self._earlier
        later = held_at(self._past, number - 1, seat) if self._past and is_followed else ()
        verdict = self._verdicts.get(number)
        if verdict and verdict.play.seat == seat and len(later) < len(verdict.view.hand):
            return verdict.view.hand
        return later

    def _swept(self, board: Board, scene: Scene) -> Scene:
        transcript, names = self._round.judged.transcript, self._round.names
        us, capture = side_of(names.rules, names.you), None
        sides = [side._replace(cards=None) for side in scene.sides]
        if transcript.points:
            points = us.ours_first(transcript.points)
            sides = [side._replace(points=n) for side, n in zip(sides, points, strict=True)]
        taker = next((play.seat for play in reversed(board.plays) if play.captured), None)
        if taker and board.pile and board.ply == PLAYS:
            text = f"{names.seat(taker)}: {card_count(len(board.pile))}"
            capture = Capture(place_of(board, taker), text, self._chair.is_ours(taker))
        return scene._replace(step=board.ply + 1, sides=sides, capture=capture, hand=())

    def _play(self, board: Board, verdict: Verdict | None) -> Context:
        names, last = self._round.names, board.plays[-1]
        is_own = last.seat == names.you
        shown: Context = {
            "heading": _("Play {number}, {who}").format(
                number=board.ply, who=names.seat(last.seat)
            ),
            "card": board.chair.written(last.card),
            "is_own": is_own,
            **dict.fromkeys(("grade", "said", "loss", "reason", "lesson", "line", "advice"), ""),
            "marks": verdict and marks_of(verdict.view, verdict.play.causes, names.you),
        }
        if verdict is None:
            return shown
        play, view, hint = verdict
        shown |= {
            "grade": play.grade,
            "said": _("forced") if play.forced else _(GRADES[play.grade]),
        }
        if hint is None:
            return shown
        advice = advice_of(view, hint, names, why=False)
        shown |= {"advice": advice, "reason": f"{advice.lead} {advice.reason}"}
        shown["played"] = Chair(view.rules, view.seat, view.rank_only).written(play.card)
        if play.kind:
            kind, lesson = KINDS[play.kind]
            better = _("{card} is better.").format(card=view.label(play.best))
            shown["reason"] = f"{better} {for_people(play.reason or '')}"
            shown["loss"] = play._loss.in_words().localized()
            shown["lesson"] = f"{_(kind)}. {_(lesson)}" if lesson else ""
        if is_own or self._reveals:  # another's line may name the face-down cards
            shown["line"] = view._in_order().to_line()
        return shown

    def _ending(self) -> Context:
        names, judged = self._round.names, self._round.judged
        points = side_of(names.rules, names.you).ours_first(judged.transcript.points or ())
        tally = Counted(names.sides, (), points)
        if self._whole:
            items = counted(self._chair, self._whole.tally(), names.sides)
            tally = items if items.points == points else tally
        rows = outcome_rows(judged.review, names) if judged.review else []
        return {
            "tally": tally,
            "outcome": [(label, signed(n, digits), note) for label, n, digits, note in rows],
            "team": names.sides[0],
        }

    def _links(self, step: str, number: int) -> Context:
        """Steps and mistakes run on into the rounds on either side."""
        round, rounds, at = self._round, self._report.rounds, self.steps.index(step)
        here = rounds.index(round)
        before = rounds[here - 1].link(END) if here else ""
        after = rounds[here + 1].first_link if rounds[here + 1 :] else ""
        errors = [
            ((index, play), fault.link)
            for index, each in enumerate(rounds)
            for play, fault in each.faults.items()
            if fault.grade in ERRORS
        ]
        earlier = [link for place, link in errors if place < (here, number)]
        later = [link for place, link in errors if place > (here, number)]
        return {
            "previous": round.link(self.steps[at - 1]) if at else before,
            "next": after if step == END else round.link(self.steps[at + 1]),
            "previous_error": earlier[-1] if earlier else "",
            "next_error": later[0] if later else "",
        }
