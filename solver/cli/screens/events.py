"""Draw what a dialogue says."""

from rich.console import Group
from rich.text import Text

from pisti_fast._base.errors import printable
from pisti_fast._base.language import _
from pisti_fast._records.entries import Bottom, Entry, Hand, Hidden, Played, Points, Snapshot, Start
from solver._dialogues import events
from solver.cli.screens.analysis import show_analysis
from solver.cli.screens.board import (
    board_screen,
    plays_of_deal,
    plays_screen,
    show_in_turn,
    tally_screen,
)
from solver.cli.screens.cards import card_text, cards_text
from solver.cli.screens.drawing import assumptions, console, labelled, sentence, show
from solver.cli.screens.hint import hint_report
from solver.cli.screens.position import position_summary
from solver.cli.screens.review import show_review
from solver.cli.screens.solution import show_solution
from solver.cli.screens.terminal import tell
from solver.cli.screens.why import why_parts

_NOTE_STYLES = {
    "tip": "dim",
    "dropped": "yellow",
    **dict.fromkeys(("round", "person", "drill", "heading", "result", "margin"), "bold"),
}


def draw(event: events.Event) -> None:
    match event:
        case events.Note(text, "warning"):
            tell(text)
        case events.Note(_text, "assumed", data):
            show(assumptions(data["assumed"]))
        case events.Note():
            _draw_note(event)
        case events.Refusal(text=text):
            console(stderr=True).print(Text(printable(text), "yellow"))
        case events.Board():
            show(board_screen(event))
        case events.Centre(chair, turned, face_down, bottom):
            labels = _("Card turned up"), _("Face down"), _("Bottom")
            rows = zip(labels, (turned, face_down, bottom), strict=True)
            show(labelled((label, cards_text(cards, chair)) for label, cards in rows if cards))
        case events.Plays(chair, plays, first_number, face_down):
            show(plays_screen(chair, plays, first_number))
            if face_down:
                show(sentence(_("The face-down cards were {cards}."), cards=cards_text(face_down)))
        case events.Shown():
            show_in_turn(event)
        case events.TakenBack(entry):
            show(sentence(_("Taken back: {entry}"), entry=_entry_text(entry)))
        case events.Corrected(wrong, right):
            note = _("Corrected: {wrong} is now {right}.") if right else _("Removed: {wrong}")
            show(sentence(note, wrong=cards_text(wrong), right=cards_text(right)))
        case events.Tallied(chair, tally, swept, is_real):
            if not is_real:
                print()
            show(tally_screen(chair, tally, swept))
        case events.MatchScore(points=points):
            show(Text(event.text, "bold"))
            if points:
                print()
        case events.Posed(view):
            show(position_summary(view, *plays_of_deal(view)))
        case events.Hinted(view, hint, "why"):
            show(*why_parts(hint, view))
        case events.Hinted(view, hint, "answer"):
            show(Group("", hint_report(hint, view, explains=False)))
        case events.Hinted(view, hint, "turn") if len(view.hand) == 1:
            show(sentence(_("Play {card}."), "bold", card=card_text(hint.best, view)))
        case events.Hinted(view, hint, occasion):
            report = hint_report(hint, view, explains=occasion == "asked")
            show(Group("", *filter(None, [assumptions(view.assumed)]), report))
        case events.Analysed(view, analysis, is_repeat, why):
            show_analysis(analysis, view, why=why, brief=is_repeat)
        case events.Solved(position, solution, request):
            show_solution(position, solution, request)
        case events.Reviewed(judged, number, seat):
            title = _("Review of your plays in round {number}").format(number=number)
            show_review(judged, seat, title, named=True, brief=True)
            print()


def _draw_note(note: events.Note) -> None:
    style = _NOTE_STYLES.get(note.type, "")
    if note.type == "answer":
        style = "bold green" if note.data["right"] else "red"
    if note.type == "drill":
        print()
    if note.text:
        console().print(Text(note.text, style), soft_wrap=True)
    if rows := note.data.get("rows"):
        indent = "  " if note.type == "seats" else ""
        show(labelled((indent + label, text) for label, text in rows))


def _entry_text(entry: Entry | None) -> Text:
    match entry:
        case Played(card) | Bottom(card):
            return card_text(card)
        case Start(cards) | Hand(cards) | Hidden(cards):
            return cards_text(cards or [None])
        case Points(points):
            return Text(",".join(map(str, points)))
        case Snapshot():
            return Text(_("the description of the table"))
    return Text(_("the last correction"))
