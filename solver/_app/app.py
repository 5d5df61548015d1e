"""From a request to a reply, both as JSON. Nothing here waits, or needs a thread or a socket."""

import base64
from collections.abc import Mapping
from typing import Any

from pisti_fast import InputError
from pisti_fast._base.errors import system_reason
from pisti_fast._base.language import LANGUAGES, Message, _, current_language, using_language
from pisti_fast._records.store import Store
from solver._app.exchange import Go, Notice, Page, Request, address, refused
from solver._app.rendering import render
from solver._app.screens import (
    ask,
    drill,
    editor,
    home,
    match,
    matches,
    people,
    progress,
    review,
    starting,
    study,
)
from solver._app.state import State

Json = dict[str, Any]


class App:
    """`search` has the options `time`, `iterations`, `threads` and `seed`, for all its searches."""

    def __init__(self, store: Store, search: Mapping[str, Any] = {}) -> None:
        self._state = State(store, search)

    def respond(self, message: object) -> Json:
        """One call at a time; each does about one slice of any long work.

        The message has `address` and `preferences`; a tap adds `fields`, `stamp` and `once`. While
        the reply's `progress` is not None, asking for its `address` again goes on with the work.
        """
        try:
            request = Request.of(message)
        except InputError as error:
            return _reply(Request("/", {}, notice=refused(error)), _problem(), is_step=False)
        language = request.preferences.get("language", "en")
        with using_language(language if language in LANGUAGES else "en"):
            is_step = False
            while isinstance(answer := self._answer(request), Go):
                is_step |= answer.is_step
                notice = answer.notice or request.notice
                request = Request(
                    answer.address, request.preferences, notice=notice, device=request.device
                )
            return _reply(request, answer, is_step)

    def _answer(self, request: Request) -> Page | Go:
        try:
            return _screen(self._state, request)
        except InputError as error:
            return _problem(refused(error))
        except OSError as error:
            message = Message("Your files cannot be used: {reason}.", reason=system_reason(error))
            return _problem(Notice(message.localized()))


def _screen(state: State, request: Request) -> Page | Go:
    match request.path:
        case []:
            return home.home(state, request)
        case ["rules"]:
            return home.rules()
        case ["strategy"]:
            return study.strategy()
        case ["study"]:
            return study.study(state, request)
        case ["progress"]:
            return progress.progress(state, request)
        case ["count"]:
            return progress.counting(state, request)
        case ["people"] if "name" in request.query:
            return people.person(state, request, request.query["name"])
        case ["people"]:
            return people.listing(state)
        case ["settings"]:
            return home.settings(request)
        case ["new", "play"]:
            return starting.play(state, request)
        case ["new", "table"]:
            return starting.table(state, request)
        case ["match", name, *part]:
            return match.match(state, request, name, part)
        case ["matches"]:
            return matches.listing(state, request)
        case ["matches", name]:
            return matches.one(state, request, name)
        case ["review", name, *place]:
            return review.review(state, request, name, "".join(place))
        case ["ask"]:
            return Go(address("position"))
        case ["ask", *line]:
            return ask.answer(state, request, "/".join(line))
        case ["position", *line]:
            return editor.editor(request, "/".join(line))
        case ["drill"]:
            return drill.choice(state, request)
        case ["drill", "new" | "match" | "position" as source, *rest]:
            return drill.drills(state, request, source, "/".join(rest))
    raise InputError(Message("There is no such page."))


def _problem(notice: Notice | None = None) -> Page:
    return Page("problem", _("That cannot be shown"), {"notice": notice} if notice else {})


def _reply(request: Request, page: Page, is_step: bool) -> Json:
    context: Json = {"title": page.title, "notice": request.notice, "progress": page.progress}
    context |= {"device": request.device, **page.context}
    download = page.download and {
        "name": page.download.name,
        "base64": base64.b64encode(page.download.data).decode(),
    }
    return {
        "address": request.address,
        "isStep": is_step,
        "isIdle": page.is_idle,
        "language": current_language(),
        "title": page.title,
        "screen": page.template,
        "stamp": page.stamp,
        "frames": [render(page.template, context | frame) for frame in page.frames],
        "html": render(page.template, context),
        "progress": page.progress,
        "download": download,
    }
