"""The built site on a plain host, under a sub-path. Like `Served`, it reaches the saved files."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

from tests.app.serving import QUICK

PATH = "/some/where/"
_USED_PORTS = set()

# As docs/site.md has the format. With no database it makes none.
_IN_THE_STORE = """
const [method, argument, done] = arguments;
const opening = indexedDB.open("pisti");
opening.onupgradeneeded = () => opening.transaction.abort();
opening.onerror = (event) => done(event.preventDefault() ?? []);
opening.onsuccess = () => {
  const transaction = opening.result.transaction("files", "readwrite");
  const request = transaction.objectStore("files")[method](argument);
  transaction.oncomplete = () => done(opening.result.close() ?? request.result);
};
"""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def do_GET(self):
        if self.path.endswith(".xz"):
            self.host.gives_engine.wait()
        if self.path.startswith(PATH):
            self.host.requests.append(self.path.removeprefix(PATH))
            self.path = f"/{self.path.removeprefix(PATH)}"
            super().do_GET()
        else:  # a page of the same origin, with no app
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    def log_message(self, *_arguments):
        pass


class Hosted:
    """Each has a port of its own, and so the browser has nothing of it yet."""

    def __init__(self, folder, user, search=QUICK):
        self.folder, self._user, self._search = Path(folder), user, search
        self.port, self.requests, self.gives_engine = 0, [], Event()
        self.gives_engine.set()
        self.start()
        while self.port in _USED_PORTS:  # the system may give out one that was closed
            self.kill()
            self.port = 0
            self.start()
        _USED_PORTS.add(self.port)

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}{PATH}"
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def kill(self):
        self._server.shutdown()
        self._server.server_close()

    def clear(self):
        self._user.driver.get(self.address.replace(PATH, "/"))
        self._user.run("localStorage['pisti-search'] = arguments[0]", json.dumps(self._search))
        self._in_the_store("clear")

    def keep(self, file):
        self._in_the_store("add", {"name": file.name, "text": file.read_text("utf-8")})

    def files(self):
        return {each["name"]: each["text"].encode() for each in self._in_the_store("getAll")}

    def _in_the_store(self, method, argument=None):
        return self._user.driver.execute_async_script(_IN_THE_STORE, method, argument)
