"""A match in progress, of either kind: opening it, its taps, and its menu."""

from typing import Any

from pisti_fast import InputError
from pisti_fast._base.language import Message, _, current_language
from pisti_fast._records.saved import PlayMatch
from solver._app.advice import advice_of
from solver._app.conversation import MatchConversation
from solver._app.exchange import Context, Go, Notice, Page, Request, address
from solver._app.preferences import GAME_NAMES, is_on, with_defaults
from solver._app.scenes import record_of
from solver._app.scoring import counted_round, sheet_of
from solver._app.screens import play, table
from solver._app.state import State
from solver._dialogues.events import Note
from solver._dialogues.match import MatchDialogue
from solver._dialogues.play import REMEMBER
from solver._dialogues.public import play_dialogue, table_dialogue
from solver._service.requests import without


def match(state: State, request: Request, name: str, part: list[str]) -> Page | Go:
    talk = _conversation(state, request, name)
    notice = talk.serve(request)
    dialogue, is_play = talk.dialogue, isinstance(talk.dialogue.match, PlayMatch)
    if talk.question is None:  # it has been ended, as only a typed line can do
        state.matches.drop(name)
        return Go(address())
    if dialogue.name and dialogue.name != name:  # another program took the file
        state.matches.drop(name)
        state.matches.put(dialogue.name, talk)
        return Go(address("match", dialogue.name))
    if talk.refusal and not notice and (request.fields or not part):
        notice = Notice(talk.refusal.text, request.fields.get("line", "").partition(" ")[0])
    context = {"name": name, "notice": notice, "chosen": with_defaults(request.preferences)}
    if not part:
        context |= _at_the_table(talk)
        page = play.page(talk) if is_play else table.page(talk)
    elif request.fields and not notice:
        return Go(address("match", name))
    elif part == ["menu"]:
        page = Page("menu", _("This match"), _menu(talk) | ({} if is_play else table.menu(talk)))
    elif part == ["fix"] and not is_play:
        page = table.fix(talk, request)
    else:
        raise InputError(Message("There is no such page."))
    return page._replace(context=context | page.context, stamp=talk.stamp)


def opened(
    state: State, request: Request, name: str, command: str, setup: dict[str, Any] | None = None
) -> MatchConversation:
    """A new match if there is a `setup`, and otherwise the saved one."""
    settings = _settings(request, command)
    search = state.search if setup is not None else without(state.search, ("seed",))
    opening = play_dialogue if command == "play" else table_dialogue
    keys = search | settings | (setup or {})
    dialogue = opening(store=state.store, name=name, resume=setup is None, **keys)
    assert isinstance(dialogue, MatchDialogue)
    talk = MatchConversation(dialogue, settings)
    talk.send(None)
    return state.matches.put(name, talk)


def _settings(request: Request, command: str) -> dict[str, Any]:
    own: dict[str, Any] = {"tutor": is_on(request.preferences, "tutor"), "review": False}
    remember = with_defaults(request.preferences)["remember"]
    own |= {"remember": remember if remember in REMEMBER else REMEMBER[0]}
    if command == "table":
        own = {"hints": is_on(request.preferences, "hints")}
    return {"language": current_language(), **own}


def _conversation(state: State, request: Request, name: str) -> MatchConversation:
    """The file comes first: the terminal may have gone on with it."""
    if talk := state.matches.get(name):
        saver = talk.dialogue.saver
        is_as_wanted = talk.settings == _settings(request, saver.command)
        if talk.is_unsaved or (is_as_wanted and not saver.is_outdated):
            return talk
    is_play = isinstance(state.library.match(name), PlayMatch)
    return opened(state, request, name, "play" if is_play else "table")


def _at_the_table(talk: MatchConversation) -> Context:
    match, question, hinted = talk.dialogue.match, talk.question, talk.hinted
    assert question is not None
    board, warning = talk.dialogue.board(), talk.latest(Note, "warning")
    # A real table goes straight on to the next round, and shows the tally until its first card.
    is_between = question.key == "start" and not talk.picked
    number = len(match.rounds) - is_between
    is_tallied = number > 0 and match.rounds[number - 1].points is not None
    return {
        "round": _("Round {number}").format(number=number if is_tallied else board.number),
        "deal": "" if is_tallied else _deal(board.deal, match.rules.deals),
        "target": match.rules.target,
        "question": question,
        "answers": talk.notes("answer"),
        "asked": question.text.removesuffix(_("(y/n)")),
        "advice": hinted and advice_of(hinted.view, hinted.hint),
        "line": hinted.view.to_line() if hinted else "",
        "tally": counted_round(match, number) if is_tallied else None,
        "sheet": sheet_of(match),
        "warning": warning.text if warning and (talk.is_unsaved or warning in talk.events) else "",
    }


def _deal(deal: int, deals: int) -> str:
    return _("deal {deal} of {deals}").format(deal=deal, deals=deals)


def _menu(talk: MatchConversation) -> Context:
    dialogue, question = talk.dialogue, talk.question
    board = dialogue.board()
    is_our_turn = question and question.kind == "card" and question.seat == board.chair.seat
    try:
        line = dialogue._view().to_line() if is_our_turn else ""
    except InputError:  # the record is at fault, as the table's screen says
        line = ""
    return {
        "is_play": isinstance(dialogue.match, PlayMatch),
        "sheet": sheet_of(dialogue.match),
        "rules": dialogue.match.rules,
        "game": _(GAME_NAMES[dialogue.match.rules._game]),
        "line": line,
        "record": record_of(board),
    }
