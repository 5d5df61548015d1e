"""Somebody at the browser, who taps what is on the screen and waits for the answer."""

import json
import time

from tests.app.browser.drivers import set_viewport

PHONE, LARGE_PHONE, DESKTOP = (360, 640), (390, 844), (1280, 800)
TAB, ENTER, SHIFT, LEFT, RIGHT = "\ue004\ue007\ue008\ue012\ue014"  # as WebDriver has them
_DOUBLE_TAP_SECONDS = 0.31
_SETTLED = """
const done = arguments[0];
const isSettled = () => document.body?.getAttribute("aria-busy") === "false"
  && !document.querySelector("#loading:not([hidden])");
const look = () => (isSettled() ? done() : setTimeout(look, 10));
setTimeout(look, 10);
"""
_UNFOLD = """
document.querySelectorAll("details:not(.pile)").forEach((each) => (each.open = true));
document.getAnimations().forEach((each) => each.finish());
"""
_TARGET = """
const found = [...document.querySelectorAll(arguments[0])].filter(
  (each) => each.getClientRects().length && each.textContent.includes(arguments[1]));
found[0]?.scrollIntoView({block: "nearest"});
const box = found[0]?.getBoundingClientRect();
return box ? [found[0], box.x + box.width / 2, box.y + box.height / 2] : null;
"""


class User:
    def __init__(self, driver, engine, downloads):
        self.driver, self.engine, self.downloads, self.taps = driver, engine, downloads, 0
        self._last_tap = 0, 0, 0
        driver.set_script_timeout(120)

    def arrive(self, served, size=PHONE, **preferences):
        """By the printed address, with no more stored than these preferences."""
        self.resize(size)
        served.clear()
        self.visit(served.address)
        chosen = json.dumps({"language": "en", "pace": "instant"} | preferences)
        self.run("localStorage.setItem('pisti-preferences', arguments[0])", chosen)
        self.go("/")
        self.taps = 0
        return self

    def resize(self, size):
        """Gives the width that the page then has."""
        return set_viewport(self.driver, self.engine, *size)

    def visit(self, url):
        """Afresh, even if only its end differs from the address before."""
        self.driver.get("about:blank")
        self.driver.get(url)
        self.settle()

    def go(self, address):
        self.run("history.pushState(null, '', '#' + arguments[0]); look()", address)
        self.settle()

    def prefer(self, **preferences):
        self.run(
            "Object.entries(arguments[0]).forEach((each) => prefer(...each)); look()", preferences
        )
        self.settle()

    def unfold(self):
        """Open all that is folded away, but for the pile, and end any motion."""
        self.run(_UNFOLD)

    def reload(self):
        """By a script, as Firefox's driver would force it past any service worker."""
        self.run("window.isOld = true; setTimeout(() => location.reload())")
        self.until(lambda: not self.run("return window.isOld"))
        self.settle()

    def back(self):
        self.driver.back()
        self.settle()

    def settle(self):
        self.driver.execute_async_script(_SETTLED)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def tap(self, selector, text="", *, waits=True):
        """The first that is shown, and has this text. It is never the second of a double tap."""
        found = self.run(_TARGET, selector, text)
        assert found, f"no {selector} {text} in:\n{self.text('body')}"
        (element, x, y), (then, last_x, last_y) = found, self._last_tap
        if abs(x - last_x) < 30 and abs(y - last_y) < 30:
            time.sleep(max(0, then + _DOUBLE_TAP_SECONDS - time.monotonic()))
        element.click()
        self.taps, self._last_tap = self.taps + 1, (time.monotonic(), x, y)
        if waits:
            self.settle()

    def key(self, card):
        """By its rank, unless it has a key of its own."""
        name = card if card in ("2C", "TD") else card[0]
        self.tap(f".keypad [value='{name}']:enabled")

    def press(self, *keys):
        for key in keys:
            self.driver.switch_to.active_element.send_keys(key)
            self.settle()

    def fill(self, selector, text):
        field = self.driver.find_element("css selector", selector)
        if field.get_attribute("type") != "file":
            field.clear()
        field.send_keys(str(text))

    def all(self, selector, attribute="innerText"):
        """Of those that are shown."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((each) => each.getClientRects().length)
            .map((each) => each.getAttribute(arguments[1]) ?? each[arguments[1]])"""
        return self.run(script, selector, attribute)

    def text(self, selector):
        return " ".join(" ".join(self.all(selector)).split())

    @property
    def address(self):
        return self.run("return location.hash.slice(1)")

    @property
    def hand(self):
        return self.all(".hand button", "value")

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not (found := condition()):
            assert time.monotonic() < deadline, self.text("body")
            time.sleep(0.02)
        return found

    def complaints(self):
        """What the console has shown since this was last asked. Only Chromium tells."""
        return self.driver.get_log("browser") if self.engine == "chromium" else []
