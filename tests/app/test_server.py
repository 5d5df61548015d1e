"""`pisti web`, asked as a browser would ask it, for this site and for others."""

import http.client
import json
import signal
import socket
import sys

import pytest

from tests.app.serving import Served
from tests.cli.running import pisti, start

NEW_MATCH = json.dumps({"address": "/new/play", "fields": {"start": ""}})


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("served"))
    yield server
    server.kill()


def fetch(served, method="POST", path="/app", body='{"address": "/matches"}', **headers):
    connection = http.client.HTTPConnection("127.0.0.1", served.port)
    given = {"X_Pisti_Token": served.token} | headers
    named = {name.replace("_", "-"): value for name, value in given.items() if value is not None}
    connection.request(method, path, body if method == "POST" else None, named)
    with connection.getresponse() as response:
        return response.status, dict(response.getheaders()), response.read()


def test_its_own_page_is_answered_under_a_strict_policy(served):
    for name in ("127.0.0.1", "localhost"):
        host = f"{name}:{served.port}"
        status, _headers, body = fetch(served, Host=host, Origin=f"http://{host}")
        assert (status, json.loads(body)["screen"]) == (200, "matches")
    status, headers, body = fetch(served, "GET", "/", X_Pisti_Token=None)
    policy = headers["Content-Security-Policy"]
    assert (status, served.token.encode() in body, "unsafe" in policy) == (200, False, False)
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= {*policy.split("; ")}
    assert not any(name.lower().startswith(("access-control", "set-cookie")) for name in headers)


@pytest.mark.parametrize(
    "headers",
    [
        {"X_Pisti_Token": None},
        {"X_Pisti_Token": "ş".encode()},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.example"},
        {"Host": "other.example:{port}", "Origin": "http://other.example:{port}"},
    ],
)
def test_another_site_can_neither_read_nor_change(headers, served):
    headers = {
        k: v.format(port=served.port) if isinstance(v, str) else v for k, v in headers.items()
    }
    assert fetch(served, body=NEW_MATCH, **headers)[::2] == (403, b"Forbidden")
    assert fetch(served, "OPTIONS", **headers)[0] == 403
    assert not list(served.folder.glob("*"))


@pytest.mark.parametrize("path", ["/../pyproject.toml", "/%2e%2e/app.py", "/templates/home.html"])
def test_no_other_file_is_served(path, served):
    assert fetch(served, "GET", path)[0] == 404


def test_a_bad_or_large_body_is_refused(served):
    assert [fetch(served, body=body)[0] for body in ("{", "[" * 100_000, b"\xff")] == [400] * 3
    assert fetch(served, body=None, Content_Length=str(33 << 20))[0] == 413


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_it_listens_on_the_loopback_address_alone(served):
    with open("/proc/net/tcp") as sockets:
        listening = [row.split()[1] for row in sockets if row.split()[3] == "0A"]
    assert [each for each in listening if each.endswith(f":{served.port:04X}")] == [
        f"0100007F:{served.port:04X}"
    ]


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = pisti("web", "--no-browser", "--port", taken.getsockname()[1])
    assert (ran.status, "another program is using it" in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_it_prints_one_line_opens_the_browser_and_ends_on_ctrl_c(tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "$1" >&2\n')
    browser.chmod(0o755)
    with start("web", "--port", 0, env={"BROWSER": str(browser)}) as process:
        line, opened = process.stdout.readline(), process.stderr.readline()
        assert (line.endswith(opened), opened[:17]) == (True, b"http://127.0.0.1:")
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == ((b"", b""), -signal.SIGINT)
