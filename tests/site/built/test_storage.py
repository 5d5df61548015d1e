"""Matches in the browser: refused, full, from a later version, in two tabs, and moved."""

import zipfile

from tests.app.serving import last_match
from tests.cli.running import pisti
from tests.reviews.evenings import saved
from tests.site.built.test_visits import only_chromium

# So that two tabs tap at one moment, and neither catches up before.
_TAP_WHEN_TOLD = """
const [selector] = arguments;
addEventListener("visibilitychange", (event) => event.stopPropagation(), true);
window.channel = new BroadcastChannel("test");
channel.onmessage = () => document.querySelector(selector).click();
"""


def test_a_play_that_finds_no_room_is_not_shown(user, host):
    command, origin = only_chromium(user), {"origin": f"http://127.0.0.1:{host.port}"}
    command("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    user.tap("#play")
    assert ("no room" in user.text("#trouble"), user.hand, host.files()) == (True, [], {})
    user.tap("#trouble a")
    assert user.all("[name=export]")
    command("Storage.overrideQuotaForOrigin", origin)
    user.go("/")
    user.tap("#play")
    assert (len(user.hand), len(host.files())) == (4, 1)


def test_lasting_storage_is_asked_for_and_a_refusal_is_said(user):
    user.run("""
        Object.defineProperty(navigator, "storage", {value: {
          persist: async () => (window.wasAsked = true), persisted: async () => false}})""")
    assert not user.all("#storage")
    user.tap("#play")
    user.go("/")
    assert user.run("return window.wasAsked")
    user.tap("#storage")
    assert "Export them" in user.text("#storage")


def test_a_later_format_is_left_alone(user, host):
    user.tap("#play")
    held = host.files()
    user.driver.execute_async_script(
        "indexedDB.open('pisti', 99).onsuccess = ({target}) => arguments[0](target.result.close())"
    )
    user.reload()
    assert ("later version" in user.text("#trouble"), host.files()) == (True, held)


def test_two_tabs_that_play_at_once_make_one_play(user, host):
    user.tap("#play")
    hand, link, first = user.hand, user.driver.current_url, user.driver.current_window_handle
    user.run(_TAP_WHEN_TOLD, ".hand button:first-child")
    user.driver.switch_to.new_window("tab")
    user.visit(link)
    user.run(_TAP_WHEN_TOLD, ".hand button:last-child")
    user.run("new BroadcastChannel('test').postMessage('now')")
    user.until(lambda: len(user.hand) == 3)
    user.settle()
    left, notices = user.hand, user.all("#notice")
    user.driver.close()
    user.driver.switch_to.window(first)
    user.until(lambda: user.hand == left)
    [_file] = host.files()
    assert len({*hand} & {*last_match(host)["rounds"][0]["played"]}) == 1
    assert len(notices + user.all("#notice")) == 1


def test_everything_is_imported_and_exported_for_the_terminal(user, host, tmp_path):
    file = saved(tmp_path, "Cuma akşamı.json", rounds=1)
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr(file.name, data := file.read_text().encode("utf-16"))
    user.tap("#play")
    user.go("/matches")
    user.fill("[type=file]", tmp_path / "all.zip")
    user.until(lambda: len(user.all("#list a")) == 2)
    user.reload()
    assert user.text("#list a").startswith("Cuma akşamı At a real table")
    if user.engine != "webkit":  # whose test browser asks where to save
        user.tap("[name=export]")
        [exported] = user.until(lambda: [*filter(zipfile.is_zipfile, user.downloads.glob("*.zip"))])
        zipfile.ZipFile(exported).extractall(folder := tmp_path / "out")
        assert (folder / file.name).read_bytes() == data
        assert [pisti("score", each).status for each in folder.iterdir()] == [0, 0]
