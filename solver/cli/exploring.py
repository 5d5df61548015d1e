"""Drive the dialogue of --explore."""

from contextlib import suppress

import click

from pisti_fast import Round, View
from pisti_fast._base.language import _
from solver._service.dialogues.explore import ExploreDialogue
from solver._service.requests import Operation, Request
from solver.cli.matches.prompt import Prompt
from solver.cli.screens.events import draw


def run_exploration(
    position: Round | View, operation: Operation, request: Request, file: str | None, as_json: bool
) -> None:
    fail = click.get_current_context().fail
    if as_json:
        fail(_("{flag} does not go with {other}.").format(flag="--explore", other="--json"))
    if file == "-":
        fail(_("--explore reads its commands from standard input, so name a file or use flags."))
    dialogue, prompt = ExploreDialogue(position, operation, request), Prompt()
    reply = dialogue.start()
    with suppress(EOFError):
        while True:
            for event in reply.events:
                draw(event)
            if reply.question is None:
                return
            reply = dialogue.apply(prompt.read(reply.question.text))
