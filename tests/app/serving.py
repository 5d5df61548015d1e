"""`pisti web` as a process of its own, with a folder of its own."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from tests.cli.running import start

QUICK = {"iterations": 100, "threads": 1, "seed": 1}


class Served:
    def __init__(self, home, search=QUICK):
        self.home, self.port = Path(home), 0
        self._flags = [f"--{key}={value}" for key, value in search.items()]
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

    def clear(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()

    def keep(self, file):
        shutil.copy(file, self.folder)

    def files(self):
        """By name, the last to be written last."""
        files = sorted(self.folder.glob("*.json"), key=lambda file: file.stat().st_mtime_ns)
        return {file.name: file.read_bytes() for file in files}


def last_match(served):
    files = served.files()
    return json.loads([files[name] for name in files if name != "drills.json"][-1])
