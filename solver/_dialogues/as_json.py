"""Events and questions as JSON; docs/dialogues.md lists the fields."""

from typing import Any

from pisti_fast import Round, View
from pisti_fast._cards.card import names
from pisti_fast._records.format import entry_keys, written
from pisti_fast._records.table_state import SeenPlay, points_of
from solver._dialogues import events
from solver._hints.advice import Hint
from solver._hints.clues import clues
from solver._service.requests import solution_json, without

Json = dict[str, Any]


def question_json(question: events.Question) -> Json:
    about = {
        key: getattr(question, key) for key in ("key", "seat", "left", "wanted", "needs", "default")
    }
    asked = {"kind": question.kind, "text": question.text, "options": question.options}
    return asked | {key: value for key, value in about.items() if value}


def event_json(event: events.Event) -> Json:
    kind, fields = _type_and_fields(event)
    return {"type": kind} | fields


def _type_and_fields(event: events.Event) -> tuple[str, Json]:
    match event:
        case events.Note(text, kind, data):
            return kind, {**data, **({"text": text} if text else {})}
        case events.Refusal():
            return "refusal", event._asdict()
        case events.Board(chair, number, _ply, score, captured, points, pile, hand, seen, bottom):
            place: Json = {"round": number, "deal": event.deal, "your_seat": chair.seat}
            place |= {"turn": event.turn, "held": event.held}
            figures = {
                "score": score,
                "captured": captured,
                "points": points if event.counts else None,
            }
            cards = _lists(chair, pile=pile, hand=hand, seen=seen)
            return "board", place | figures | cards | {"bottom": bottom and chair.written(bottom)}
        case events.Centre(chair, turned, face_down, bottom):
            return "centre", _lists(chair, start=turned, hidden=face_down, bottom=bottom)
        case events.Plays(chair, plays, first, face_down):
            listed = [_play(chair, number, play) for number, play in enumerate(plays, first)]
            return "plays", {"plays": listed, "hidden": names(face_down)}
        case events.Shown(start, boards, seconds):
            listed = [_play(board.chair, board.ply, board.plays[-1]) for board in boards[1:]]
            return "shown", {"start": names(start), "plays": listed, "seconds": seconds}
        case events.TakenBack(entry):
            return "taken_back", {"entry": entry and entry_keys(entry)}
        case events.Corrected(wrong, right):
            return "corrected", {"wrong": [*map(written, wrong)], "right": [*map(written, right)]}
        case events.Tallied(chair, tally, swept):
            return "tally", tally.to_json() | _lists(chair, swept=swept) | {"your_seat": chair.seat}
        case events.MatchScore(match, number, points):
            standing = {"score": match.scores, "winner": match.winner, "text": event.text}
            return "score", {"round": number or None, "points": points} | standing
        case events.Posed(view):
            return "position", {"position": _position(view), "pile": names(view.pile)}
        case events.Hinted(view, hint, "why"):
            return "why", hint.to_json() | _clues(view, hint)
        case events.Hinted(_view, hint):
            return "hint", hint.to_json()
        case events.Analysed(view, analysis, _is_repeat, why):
            reasons = _clues(view, analysis) if why else {}
            return "analysis", analysis.to_json() | reasons | {"position": _position(view)}
        case events.Solved(position, solution, request):
            return "solution", solution_json(solution, request) | {"position": _position(position)}
        case events.Reviewed(judged, number, seat):
            return "review", {"round": number, "your_seat": seat} | judged.to_json()
    raise AssertionError(event)


def _lists(chair: events.Chair, **lists: Any) -> Json:
    return {key: [*map(chair.written, cards)] for key, cards in lists.items()}


def _play(chair: events.Chair, number: int, play: SeenPlay) -> Json:
    won = {"pisti": play.pisti, "points": points_of(play.captured) + play.pisti}
    played = {"number": number, "seat": play.seat, "card": chair.written(play.card)}
    return played | _lists(chair, captured=play.captured) | won


def _position(position: Round | View) -> Json:
    return without(position.to_position(), ("history",))


def _clues(view: View, hint: Hint) -> Json:
    return {"clues": [clue.text for clue in clues(view, hint)]}
