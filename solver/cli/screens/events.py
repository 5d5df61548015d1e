"""Draw what a dialogue says."""

from rich.console import Group
from rich.text import Text

from pisti_fast import View
from pisti_fast._base.errors import printable
from pisti_fast._base.language import _
from pisti_fast._game.sides import for_each_side
from pisti_fast._records.entries import Bottom, Entry, Hand, Hidden, Played, Points, Snapshot, Start
from solver._hints.advice import Hint
from solver._hints.hint import hint
from solver._reviews.judge import judged, read_judge
from solver._service.dialogues import events
from solver._service.requests import analysis_for, solution_for, wants_value_only
from solver.cli.screens.analysis import show_analysis
from solver.cli.screens.board import (
    board_screen,
    chair_cards,
    match_result,
    named_text,
    plays_of_deal,
    plays_screen,
    tally_screen,
)
from solver.cli.screens.hint import hint_report
from solver.cli.screens.position import position_summary
from solver.cli.screens.progress import progress
from solver.cli.screens.review import show_review
from solver.cli.screens.solution import show_solution
from solver.cli.screens.terminal import assumptions, card_text, console, labelled, sentence, show
from solver.cli.screens.why import why_parts

_latest_hint: dict[View, Hint] = {}


def draw(event: events.Event) -> None:
    match event:
        case events.Note(text, style):
            console().print(Text(text, style), soft_wrap=True)
        case events.Refusal(text):
            console(stderr=True).print(Text(printable(text), "yellow"))
        case events.Choices(rows):
            show(labelled(rows))
        case events.Assumed(sentences):
            show(assumptions(sentences))
        case events.Board():
            show(board_screen(event))
        case events.Centre(chair, turned, face_down, bottom):
            named = (
                (_("Card turned up"), turned),
                (_("Face down"), face_down),
                (_("Bottom"), bottom),
            )
            show(labelled((name, chair_cards(chair, cards)) for name, cards in named if cards))
        case events.Plays(chair, plays, first_number, face_down):
            show(plays_screen(chair, plays, first_number))
            if face_down:
                show(sentence(_("The face-down cards were {cards}."), cards=named_text(face_down)))
        case events.TakenBack(entry):
            show(sentence(_("Taken back: {entry}"), entry=_entry_text(entry)))
        case events.Corrected(wrong, right):
            note = _("Corrected: {wrong} is now {right}.") if right else _("Removed: {wrong}")
            show(sentence(note, wrong=named_text(wrong), right=named_text(right)))
        case events.Tallied(chair, tally, swept):
            show(tally_screen(chair, tally, swept))
        case events.MatchScore(standing, number, points) if points:
            won = for_each_side(points).localized()
            result = _("Round {number}: {points}.").format(number=number, points=won)
            show(Text(f"{result} {match_result(standing)}", "bold"))
            print()
        case events.MatchScore(standing):
            show(Text(match_result(standing), "bold"))
        case events.HintDue(view, _options, False) if len(view.hand) == 1:  # nothing to wait for
            show(sentence(_("Play {card}."), "bold", card=card_text(view.hand[0], view)))
        case events.HintDue(view, options, was_asked):
            report = hint_report(_answer(event), view, legend=was_asked)
            show(Group("", *filter(None, [assumptions(view.assumed)]), report))
        case events.WhyDue(due):
            show(*why_parts(_answer(due, again=False), due.view))
        case events.AnalysisDue(view, request, is_first, why):
            show_analysis(analysis_for(view, request), view, why=why, brief=not is_first)
        case events.SolutionDue(position, request):
            solution = solution_for(position, request)
            show_solution(position, solution, value_only=wants_value_only(request))
        case events.Posed(view):
            show(position_summary(view, *plays_of_deal(view)))
        case events.Answered(view, advice, why):
            show(*(why_parts(advice, view) if why else [hint_report(advice, view, legend=False)]))
        case events.ReviewDue(transcript, number, seat, options):
            with progress(_("Review"), 1) as bar:
                found = judged(transcript, read_judge(**options), progress=bar.within(0))
            title = _("Review of your plays in round {number}").format(number=number)
            show_review(found, seat, title, named=True, brief=True)
            print()


def _answer(due: events.HintDue, *, again: bool = True) -> Hint:
    """Unless `again`, the hint that was last shown for this view, so that the figures agree."""
    if again or due.view not in _latest_hint:
        _latest_hint.clear()
        _latest_hint[due.view] = hint(due.view, **due.options)
    return _latest_hint[due.view]


def _entry_text(entry: Entry | None) -> Text:
    match entry:
        case Played(card) | Bottom(card):
            return named_text([card])
        case Start(cards) | Hand(cards) | Hidden(cards):
            return named_text(cards or [None])
        case Points(points):
            return Text(",".join(map(str, points)))
        case Snapshot():
            return Text(_("the description of the table"))
    return Text(_("the last correction"))
