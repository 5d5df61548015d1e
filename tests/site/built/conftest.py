import os
import shutil
from pathlib import Path

import pytest

from tests.app.browser.conftest import browser  # noqa: F401 (a fixture)
from tests.site.hosting import Hosted


@pytest.fixture(scope="session")
def site():
    return Path(os.environ["PISTI_SITE"]).resolve()


@pytest.fixture
def host(browser, site, tmp_path):  # noqa: F811
    """With a copy of the site, which a test may change. The browser has never been there."""
    hosted = Hosted(shutil.copytree(site, tmp_path / "site"), browser)
    yield hosted
    browser.driver.get("about:blank")
    hosted.kill()


@pytest.fixture
def user(browser, host):  # noqa: F811
    """After a first visit, which has left the site ready for use offline."""
    browser.arrive(host, opponents="level:1", partner="level:1", target="21")
    browser.until(lambda: browser.run("return isKept()"))
    return browser
