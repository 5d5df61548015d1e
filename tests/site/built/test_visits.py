"""A first visit, a visit with no network, a new version, and a browser that cannot run it."""

import re

import pytest

from solver._site.builder.pages import app_files
from tests.app.browser.user import PHONE
from tests.app.serving import last_match

_VERSION = """
const { version } = JSON.parse(document.getElementById("site").textContent);
return [version, getComputedStyle(document.body).getPropertyValue("--mark")];
"""


def publish(host):
    """Another version, with a mark in its styles, in place of the old. Gives its stylesheet."""
    parts = {}
    for file in host.folder.glob("*-??????????.*"):
        parts[re.sub(r"-\w+", "", file.name)] = file.read_bytes()
        file.unlink()
    parts["app.css"] += b"body{--mark:new}"
    for name, data in app_files(parts).items():
        (host.folder / name).write_bytes(data)
    return next(host.folder.glob("*.css"))


def play_to_the_end(user):
    while not user.all(".result"):
        user.tap(".hand button:last-child" if user.hand else "#go-on")


def only_chromium(user):
    if user.engine != "chromium":
        pytest.skip("only Chromium's driver can bring this about")
    return user.driver.execute_cdp_cmd


def test_the_first_screen_and_the_rules_come_before_the_engine(browser, host):
    host.gives_engine.clear()
    browser.resize(PHONE)
    browser.driver.get(host.address)
    browser.until(lambda: browser.all("#play") and browser.all("#loading progress"))
    browser.tap("a[href='#/rules']", waits=False)
    browser.until(lambda: browser.all(".example"))
    browser.driver.back()
    browser.until(lambda: browser.all("#play"))
    browser.tap("#play", waits=False)  # which waits its turn
    host.gives_engine.set()
    browser.settle()
    assert (len(browser.hand), browser.all("#loading")) == (4, [])


def test_a_whole_match_is_played_and_reviewed_offline(user, host):
    assert sum(name.endswith(".xz") for name in host.requests) == 1
    host.kill()
    user.visit(f"{host.address}index.html?from=home#/settings")
    assert "works without a network" in user.text("#device")
    user.go("/")
    user.tap("#play")
    user.tap(".hand button")
    hand = user.hand
    user.reload()
    assert user.hand == hand
    play_to_the_end(user)
    user.tap("#ending a")
    assert user.all(".sheet")


def test_it_asks_for_nothing_but_its_own_files(user, host):
    user.tap("#play")
    user.tap("#hint")
    loaded = user.run("return performance.getEntriesByType('resource').map((each) => each.name)")
    assert all(name.startswith(host.address) for name in loaded)
    assert {*host.requests} <= {"", *(file.name for file in host.folder.iterdir())}


def test_each_visit_deals_other_cards(user, host):
    """Although each starts from the same snapshot."""
    user.run("localStorage.removeItem('pisti-search')")
    seeds = set()
    for _visit in range(2):
        user.visit(host.address)
        user.tap("#play")
        seeds.add(last_match(host)["seed"])
    assert len(seeds) == 2


def test_a_new_version_waits_until_the_match_is_over(user, host):
    user.tap("#play")
    user.tap(".hand button")
    old, hand, link = user.run(_VERSION), user.hand, user.driver.current_url
    publish(host)
    user.reload()
    user.until(lambda: user.run("return hasUpdate()"))
    host.kill()
    user.visit(host.address)
    assert (user.run(_VERSION), len(user.all("#update"))) == (old, 1)
    user.visit(link)
    assert (user.run(_VERSION), user.hand) == (old, hand)
    play_to_the_end(user)
    user.tap("a[href='#/']", waits=False)
    user.until(lambda: user.all("#play"))
    user.settle()
    version, mark = user.run(_VERSION)
    assert (version != old[0], mark) == (True, "new")
    assert len(user.run("return ownCaches()")) == 1
    user.visit(link)
    assert user.all(".result")


@pytest.mark.parametrize("fault", ["missing", "changed"])
def test_half_a_version_is_never_used(fault, user, host):
    old, styles = user.run(_VERSION), publish(host)
    whole = styles.read_bytes()
    styles.unlink() if fault == "missing" else styles.write_bytes(whole[:99])
    assert user.run("return keepLatest().then(() => 'kept', () => 'failed')") == "failed"
    user.tap("#play")
    user.visit(host.address)
    assert (user.run(_VERSION), user.all("#update")) == (old, [])
    styles.write_bytes(whole)
    user.visit(host.address)
    user.until(lambda: user.run("return hasUpdate()"))
    user.reload()
    user.tap("[name=update]", waits=False)
    user.until(lambda: user.all("#resume") and not user.all("#update"))
    assert user.run(_VERSION)[1] == "new"


def test_a_failed_download_is_said_and_tried_again(browser, host):
    [engine] = host.folder.glob("*.xz")
    whole = engine.read_bytes()
    engine.write_bytes(whole[:9999])
    browser.driver.get(host.address)
    browser.until(lambda: "could not be fetched" in browser.text("#trouble"))
    engine.write_bytes(whole)
    browser.tap("#again")
    browser.tap("#play")
    assert (len(browser.hand), browser.all("#trouble")) == (4, [])


def test_it_can_be_installed(user):
    assert only_chromium(user)("Page.getInstallabilityErrors", {})["installabilityErrors"] == []


@pytest.mark.parametrize(
    ("lack", "said"),
    [("delete window.WebAssembly", "needs WebAssembly"), ("WebAssembly.validate = () => 0", "old")],
)
def test_a_browser_that_cannot_run_it_is_told_why(lack, said, browser, host):
    [support] = host.folder.glob("support-*.js")
    support.write_text(f"{lack};{support.read_text()}")
    browser.driver.get(host.address)
    assert (said in browser.text("#trouble"), browser.all("#again, #play")) == (True, [])


def test_a_page_opened_as_a_file_says_so(browser, site):
    browser.driver.get((site / "index.html").as_uri())
    assert "web server" in browser.text("#trouble")
