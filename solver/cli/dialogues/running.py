"""The one loop: show a dialogue's reply, read a line, and send it."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from pisti_fast import InputError, Round, View
from pisti_fast._base.language import Message, _, current_language, json_language
from pisti_fast._game.sides import against
from pisti_fast._records.store import FileStore
from solver._dialogues.counting import CountingDialogue
from solver._dialogues.dialogue import Dialogue, yes_no
from solver._dialogues.drill import DrillDialogue
from solver._dialogues.events import Note, Question, refusal
from solver._dialogues.match import MatchDialogue
from solver._dialogues.opening import SETUP_KEYS
from solver._dialogues.public import (
    counting_dialogue,
    drill_dialogue,
    explore_dialogue,
    play_dialogue,
    table_dialogue,
)
from solver._dialogues.saving import MatchSaver
from solver._dialogues.words import split_command, yes_or_no
from solver._service.requests import JOIN_KEYS, Operation, Request, options
from solver._service.review_requests import ListedRound
from solver.cli.command import refuse
from solver.cli.dialogues.going_on import drill_farewell, match_farewell
from solver.cli.dialogues.prompt import Prompt
from solver.cli.failures import DONE, FAILED
from solver.cli.screens.events import draw
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import print_json
from solver.cli.store import own_store


def run_match(
    command: str,
    file: str | None,
    resume: bool,
    flags: Request,
    as_json: bool,
    history: Sequence[str] = (),
) -> int:
    """Go on until the user leaves, and return the exit status. `history` is that flag's values."""
    prompt, store, is_play = Prompt(as_json), own_store(), command == "play"
    setup_keys = {*SETUP_KEYS, *JOIN_KEYS, *(["seed", "position"] if is_play else [])}
    if prompt.interactive and file is None and not (resume or flags.keys() & setup_keys):
        try:
            resume = _wants_last_match(command, store, prompt)
        except EOFError:
            return DONE
    name, language = None if file is None else Path(file), _language(as_json)
    opening = play_dialogue if is_play else table_dialogue
    match = opening(store=store, name=name, resume=resume, language=language, **flags)
    assert isinstance(match, MatchDialogue)
    _converse(match, prompt, lambda: match_farewell(match, flags, history))
    return FAILED if match.saver.has_failed else DONE


def _wants_last_match(command: str, store: FileStore, prompt: Prompt) -> bool:
    """It is offered if it is unfinished. Raises EOFError if the user leaves without an answer."""
    match = None
    with suppress(InputError):  # a damaged old match must not stand in the way of a new one
        match = MatchSaver(command, store, None).open(resume=True)
    if match is None or match.standing.is_over:
        return False
    offer = Message(
        "The last match stopped in round {number}, at {score}. Go on with it?",
        number=len(match.rounds),
        score=against(match.standing.scores),
    )
    while split_command(line := prompt.read(yes_no(offer)))[0] not in ("quit", "undo"):
        try:
            return yes_or_no(line)
        except InputError as error:
            draw(refusal(error))
    raise EOFError


def run_drills(
    rounds: Sequence[ListedRound], files: Sequence[str], flags: Request, as_json: bool
) -> int:
    drills = drill_dialogue(*rounds, **_practice_keys(flags, as_json))
    assert isinstance(drills, DrillDialogue)
    _converse(drills, Prompt(as_json), lambda: drill_farewell(drills, files, flags))
    return FAILED if drills.saver.has_failed else DONE


def run_counting(flags: Request, as_json: bool) -> int:
    counting = counting_dialogue(**_practice_keys(flags, as_json))
    assert isinstance(counting, CountingDialogue)
    _converse(counting, Prompt(as_json))
    return FAILED if counting.saver.has_failed else DONE


def _practice_keys(flags: Request, as_json: bool) -> Request:
    keys: Request = flags | {"store": own_store(), "language": _language(as_json)}
    if "progress" in keys:
        keys["name"] = Path(keys.pop("progress"))
    return keys


def run_exploration(
    position: Round | View, operation: Operation, request: Request, file: str | None, as_json: bool
) -> None:
    if file == "-":
        problem = _(
            "--explore reads its commands from standard input, so name a file or use flags."
        )
        refuse(problem)
    search = options(request, *operation.keys)
    dialogue = explore_dialogue(position, operation.name, language=_language(as_json), **search)
    _converse(dialogue, Prompt(as_json))


def _language(as_json: bool) -> str:
    return json_language() if as_json else current_language()


def _converse(
    dialogue: Dialogue, prompt: Prompt, farewell: Callable[[], None] = lambda: None
) -> None:
    show_reply = _print_reply if prompt.is_json else _draw_reply
    try:
        line = None
        with suppress(EOFError):
            while question := show_reply(dialogue, line):
                line = prompt.read(question)
    finally:  # Ctrl-C and the end of the input leave as `quit` does, with a last try to save
        for step in dialogue._steps("quit"):
            for event in step.events:
                if isinstance(event, Note) and event.type == "warning":
                    draw(event)
        farewell()


def _print_reply(dialogue: Dialogue, line: str | None) -> Question | None:
    print_json(reply := dialogue.send(line))
    return reply["question"] and Question(**reply["question"])


def _draw_reply(dialogue: Dialogue, line: str | None) -> Question | None:
    """Events are drawn as they come. A review, which takes longest, has a progress bar."""
    bar = None
    with closing(dialogue._steps(line)) as steps, ExitStack() as bars:
        for step in steps:
            if step.events:
                bar = None
                bars.close()
            for event in step.events:
                draw(event)
            if step.task == "review":
                bar = bar or bars.enter_context(progress(_("Review"), 100))
                bar.update(int(100 * step.progress))
    return step.question
