"""The errors that this package raises."""

import errno
from typing import Any

from pisti_fast._base.language import N_, Message

_LONGEST_QUOTE = 60
_SYSTEM_REASONS = {
    errno.ENOENT: N_("there is no such file or folder"),
    errno.EACCES: N_("permission is denied"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENOSPC: N_("the disk is full"),
}


class PistiError(Exception):
    """The base of every error of the game and the solver."""


class InputError(PistiError, ValueError):
    """Input was refused. `code` is a stable word for the cause, and `field` the key at fault."""

    def __init__(self, message: str, code: str = "bad_value", field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.field = field

    def localized(self) -> str:
        """The message in the chosen language; `str(error)` is always English."""
        return self.message.localized() if isinstance(self.message, Message) else self.message


class CardError(InputError):
    """Text is no card, or can be read in two ways."""


class PositionError(InputError):
    """A position is incomplete or contradicts itself."""


class IllegalPlayError(PositionError):
    """A card was played that was not held, or after the round's end."""


class WrongTypeError(InputError, TypeError):
    """An argument is an object of the wrong class."""


def check_type(key: str, value: object, *kinds: Any) -> None:
    if not isinstance(value, kinds):
        message = Message(
            "{key} must be of type {wanted}, not {given}.",
            key=key,
            wanted=" | ".join(kind.__name__ for kind in kinds).replace("NoneType", "None"),
            given=type(value).__name__,
        )
        raise WrongTypeError(message, "bad_value", key)


def system_reason(error: OSError) -> str:
    """Why the system refused, to follow a colon in a Message."""
    if error.errno in _SYSTEM_REASONS:
        return Message(_SYSTEM_REASONS[error.errno])
    return error.strerror or str(error)


def cannot_open(path: str, error: OSError) -> InputError:
    message = Message('Cannot open "{file}": {reason}.', file=path, reason=system_reason(error))
    return InputError(message, "bad_file")


def quoted(value: object) -> str:
    """A user's value, short and free of control characters, to go into a message."""
    if isinstance(value, list | tuple):
        return "[...]"
    if value is None:
        return "null"
    if isinstance(value, dict):
        return "{...}"
    if isinstance(value, int) and value.bit_length() > 128:  # str() refuses huge numbers
        return "..."
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{printable(text)}"'


def printable(text: object) -> str:
    """A user's text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))
