"""Whole matches, by touch and by keyboard."""

from tests.app.browser.user import DESKTOP, ENTER, SHIFT, TAB
from tests.app.serving import last_match
from tests.cli.running import pisti
from tests.records.games import entries, finished_game
from tests.reviews.evenings import saved

_WATCH_MOTION = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, ...timing) {
  const felt = document.getElementById("felt").dataset;
  const [, x, y] = JSON.stringify(frames).match(/translate\\((\\S+)px, (\\S+)px/) ?? [];
  const side = Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "you" : "top";
  if (x) moved.push([this.classList[0], side, this.matches(".fan") ? felt.to : felt.from]);
  return animate.call(this, frames, ...timing);
};
"""


def test_a_match_is_played_and_reviewed(user, served, tmp_path):
    user.prefer(target="21")
    user.tap("#play")
    assert (user.taps, len(user.hand)) == (1, 4)
    user.tap("#hint")
    user.tap(".hand .best")
    user.tap("#undo")
    while not user.all(".result"):
        user.tap(".hand button:last-child" if user.hand else "#go-on")
    [data] = served.files().values()
    (file := tmp_path / "match.json").write_bytes(data)
    score = pisti("score", file, "--json").json
    assert (user.all(".standing b"), score["over"]) == ([*map(str, score["points"])], True)
    user.tap("#ending a")
    user.tap(".fault")
    user.tap("#retry")
    user.tap("#skip")
    assert user.all(".hand .best")
    user.back()
    assert user.all("#retry")


def test_a_real_round_is_followed_in_70_taps(user):
    """From the first screen, in a round with face-down cards to name; and so to the match's end."""
    game, seat = finished_game(1), 2
    user.prefer(target="5")
    user.tap("a[href='#/new/table']")
    user.tap(f"[name=seat][value='{seat}']")
    for _key, cards in (listed := list(entries(game, seat))):
        for card in cards:
            user.key(card)
    assert (user.taps, "hidden" in dict(listed)) == (67, True)
    assert user.all(".total td") == [*map(str, game.points()[::-1])]
    assert user.all(".result")


def test_cards_move_from_their_player_and_to_their_taker(user):
    user.prefer(pace="fast")
    user.run(_WATCH_MOTION)
    user.tap("#play")
    while not any(what == "fan" for what, _side, _seat in user.run("return moved")):
        user.tap(".hand button:last-child")
    user.tap(".hand button")
    moved = user.run("return moved")
    assert {side for _what, side, _seat in moved} == {"you", "right", "top", "left"}
    assert all(side == seat for _what, side, seat in moved)


def test_all_of_it_works_by_keyboard(user, served):
    def reach(selector, key=TAB):
        for _stop in range(40):
            if user.run("return document.activeElement.matches(arguments[0])", selector):
                return user.press(ENTER)
            user.press(key)
        raise AssertionError(f"Tab never reaches {selector}")

    user.resize(DESKTOP)
    reach("#play")
    user.press("h")
    reach(".hand .best")
    user.press(ENTER)  # the focus has stayed in the hand
    assert len(user.hand) == 2
    user.press("u")
    assert len(user.hand) == 3
    reach("a[href='#/']", SHIFT + TAB)
    reach("a[href='#/new/table']")
    reach("[name=seat]")
    user.press(*"5k78utd3")
    assert last_match(served)["rounds"][0]["entries"][-1] == {"hand": ["7", "T", "TD", "3"]}


def test_a_match_is_imported_renamed_exported_and_deleted(user, served, tmp_path):
    file = saved(tmp_path, rounds=1)
    user.go("/matches")
    user.fill("[type=file]", file)
    user.until(lambda: user.all("[name=rename]"))
    user.fill("[name=name]", "Cuma akşamı" + ENTER)
    user.until(lambda: user.text("h1") == "Cuma akşamı")
    if user.engine != "webkit":  # whose test browser asks where to save
        user.tap("[name=export]")
        exported = user.downloads / "Cuma akşamı.json"
        user.until(lambda: exported.exists() and exported.read_bytes() == file.read_bytes())
    user.tap("[name=delete]")
    assert not user.all("#list a")
    user.tap("#notice button")
    assert served.files() == {"Cuma akşamı.json": file.read_bytes()}


def test_a_position_is_asked_about_and_its_address_is_enough(user):
    user.tap("a[href='#/position']")
    for card in ("7", "J", "2C", "9", "5"):
        user.key(card)
    user.tap("#under label", "alone")
    user.tap("#ask")
    figures, link = user.text(".moves"), user.driver.current_url
    assert link.endswith("/#/ask/pisti:hand=7J2C9/pile=5")
    user.tap("[name=suppose]")
    assert user.text(".claim") == "Right holds J"
    user.visit(link)
    assert user.text(".moves") == figures
