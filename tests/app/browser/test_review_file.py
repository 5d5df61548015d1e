"""The one file of `review --html`, opened from the disk."""

import pytest

from tests.app.browser.user import LEFT, PHONE, RIGHT
from tests.app.test_review import HOSTILE, File, hostile_file
from tests.reviews.evenings import saved

_TAP_BESIDE_A_MARK = """
const graph = document.querySelector("[data-graph]");
const [box, mark] = [graph.getBoundingClientRect(), graph.querySelector("use")];
const clientX = box.x + (box.width * parseFloat(mark.getAttribute("x"))) / 100 - 20;
graph.dispatchEvent(new MouseEvent("click", {clientX, clientY: box.y + 2, bubbles: true}));
return mark.dataset.link;
"""


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    return File(folder, saved(folder, name="random"), "--round", 3)


@pytest.fixture
def reader(browser):
    browser.complaints()
    browser.resize(PHONE)
    yield browser
    assert not browser.complaints()
    assert browser.run("return performance.getEntriesByType('resource')") == []


def heading(reader):
    return reader.address, reader.text("#heading").partition(",")[0]


def test_the_address_follows_the_play(file, reader):
    reader.visit(f"{file.path.as_uri()}#3-20")
    assert heading(reader) == ("3-20", "Play 20")
    reader.press(RIGHT, RIGHT, RIGHT, LEFT)
    reader.reload()
    assert heading(reader) == ("3-22", "Play 22")
    reader.back()
    assert heading(reader) == ("3-20", "Play 20")
    reader.tap("header a")
    [link, *_others] = reader.all(".fault", "href")
    reader.tap(".fault")
    assert heading(reader) == (link[1:], f"Play {link[3:]}")


def test_the_hands_are_shown_on_request(file, reader):
    reader.visit(f"{file.path.as_uri()}#3-1")
    assert (len(reader.all(".backs i")), reader.all(".moves")) == (11, [])
    reader.press("h")
    assert (len(reader.all(".seat .chip")), reader.all(".backs i")) == (12, [])
    assert reader.all(".beliefs")
    reader.press("h")


def test_a_thumb_reaches_the_whole_pile_and_the_graphs_marks(file, reader):
    step = max(
        file.rounds["3"],
        key=lambda step: (
            len(file[f"3-{step}"].all(".pile")[0].all(".chip"))
            if file[f"3-{step}"].all(".pile")
            else 0
        ),
    )
    reader.visit(f"{file.path.as_uri()}#3-{step}")
    reader.tap(".pile summary")
    assert (
        len(reader.all(".pile .chip"))
        == int(reader.all(".caption", "textContent")[0].split()[0])
        > 5
    )
    assert reader.text(".key-of") == "doubtful mistake blunder"
    link = reader.run(_TAP_BESIDE_A_MARK)
    reader.until(lambda: reader.address == link)


def test_ids_stay_text(reader, tmp_path):
    reader.visit(hostile_file(tmp_path).path.as_uri())
    reader.tap(".sheet a")
    assert (HOSTILE in reader.text("h1"), reader.all("img")) == (True, [])
