"""One browser and one server for all these tests.

PISTI_BROWSER names the engine. PISTI_SITE names a built site, to be tested in place of `pisti web`.
"""

import importlib.util
import os

import pytest

from tests.app.browser import drivers
from tests.app.browser.user import User
from tests.app.serving import QUICK, Served
from tests.site.hosting import Hosted

ENGINE = os.environ.get("PISTI_BROWSER", "chromium")


def lacking(what):
    """A test is then skipped; but it fails where PISTI_BROWSER is set, as it is in CI."""
    (pytest.fail if "PISTI_BROWSER" in os.environ else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    if not (all(drivers.programs(ENGINE)) and importlib.util.find_spec("selenium")):
        lacking(f"{[names[0] for names in drivers.PROGRAMS[ENGINE]]}, and `make extras`")
    downloads = tmp_path_factory.mktemp("downloads")
    with drivers.launch(ENGINE, downloads) as driver:
        yield User(driver, ENGINE, downloads)


@pytest.fixture(scope="session")
def serve(browser, tmp_path_factory):
    """Starts the app, with these options for its searches."""
    started = []

    def start(search=QUICK):
        if site := os.environ.get("PISTI_SITE"):
            started.append(Hosted(site, browser, search))
        else:
            started.append(Served(tmp_path_factory.mktemp("served"), search))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture(scope="session")
def served(serve):
    return serve()


@pytest.fixture
def user(browser, served):
    """At the first screen, on a small phone. The console must stay clean."""
    browser.complaints()
    yield browser.arrive(served, opponents="level:1", partner="level:1")
    assert not browser.complaints()


@pytest.fixture(scope="session")
def axe():
    script = drivers.AXE
    return script.read_text("utf-8") if script.exists() else lacking("`make node_modules`")
