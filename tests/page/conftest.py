import importlib.util
import os
import shutil

import pytest


@pytest.fixture(scope="module")  # no wider, as Playwright holds the thread's event loop meanwhile
def browser():
    """Chromium. Without it a test is skipped, or fails if PISTI_NEEDS_BROWSER is set, as in CI."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and importlib.util.find_spec("playwright")):
        give_up = pytest.fail if os.environ.get("PISTI_NEEDS_BROWSER") else pytest.skip
        give_up("needs Chromium on the PATH, and `make extras`")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)
