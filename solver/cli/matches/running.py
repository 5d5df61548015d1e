"""Drive a dialogue: read a line, apply it, save the match, and draw what came back."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import click

from pisti_fast import InputError
from pisti_fast._base.language import _
from solver._service.dialogues.events import Refusal
from solver._service.dialogues.opening import SETUP_KEYS, play_dialogue, table_dialogue
from solver._service.dialogues.play import PlayDialogue
from solver._service.dialogues.table import TableDialogue
from solver._service.dialogues.words import split_command, yes_or_no
from solver._service.requests import ANALYSE_KEYS, HINT_KEYS, JOIN_KEYS, Request, options
from solver.cli.failures import DONE, FAILED
from solver.cli.matches.prompt import Prompt
from solver.cli.matches.saving import Saver
from solver.cli.screens.events import draw


def run_match(
    command: str, file: str | None, resume: bool, flags: Request, history: Sequence[str] = ()
) -> int:
    """Go on until the user leaves, and return the exit status. `history` is that flag's files."""
    saver, prompt = Saver(command, file), Prompt()
    is_play = command == "play"
    is_set_up = flags.keys() & {*SETUP_KEYS, *JOIN_KEYS, *(["seed", "from"] if is_play else [])}
    offer = partial(_confirm, prompt) if prompt.interactive and not is_set_up else None
    kept = saver.open(resume, offer)
    dialogue = play_dialogue(flags, kept) if is_play else table_dialogue(flags, kept)
    if kept is None:
        saver.check_writable()
    try:
        reply = dialogue.start()
        while True:
            if dialogue.has_begun and dialogue.match != kept:
                saver.save(kept := dialogue.match)
            for event in reply.events:
                draw(event)
            if reply.question is None:
                break
            is_skipped = reply.question.is_pause and not prompt.interactive
            reply = dialogue.apply("" if is_skipped else prompt.read(reply.question.text))
    except EOFError:
        pass
    finally:
        saver.farewell(dialogue.match, _unsaved(dialogue, flags, history))
    return FAILED if saver.has_failed else DONE


def _unsaved(
    dialogue: PlayDialogue | TableDialogue, flags: Request, history: Sequence[str]
) -> Request:
    """The flags that bring back what the match's file does not keep."""
    if isinstance(dialogue, TableDialogue):
        return options(flags, *HINT_KEYS) | {"history": history} | dialogue.knowledge().to_flags()
    usual = {"tutor": False, "review": True}
    return {key: flags[key] for key in usual if flags[key] != usual[key]} | options(
        flags, *ANALYSE_KEYS
    )


def _confirm(prompt: Prompt, question: str) -> bool:
    with suppress(EOFError):
        label = f"{question} {_('(y/n)')}"
        while split_command(line := prompt.read(label))[0] not in ("quit", "undo"):
            try:
                return yes_or_no(line)
            except InputError as error:
                draw(Refusal(error.localized()))
    raise click.exceptions.Exit
