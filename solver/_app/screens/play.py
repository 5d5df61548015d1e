"""The table, in a match against the engine."""

from pisti_fast._base.language import Message, _
from solver._app.conversation import MatchConversation
from solver._app.exchange import Page
from solver._app.preferences import player_name
from solver._app.scenes import scene_of
from solver._dialogues.events import Plays

_MOST_FRAMES = 8  # more were made while nobody was looking


def page(talk: MatchConversation) -> Page:
    match, question, board = talk.dialogue.match, talk.question, talk.dialogue.board()
    assert question is not None
    chairs = match.chairs or [f"level:{match.level}"] * (match.rules.players - 1)
    players = [*map(player_name, chairs)]
    waiting = dict.fromkeys(("tally", "advice", "notice", "progress"))
    frames = [
        waiting | {"scene": scene_of(each.board, players=players), "is_busy": True, "notes": ()}
        for each in talk.unshown[-_MOST_FRAMES:]
        if each.board
    ]
    talk.unshown.clear()
    notes = [
        Message("The face-down cards were {cards}.", cards=each.face_down)
        for each in talk.all(Plays)
        if each.face_down
    ]
    has_played = len(match.rounds) > 1 or any(p.seat == board.chair.seat for p in board.plays)
    context = {
        "scene": scene_of(board, players=players),
        "is_busy": talk.task in ("engine", "tutor"),
        "notes": notes + [note.text for note in talk.notes("stopped")],
        "may_undo": has_played,
    }
    return Page("play", _("Against the engine"), context, progress=talk.progress, frames=frames)
