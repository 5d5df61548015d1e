"""The answer for a position. Its address is its line, with any cards played on from there."""

from pisti_fast import InputError, Round, View, read_position
from pisti_fast._base.language import N_, Message, _, current_language
from pisti_fast._game.checks import round_is_over
from solver._app.advice import advice_of, advice_of_solution, failures_of
from solver._app.conversation import Conversation
from solver._app.exchange import Context, Go, Notice, Page, Request, address, refused
from solver._app.keypad import KEYS, keys, may_pick
from solver._app.rendering import face
from solver._app.scenes import in_full, scene_of
from solver._app.state import State
from solver._dialogues.events import Analysed, Board, Chair, Solved
from solver._dialogues.explore import ExploreDialogue
from solver._dialogues.public import explore_dialogue
from solver._dialogues.table_events import is_answered_by
from solver._dialogues.words import split_command
from solver._exact.solve import Solution
from solver._hints.beliefs import seats_after
from solver._texts.reviews import Names

_MOST_STEPS = 8  # a turn round the table, and a new hand
_HOLDS, _LACKS = N_("{person} holds {card}"), N_("{person} lacks {card}")
_OTHERS = {
    "-": N_("as the engine judges them"),
    "greedy": N_("greedily"),
    "counter": N_("counting the cards"),
    "policy": N_("as the engine would"),
}


def answer(state: State, request: Request, line: str) -> Page | Go:
    steps = [*filter(None, request.query.get("then", "").split(","))][:_MOST_STEPS]
    picked = [card for card in request.query.get("picked", "").split(",") if card in KEYS][:4]
    key = current_language(), address("ask", line, then=",".join(steps))
    try:
        position = read_position(line)
        talk = state.conversations.get(key)
        if talk is None or talk.is_abandoned:
            talk = _explored(state, position, steps)
        if steps and talk.refusal:
            is_what_if = split_command(steps[-1])[0] is not None
            back = address("ask", line, then=",".join(steps[:-1]))
            return Go(back, Notice(talk.refusal.text, "suppose" if is_what_if else ""))
        if steps and (reached := _reached(talk)):
            return Go(address("ask", reached.to_line()))
        state.conversations.put(key, talk)
        if step := _step_in(request, talk, picked):
            return Go(address("ask", line, then=",".join([*steps, step])), is_step=True)
        if "pick" in request.fields:
            return Go(address("ask", line, then=",".join(steps), picked=",".join(picked)))
        notice = talk.serve(request)
    except InputError as error:
        state.conversations.drop(key)
        return Go(address("position", line), refused(error))
    context = {"notice": notice, "line": line, "steps": steps, "picked": picked}
    context |= _shown(talk, position, picked)
    return Page("ask", _("A position"), context, talk.stamp, talk.progress)


def _explored(state: State, position: Round | View, steps: list[str]) -> Conversation:
    if isinstance(position, Round) and position.is_over:
        raise round_is_over()
    solves = isinstance(position, Round) and position.rules.sides == 2
    search = {} if solves else state.search
    command = "solve" if solves else "analyse"
    talk = Conversation(explore_dialogue(position, command, language=current_language(), **search))
    lines: list[str | None] = [*steps] or [None]
    for step in lines:
        talk.send(step)
        if talk.question is None:
            raise InputError(Message("There is no such page."))
        if talk.refusal:
            break
    return talk


def _reached(talk: Conversation) -> Round | View | None:
    """The position, unless it is another's turn or a new hand is due."""
    assert isinstance(talk.dialogue, ExploreDialogue)
    if talk.question is None or talk.question.kind != "card":
        return None
    try:
        return talk.dialogue._position()
    except InputError:
        return None


def _step_in(request: Request, talk: Conversation, picked: list[str]) -> str:
    """What a tap adds to the address. A card towards a new hand is added to `picked`."""
    fields, question = request.fields, talk.question
    if "suppose" in fields:
        return " ".join(fields.get(key, "") for key in ("claim", "who", "rank"))
    if "others" in fields:
        return f"others {fields['others']}"
    if "pick" in fields and question and may_pick(fields["pick"], question.left, picked):
        picked.append(fields["pick"])
        return " ".join(picked) if is_answered_by(question, picked) else ""
    return fields.get("then", "")


def _shown(talk: Conversation, position: Round | View, picked: list[str]) -> Context:
    assert isinstance(talk.dialogue, ExploreDialogue)
    assert talk.question
    board, question = talk.dialogue.board(), talk.question
    chair = board.chair
    is_solved = isinstance(talk.dialogue._now, Round)
    hands = dict(enumerate(position.hands, 1)) if isinstance(position, Round) else {}
    names = Names(chair.rules, chair.seat, by_place=not is_solved)
    left_open = position._left_open if isinstance(position, View) else ()
    is_ours = question.kind == "card" and question.seat == chair.seat
    return _figures(talk) | {
        "scene": scene_of(board, hands=hands if is_ours else {}, names=names, left_open=left_open),
        "cards": in_full(board),
        "question": question,
        "is_ours": is_ours,
        "prompt": _prompt(board, talk),
        "keys": keys(question.left, picked),
        "notes": [note.text for note in talk.notes("margin", "dropped", "stopped")],
        "is_stopped": bool(talk.notes("stopped")),
        "what_ifs": _what_ifs(position, chair) if isinstance(position, View) and is_ours else None,
    }


def _what_ifs(view: View, chair: Chair) -> Context:
    supposed = view._setting.supposed
    claims = [
        Message(text, person=chair.called(seat), card=named)
        for text, pairs in ((_HOLDS, supposed.holds), (_LACKS, supposed.lacks))
        for seat, named in pairs
    ]
    return {
        "claims": claims + [Message("{card} has not fallen", card=named) for named in supposed.out],
        "people": {str(seat): f"{chair.person(seat)} ({seat})" for seat in seats_after(view)},
        "ranks": {key: face(key).spoken for key in KEYS[:-1]},
        "others": supposed.others or "-",
        "styles": {key: _(text) for key, text in _OTHERS.items()},
    }


def _prompt(board: Board, talk: Conversation) -> str:
    if talk.question and talk.question.kind == "card":
        return _("What does {person} play?").format(person=board.chair.person(talk.question.seat))
    return _("Tap your four cards")


def _figures(talk: Conversation) -> Context:
    for solved in talk.all(Solved):
        assert isinstance(solved.solution, Solution)
        return {"advice": advice_of_solution(solved.solution), "failures": ()}
    for view, analysis, *_how in talk.all(Analysed):
        return {"advice": advice_of(view, analysis), "failures": failures_of(view, analysis)}
    return {"advice": None, "failures": ()}
