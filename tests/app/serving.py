"""`pisti web` as a process of its own, with a folder of its own."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from tests.cli.running import start

QUICK = ("--iterations", 100, "--threads", 1, "--seed", 1)


class Served:
    def __init__(self, home, *flags):
        self.home, self._flags, self.port = Path(home), flags or QUICK, 0
        self.folder = self.home / "pisti"
        self.start()

    def start(self):
        """Again on the same port, if it has run before."""
        flags = "--no-browser", "--json", "--port", self.port, *self._flags
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(self.home))
        self.process = start("web", *flags, env=home, stdin=None, stderr=None)
        self.address = json.loads(self.process.stdout.readline())["address"]
        self.port, self.token = urlsplit(self.address).port, self.address.partition("token=")[2]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def saved(self):
        """The match that was written last."""
        files = sorted(self.folder.glob("[!.]*.json"), key=lambda file: file.stat().st_mtime_ns)
        return json.loads([file for file in files if file.name != "drills.json"][-1].read_text())
