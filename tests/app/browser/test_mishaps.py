"""Whatever happens to the page, no play is lost and none is made twice."""

import os

import pytest

from tests.app.serving import last_match

# Both clicks of a double tap, at one place on the screen, some milliseconds apart.
_DOUBLE_TAP = """
const [selector, isAnswered, done] = arguments;
const box = document.querySelector(selector).getBoundingClientRect();
const at = {clientX: box.right - 4, clientY: box.y + box.height / 2};
const began = (window.lastDouble = (window.lastDouble ?? 1e7) + 1000);
const click = (detail) => {
  const event = new MouseEvent("click", {...at, detail, bubbles: true, cancelable: true});
  Object.defineProperty(event, "timeStamp", {value: began + 150 * detail});
  document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(event);
};
click(1);
const isBusy = () => document.body.getAttribute("aria-busy") === "true";
const again = () => (isAnswered && isBusy() ? setTimeout(again) : done(click(2)));
again();
"""


_WATCH_THE_HAND = """
const hand = document.querySelector(".hand");
new MutationObserver((changes) => {
  const removed = changes.flatMap((change) => [...change.removedNodes]);
  window.wasTakenOut ||= removed.some((node) => node.contains(hand));
}).observe(document.body, {childList: true, subtree: true});
"""


def at_a_table(user):
    user.go("/new/table")
    user.tap("[name=seat][value='4']")
    user.run(
        "for (const key of arguments[0]) document.querySelector(`[data-key='${key}']`).click()",
        "5K7834",
    )
    user.until(
        lambda: len(user.all(".own [data-card]")) == 4 and user.text(".prompt").endswith("play?")
    )
    user.settle()


def plays(served):
    return [
        each["played"] for each in last_match(served)["rounds"][0]["entries"] if "played" in each
    ]


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_double_tap_counts_once(is_answered, user, served):
    for selector in ("#play", ".hand button:nth-child(2)"):
        user.driver.execute_async_script(_DOUBLE_TAP, selector, is_answered)
        user.settle()
    assert (len(user.hand), len(served.files())) == (3, 1)
    at_a_table(user)
    user.driver.execute_async_script(_DOUBLE_TAP, "#key-9", is_answered)
    user.settle()
    assert plays(served) == ["9"]


def test_quick_taps_at_a_table_all_count(user, served):
    at_a_table(user)
    user.run("for (const id of ['key-9', 'key-1', 'key-1']) document.getElementById(id).click()")
    user.until(lambda: user.text(".prompt") == "What did you play?")
    assert plays(served) == ["9", "A", "A"]


def test_a_reload_back_and_a_second_tab_lose_nothing(user, served):
    user.tap("#play")
    user.tap(".hand button")
    hand, link, first = user.hand, user.driver.current_url, user.driver.current_window_handle
    user.reload()
    assert user.hand == hand
    user.back()
    user.tap("#resume")
    user.run("addEventListener('visibilitychange', (event) => event.stopPropagation(), true)")
    user.driver.switch_to.new_window("tab")
    user.visit(link)
    user.tap(".hand button")
    user.driver.close()
    user.driver.switch_to.window(first)
    held = last_match(served)
    user.tap(".hand button:last-child")  # on a page that has been kept from catching up
    assert (user.hand, last_match(served)) == (hand[1:], held)
    assert "out of date" in user.text("#notice")


@pytest.mark.skipif("PISTI_SITE" in os.environ, reason="the site goes on without its host")
def test_a_killed_server_loses_nothing(user, served):
    user.tap("#play")
    user.tap(".hand button")
    hand, address = user.hand, user.address
    served.kill()
    user.tap(".hand button")
    assert "does not answer" in user.text("#trouble")
    served.start()
    user.tap("#again")
    assert "Open the address" in user.text("#trouble")
    user.visit(f"{served.address}#{address}")
    assert (user.hand, user.all("#trouble"), "token" in user.driver.current_url) == (
        hand,
        [],
        False,
    )
    user.visit(f"{served.address}false")
    assert user.all("#trouble")
    user.tap("#again")
    assert user.all("#resume")
    user.complaints()


def test_long_work_shows_progress_and_stops(browser, serve):
    user = browser.arrive(
        serve({"time": 600, "threads": 1}), opponents="level:1", partner="level:1"
    )
    user.tap("#play")
    user.run(_WATCH_THE_HAND)
    user.tap("#hint", waits=False)
    user.until(lambda: any(float(value or 0) > 0 for value in user.all("progress", "value")))
    user.tap("[name=stop]")
    assert user.all(".hand .best")
    assert not user.run("return window.wasTakenOut")  # as that would lose a tap on it


def test_it_starts_in_the_browsers_language_and_keeps_a_choice(user):
    user.run("localStorage.removeItem('pisti-preferences')")
    user.run("Object.defineProperty(navigator, 'languages', {value: ['de', 'tr-TR', 'en']})")
    user.go("/")
    assert (user.text("#play")[:10], user.all("html", "lang")) == ("Maça başla", ["tr"])
    user.tap(".language")
    user.go("/settings")
    user.tap("label", "Dark")
    user.reload()
    assert (user.text("h1"), user.all("html", "data-theme")) == ("Settings", ["dark"])
