"""Every screen fits, can be hit with a thumb, and passes axe.

Each is measured at three sizes in both languages. axe is slow, so it sees each screen once, on the
next of those in turn and in light or dark; or all of them, with PISTI_THOROUGH=1.
"""

import os
from itertools import cycle, product

from tests.app.browser.user import DESKTOP, LARGE_PHONE, PHONE
from tests.app.test_ask import ENDING, OPEN
from tests.reviews.evenings import saved

_FAULTS = """
const faults = [];
const named = (each) => `${each.tagName}#${each.id}.${each.getAttribute("class")} ${each.textContent.trim().slice(0, 30)}`;
const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
const width = document.documentElement.clientWidth;
if (document.documentElement.scrollWidth > width || innerWidth !== arguments[0]) faults.push("scrolls sideways");
for (const control of shown("a, button, summary, select, textarea, input, [data-graph]")) {
  const box = (control.closest("label") ?? control).getBoundingClientRect();
  if (Math.min(box.width, box.height) < 43.9) faults.push(`small: ${named(control)}`);
}
for (const each of shown("#app :not(svg *, option, optgroup)")) {
  const box = each.getBoundingClientRect();
  if (box.width && (box.left < -0.5 || box.right > width + 0.5)) faults.push(`cut off: ${named(each)}`);
}
for (const each of shown(".button, .key, .panel:not(.felt *), .scores li, .who, .choice span, .tiles a, td")) {
  if (each.scrollWidth > each.clientWidth + 1) faults.push(`overflows: ${named(each)}`);
}
for (const card of shown(".fan .card:not(.back):not(:last-child)")) {
  const corner = card.firstElementChild.getBoundingClientRect();
  if (corner.right > card.nextElementSibling.getBoundingClientRect().left) faults.push(`covered: ${named(card)}`);
}
for (const card of shown(":is(.card, .chip, .key):is(.C, .D, .H, .S)")) {
  if (!card.classList.contains(card.querySelector("use").getAttribute("href")[1])) faults.push(`no suit: ${named(card)}`);
}
return faults;
"""
_AXE = """
const done = arguments[0];
axe.run({resultTypes: ["violations"]}).then(({violations}) => done(
  violations.filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 99)} ${nodes[0].failureSummary}`)));
"""
SIZES = DESKTOP, LARGE_PHONE, PHONE


def tour(user, folder):
    """Comes to each screen in turn."""
    saved(
        folder, "Cuma akşamı, Kadıköy'deki kahvede büyük rövanş maçı.json", name="random", rounds=4
    )
    for address in (
        "/",
        "/rules",
        "/settings",
        "/new/play",
        "/new/table",
        "/drill",
        "/nowhere",
        "/matches",
    ):
        yield user.go(address)
    yield user.tap("#list a")
    yield user.tap("#review")
    user.prefer(hands="true")
    yield user.tap(".fault")
    yield user.go(user.address.rpartition("/")[0] + "/1-end")
    user.go("/matches")
    user.tap("#list a")
    yield user.tap("#resume")
    for card in ("TD", "K", "7", "2C", "J", "T"):
        user.key(card)
    yield
    yield user.tap("a[href$=menu]")
    yield user.tap("a[href$=fix]")
    yield user.tap(".plays a")
    user.go(user.address.partition("/fix")[0] + "/menu")
    user.tap("[value=set]")
    user.tap("#deal-2")
    yield user.tap("#turn-1")
    user.prefer(game="4-alone")
    user.go("/new/play")
    user.tap("[name=chosen]")
    yield user.tap("#hint")
    yield user.go("/position/pisti:hand=7JTD2C/top=T/seen=A23456789?slot=seen")
    yield user.go(f"/ask/{ENDING}")
    yield user.tap(".hand button")
    yield user.go(f"/ask/{OPEN}")
    user.go("/drill/position/pisti:hand=7H9STD/pile=THKS4CTS7C/seat=1/deal=3")
    yield user.tap(".hand [value=TD]")


def test_every_screen(user, served, axe):
    user.run(axe)
    themes, faults = ("light", "dark"), {}
    in_turn = cycle(product(SIZES, ("en", "tr"), themes))
    for _screen in tour(user, served.folder):
        turn, address = next(in_turn), user.address[:40]
        for language in ("tr", "en"):
            user.prefer(language=language)
            user.unfold()
            for size in SIZES:
                user.resize(size)
                found = user.run(_FAULTS, size[0])
                for theme in themes:
                    if (size, language, theme) == turn or os.environ.get("PISTI_THOROUGH"):
                        user.run("prefer('theme', arguments[0])", theme)
                        found += user.driver.execute_async_script(_AXE)
                faults |= dict.fromkeys(found, (address, language, size))
    assert faults == {}
