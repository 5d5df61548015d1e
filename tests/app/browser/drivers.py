"""Each of three browser engines, as Debian packages it, under Selenium."""

import os
import shutil

from tests.cli.running import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PROGRAMS = {
    "chromium": (("chromium", "chromium-browser"), ("chromedriver",)),
    "firefox": (("firefox-esr", "firefox"), ("geckodriver",)),
    "webkit": (("WebKitWebDriver",),),
}


def programs(engine):
    """Their paths, with None for one that is missing. So Selenium never fetches its own."""
    return [next(filter(None, map(shutil.which, names)), None) for names in PROGRAMS[engine]]


def launch(engine, downloads):
    return {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[engine](str(downloads))


def _chromium(downloads):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location, driver = programs("chromium")
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"]
    flags += ["disable-background-networking", "disable-component-update", "disable-dev-shm-usage"]
    flags += ["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": downloads})
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(downloads):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location, driver = programs("firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # its window cannot be as narrow as a phone, but a viewport can
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", downloads)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def _webkit(_downloads):
    """It needs a display, such as that of xvfb-run."""
    from selenium import webdriver

    [driver] = programs("webkit")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


def set_viewport(driver, engine, width, height):
    if engine == "chromium":
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    elif engine == "firefox":
        viewport = {"width": width, "height": height}
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport=viewport
        )
    else:
        frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_size(width + frame[0], height + frame[1])
        return driver.get_window_size()["width"] - frame[0]  # its toolbar needs some 450 px
    return width
