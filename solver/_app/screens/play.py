"""The table, in a match against the engine."""

from pisti_fast._base.language import Message, _
from solver._app.conversation import MatchConversation
from solver._app.exchange import Context, Page
from solver._app.preferences import player_name
from solver._app.scenes import record_of, scene_of
from solver._dialogues.events import Board, Plays
from solver._dialogues.play import PlayDialogue

_MOST_FRAMES = 8  # more were made while nobody was looking


def page(talk: MatchConversation) -> Page:
    dialogue, question = talk.dialogue, talk.question
    assert isinstance(dialogue, PlayDialogue)
    match, board = dialogue.match, dialogue.board()
    assert question is not None
    chairs = match.chairs or [f"level:{match.level}"] * (match.rules.players - 1)
    players = [*map(player_name, chairs)]

    def shown(board: Board) -> Context:
        return {"scene": scene_of(board, players=players), "record": record_of(board)}

    waiting = dict.fromkeys(("tally", "advice", "notice", "progress"))
    boards = [each.board for each in talk.unshown[-_MOST_FRAMES:] if each.board]
    if boards and len(boards[0].plays) == 1 and boards[0].plays[0].seat != board.chair.seat:
        boards.insert(0, dialogue.board(0))  # the table as it was dealt
    frames = [waiting | shown(each) | {"is_busy": True, "notes": ()} for each in boards]
    talk.unshown.clear()
    notes = [
        Message("The face-down cards were {cards}.", cards=each.face_down)
        for each in talk.all(Plays)
        if each.face_down
    ]
    has_played = len(match.rounds) > 1 or any(p.seat == board.chair.seat for p in board.plays)
    if not has_played and question.kind == "card" and not talk.hinted:
        notes.append(Message("Tap a card to play it."))
    context = shown(board) | {
        "is_busy": talk.task in ("engine", "tutor"),
        "notes": notes + [note.text for note in talk.notes("stopped")],
        "may_undo": has_played,
    }
    return Page("play", _("Against the engine"), context, progress=talk.progress, frames=frames)
