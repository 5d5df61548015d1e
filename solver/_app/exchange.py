"""What the script asks for, and what a screen answers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

from pisti_fast import InputError
from pisti_fast._base.language import Message
from solver._dialogues.events import refusal

Context = dict[str, Any]  # of a template


class Notice(NamedTuple):
    """A sentence about the last tap. A refusal is shown beside the `field` that caused it."""

    text: str
    field: str = ""
    is_refusal: bool = True
    undo: str = ""  # a deleted match that it offers to bring back


class Request(NamedTuple):
    address: str  # what follows the # in the browser
    preferences: Mapping[str, str]
    fields: Mapping[str, str] = {}  # of the button that was tapped, and its form
    stamp: str = ""  # of the page on which it was tapped
    once: str = ""  # the same for every tap on one showing of a page
    notice: Notice | None = None
    device: Mapping[str, str] = {}  # on the static site: `version`, `storage`, `offline`, `update`

    @staticmethod
    def of(message: object) -> "Request":
        """From the script's JSON."""
        keys: Any = message if isinstance(message, dict) else {"address": None}
        texts = {key: keys.get(key, "") for key in ("address", "stamp", "once")}
        tables = {key: keys.get(key, {}) for key in ("preferences", "fields", "device")}
        if not all(isinstance(table, dict) for table in tables.values()):
            raise _unreadable()
        values = [*texts.values(), *(value for each in tables.values() for value in each.values())]
        if not all(isinstance(value, str) for value in values):
            raise _unreadable()
        return Request(**texts, **tables)

    @property
    def path(self) -> list[str]:
        return [name_in(part) for part in self.address.partition("?")[0].split("/") if part]

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.address.partition("?")[2]))

    def figures(self, name: str) -> str:
        """The fields `name0`, `name1` and so on, one for each side, as they would be typed."""
        given = [
            self.fields[key].strip() for at in range(4) if (key := f"{name}{at}") in self.fields
        ]
        return ",".join(given) if any(given) else ""


class Download(NamedTuple):
    name: str
    data: bytes


class Page(NamedTuple):
    template: str
    title: str
    context: Context
    stamp: str = ""  # a tap counts only if the state that this stands for still holds
    progress: float | None = None  # of work that goes on when the page is asked for again
    frames: Sequence[Context] = ()  # changes to the context, each shown before the page itself
    download: Download | None = None
    is_idle: bool = False  # no match is under way, so a new version of the site may start


class Go(NamedTuple):
    """The answer is the page at another address."""

    address: str
    notice: Notice | None = None
    is_step: bool = False  # whether Back returns to where the user was


def address(*parts: object, **query: object) -> str:
    """A position's line keeps its slashes; no file name has any."""
    path = "/".join(quote(str(part), ":/=,", errors="surrogateescape") for part in parts)
    given = urlencode({key: value for key, value in query.items() if value}, safe=",")
    return f"/{path}?{given}" if given else f"/{path}"


def name_in(part: str) -> str:
    """From a part of an address, in which a file's name need not be valid Unicode."""
    return unquote(part, errors="surrogateescape")


def refused(error: InputError, field: str = "") -> Notice:
    return Notice(refusal(error).text, field)


def _unreadable() -> InputError:
    return InputError(Message("The request cannot be read. Reload the page."))
