"""Drive a dialogue: read a line, apply it, save the match, and draw what came back."""

from contextlib import suppress
from functools import partial

import click

from pisti_fast import InputError
from pisti_fast._base.language import _
from solver._service.dialogues.events import Refusal
from solver._service.dialogues.opening import SETUP_KEYS, play_dialogue, table_dialogue
from solver._service.dialogues.words import split_command, yes_or_no
from solver._service.requests import JOIN_KEYS, Request
from solver.cli.failures import DONE, FAILED
from solver.cli.matches.prompt import Prompt
from solver.cli.matches.saving import Saver
from solver.cli.screens.events import draw


def run_match(command: str, file: str | None, resume: bool, flags: Request) -> int:
    """Go on until the match or the input ends, and return the exit status."""
    saver, prompt = Saver(command, file), Prompt()
    is_play = command == "play"
    is_set_up = flags.keys() & {*SETUP_KEYS, *JOIN_KEYS, *(["seed", "from"] if is_play else [])}
    offer = partial(_confirm, prompt) if prompt.interactive and not is_set_up else None
    kept = saver.open(resume, offer)
    dialogue = (play_dialogue if is_play else table_dialogue)(flags, kept)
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
        saver.farewell(dialogue.match)
    return FAILED if saver.has_failed else DONE


def _confirm(prompt: Prompt, question: str) -> bool:
    with suppress(EOFError):
        label = f"{question} {_('(y/n)')}"
        while split_command(line := prompt.read(label))[0] not in ("quit", "undo"):
            try:
                return yes_or_no(line)
            except InputError as error:
                draw(Refusal(error.localized()))
    raise click.exceptions.Exit
