"""Plain words for what a bot did wrong."""

import json
import os
import traceback

from pisti_fast import Rules
from pisti_fast._base.errors import printable, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS
from solver._arena.bots.view import BotView, position_of
from solver._arena.interface import PlayerError

_LONGEST_CAUSE = 300


def one_line(text: str) -> str:
    """Someone else's text, short and free of control characters."""
    text = " ".join(text.split())
    return printable(text if len(text) <= _LONGEST_CAUSE else text[:_LONGEST_CAUSE] + "...")


def what_was_raised(name: str, error: BaseException, file: str) -> Message:
    """Names the last line that ran in `file`, if one did."""
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == file
    ]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == file and error.lineno:
        lines, text = [error.lineno], error.msg
    cause = one_line(type(error).__name__ + (f": {text}" if text else "")).rstrip(".")
    if not lines:
        return Message("{name} failed with {cause}.", name=quoted(name), cause=cause)
    return Message(
        "{name} failed at line {line} of {file} with {cause}.",
        name=quoted(name),
        line=lines[-1],
        file=one_line(os.path.basename(file)),
        cause=cause,
    )


def what_was_returned(name: str, answer: object, view: BotView) -> Message:
    if isinstance(answer, int) and not isinstance(answer, bool) and 0 <= answer < 52:
        return Message(
            "{name} played {card}, but it held {hand}.",
            name=quoted(name),
            card=CARDS[answer],
            hand=view.hand,
        )
    return Message(
        "{name} returned {value}, which is not a card.",
        name=quoted(name),
        value=one_line(repr(answer)),
    )


def at_view(problem: Message, view: BotView, rules: Rules) -> PlayerError:
    keys = position_of(view)
    short = {
        key: " ".join(keys[key]) for key in ("hand", "start", "played", "hidden") if key in keys
    }
    position = json.dumps(keys | short | rules.to_position())
    return PlayerError(
        Message("{problem} Its view was: {position}", problem=problem, position=position)
    )
