"""The page of a review. With the extra `browser` and a Chromium, it is tried in that too."""

import json
import re

from tests.cli.running import json_lines, pisti
from tests.reviews.evenings import played_by, saved

QUICK = ("--iterations", 100, "--threads", 1, "--seed", 1)
HOSTILE = "</script><img src=x onerror=alert(1)>"


def written(folder, *args):
    ran = pisti("review", *args, *QUICK, "--html", folder / "page.html")
    assert ran.status == 0, ran.err
    return folder / "page.html"


def hostile_page(folder):
    rounds = [played_by("casual", 1, n).position() | {"id": HOSTILE, "seat": 1} for n in (1, 2)]
    (folder / "log.jsonl").write_text(json_lines(rounds))
    return written(folder, folder / "log.jsonl")


def test_a_page_is_small_and_whole(tmp_path):
    page = written(tmp_path, saved(tmp_path)).read_text("utf-8")
    rounds = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert [len(round["steps"]) for round in rounds] == [48, 12, 48]
    assert len(page.encode()) < 40_000 * len(rounds)  # so 25 rounds are under 1 MB
    assert not re.search(r"https?:|\ssrc=", page)


def test_ids_stay_text(tmp_path):
    page = hostile_page(tmp_path).read_text("utf-8")
    assert "<img" not in page
    assert "&lt;img src=x" in page


def test_only_a_page_is_written_over(tmp_path):
    match = saved(tmp_path)
    held = match.read_bytes()
    for target, said in ((match, "would be lost"), (tmp_path / "no" / "p.html", "Cannot open")):
        ran = pisti("review", match, "--html", target)
        assert (ran.status, said in ran.err) == (2, True)
    assert match.read_bytes() == held
    for _ in range(2):
        written(tmp_path, match, "--round", 2)


def opened(browser, file, **device):
    page, faults = browser.new_context(offline=True, **device).new_page(), []
    for event in ("pageerror", "console", "dialog"):
        page.on(event, faults.append)
    page.on("request", lambda request: request.url == file.as_uri() or faults.append(request))
    page.goto(file.as_uri())
    return page, faults


def test_in_a_browser_the_keys_step_through_every_play(browser, tmp_path):
    page, faults = opened(browser, written(tmp_path, saved(tmp_path)))
    cards = played_by("casual", 2, 1).played
    assert page.inner_text("#heading").startswith("Play 1, Left: ")
    assert (page.locator(".seat .back").count(), page.is_hidden("#figures")) == (11, True)
    page.keyboard.press("h")
    assert (page.locator(".seat .back").count(), page.is_visible("#beliefs")) == (0, True)
    page.keyboard.press("h")
    page.keyboard.press("m")
    assert ", You: " in page.inner_text("#heading")
    assert "is better" in page.inner_text("#reason")
    number = int(re.search(r"\d+", page.inner_text("#heading"))[0])
    assert page.inner_text(".card.played")[0] == cards[number - 1][0].replace("T", "1")
    for _ in range(108):
        page.keyboard.press("ArrowRight")
    assert page.inner_text("#heading").startswith("Play 48, You")
    assert page.is_disabled("#next")
    assert not faults


def test_on_a_phone_it_fits_and_is_in_turkish(browser, tmp_path):
    file = written(tmp_path, saved(tmp_path), "--lang", "tr")
    phone = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
    page, faults = opened(browser, file, **phone)
    page.tap("text=Sonraki hata")
    assert "hamle, Siz" in page.inner_text("#heading")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert (page.get_attribute("html", "lang"), faults) == ("tr", [])


def test_in_a_browser_ids_stay_text(browser, tmp_path):
    page, faults = opened(browser, hostile_page(tmp_path))
    assert HOSTILE in page.inner_text("#round")
    assert (page.locator("img").count(), faults) == (0, [])
