"""The app over HTTP, for this computer's own browser alone.

Anybody on this computer may fetch the page and its script, which hold nothing of the user's.
All else is one POST, which needs the token. Another site can neither learn the token, nor send
its header, nor pass for this one by a name of its own that leads here.
"""

import errno
import json
import logging
import secrets
import socket
from collections.abc import Iterable
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress.server import create_server

from pisti_fast import InputError
from pisti_fast._base.errors import system_reason
from pisti_fast._base.language import Message
from solver._app.app import App
from solver._app.archive import MOST_ZIP_BYTES
from solver._app.rendering import page_files, render

HOST = "127.0.0.1"
USUAL_PORT = 7484  # a fixed one, as the browser keeps its settings by port
MOST_REQUEST_BYTES = 2 * MOST_ZIP_BYTES  # room for a file in base64

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Server:
    """It listens from the start. Port 0 is any free one; None is the usual one, or else any."""

    def __init__(self, app: App, port: int | None) -> None:
        self._app, self._files, self._token = app, page_files("server"), secrets.token_urlsafe(16)
        page = render("index", {"files": {name: name for name in self._files}})
        self._files["index.html"] = page.encode()
        listener = _listener(port)
        port = listener.getsockname()[1]
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        self.address = f"http://{HOST}:{port}/?token={self._token}"
        # The app takes one request at a time, so a queue is nothing to warn of.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            self._respond,
            sockets=[listener],
            threads=1,
            max_request_body_size=MOST_REQUEST_BYTES,
            ident="pisti",
        )

    def run(self) -> None:
        """Until Ctrl-C."""
        self._server.run()

    def _respond(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        answer = self._answer(request)
        status = answer if isinstance(answer, HTTPStatus) else HTTPStatus.OK
        kind, body = ("text/plain", status.phrase.encode()) if isinstance(answer, int) else answer
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        start(f"{status.value} {status.phrase}", [*(_HEADERS | own).items()])
        return [] if request["REQUEST_METHOD"] == "HEAD" else [body]

    def _answer(self, request: WSGIEnvironment) -> tuple[str, bytes] | HTTPStatus:
        host, method = request.get("HTTP_HOST"), request["REQUEST_METHOD"]
        own_origin, name = f"http://{host}", request["PATH_INFO"][1:] or "index.html"
        if host not in self._hosts or request.get("HTTP_ORIGIN", own_origin) != own_origin:
            return HTTPStatus.FORBIDDEN
        if method in ("GET", "HEAD") and name in self._files:
            return _TYPES[name.rpartition(".")[2]], self._files[name]
        token = request.get("HTTP_X_PISTI_TOKEN", "")
        if not secrets.compare_digest(token.encode(), self._token.encode()):
            return HTTPStatus.FORBIDDEN
        if (method, name) != ("POST", "app"):
            return HTTPStatus.NOT_FOUND
        try:
            message = json.load(request["wsgi.input"])
        except (ValueError, RecursionError):
            return HTTPStatus.BAD_REQUEST
        return "application/json", json.dumps(self._app.respond(message)).encode()


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        reason = system_reason(error)
        if error.errno == errno.EADDRINUSE:
            reason = Message("another program is using it")
        message = Message("Cannot listen on port {port}: {reason}.", port=port, reason=reason)
        raise InputError(message, "bad_value", "port") from None
