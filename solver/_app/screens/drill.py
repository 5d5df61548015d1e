"""Drills: new and due ones, the mistakes of a match, or one position."""

from datetime import datetime
from typing import Any

from pisti_fast import read_view
from pisti_fast._base.language import N_, _, current_language
from pisti_fast._records.names import DRILLS
from pisti_fast._records.saved_file import loaded
from solver._app.advice import advice_of
from solver._app.conversation import Conversation
from solver._app.exchange import Go, Notice, Page, Request, address
from solver._app.preferences import rules_of
from solver._app.scenes import in_full, record_of, scene_of
from solver._app.state import State
from solver._dialogues.boards import board_of
from solver._dialogues.events import Hinted, Note, Posed
from solver._dialogues.public import drill_dialogue
from solver._drills.positions import CAUSES_IN_DRILLS
from solver._drills.progress import Progress, ProgressFile, day_of
from solver._hints.causes.kinds import CAUSES
from solver._service.requests import options

_THEMES = {
    "": N_("Any"),
    "jacks": N_("Jacks"),
    "captures": N_("Taking the pile"),
    "safety": N_("Safe cards"),
    "points": N_("Cards that score"),
    "majority": N_("Most cards"),
}
_DIFFICULTIES = {"": N_("Any"), "easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}
_CRITERIA = ("theme", "difficulty", "cause")


def choice(state: State, request: Request) -> Page | Go:
    if request.fields:
        new = address("drill", "new", **options(request.fields, *_CRITERIA))
        state.conversations.drop((current_language(), new))
        return Go(new, is_step=True)
    progress = loaded(ProgressFile(state.store, DRILLS)) or Progress()
    context = {
        "due": len(progress.due(day_of(datetime.now()))),
        "done": progress,
        "themes": {key: _(name) for key, name in _THEMES.items()},
        "causes": {"": _("Any")} | {key: _(CAUSES[key]) for key in CAUSES_IN_DRILLS},
        "difficulties": {key: _(name) for key, name in _DIFFICULTIES.items()},
    }
    return Page("drills", _("Practise"), context)


def drills(state: State, request: Request, source: str, named: str) -> Page | Go:
    key = current_language(), request.address
    if "begin" in request.fields:
        state.conversations.drop(key)
        return Go(request.address, is_step=True)
    if (talk := state.conversations.get(key)) is None:
        talk = Conversation(
            drill_dialogue(*_sources(state, source, named), **_options(state, request))
        )
        talk.send(None)
        state.conversations.put(key, talk)
    notice = talk.serve(request) or (talk.refusal and Notice(talk.refusal.text))
    question, posed, title = talk.question, talk.latest(Posed), talk.latest(Note, "drill")
    answers, hinted = talk.notes("answer"), talk.all(Hinted)
    is_asked = question is not None and question.kind == "card"
    view = posed.view if posed and (is_asked or answers) else None
    board = view and board_of(view)
    context = {
        "notice": notice,
        "source": source,
        "scene": view and board and scene_of(board, left_open=view._left_open),
        "line": view.to_line() if view else "",
        "cards": board and in_full(board),
        "record": board and record_of(board),
        "is_asked": is_asked and not talk.task,
        "is_over": not talk.task and (question is None or question.kind == "end"),
        "answer": answers[0] if answers else None,
        "advice": advice_of(hinted[0].view, hinted[0].hint) if hinted else None,
        "notes": [note.text for note in talk.notes("note", "warning", "stopped")],
        "result": [note.text for note in talk.notes("result") if source != "position"],
    }
    heading = title.text if title and view else _("Practise")
    heading = _("Try it again") if source == "position" else heading
    return Page("drill", heading, context, talk.stamp, talk.progress)


def _sources(state: State, source: str, named: str) -> list[Any]:
    if source == "position":
        return [read_view(named)]
    if source == "match":
        state.library.match(named)  # which refuses any name but a match's
        return [named]
    return []


def _options(state: State, request: Request) -> dict[str, Any]:
    rules = rules_of(request.preferences).to_position() if request.path[1] == "new" else {}
    given = rules | options(request.query, *_CRITERIA) | state.search
    return given | {"store": state.store, "name": DRILLS, "language": current_language()}
