"""Start an installed `pisti web`, load its files, and begin a match. Usage: check-web.py PISTI"""

import json
import os
import subprocess
import sys
import tempfile
from urllib.request import ProxyHandler, Request, build_opener

fetch = build_opener(ProxyHandler({})).open
command = [sys.argv[1], "web", "--no-browser", "--port=0", "--json"]
with tempfile.TemporaryDirectory() as home:
    own = os.environ | {"HOME": home, "XDG_CONFIG_HOME": home}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=own) as server:
        try:
            site, _, token = json.loads(server.stdout.readline())["address"].partition("?token=")
            for name in ("", "app.css", "app.js", "icon.svg"):
                assert fetch(site + name).read()
            tap = json.dumps({"address": "/new/play", "fields": {"start": ""}}).encode()
            reply = json.load(fetch(Request(f"{site}app", tap, {"X-Pisti-Token": token})))
            assert reply["screen"] == "play", reply
            print(f"The app began {reply['address']}")
        finally:
            server.kill()
