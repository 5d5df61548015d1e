"""Every screen fits, can be hit with a thumb, and passes axe.

Each is measured at three sizes in both languages. axe is slow, so it sees each screen once, on the
next of those in turn and in light or dark; or all of them, with PISTI_THOROUGH=1.
"""

import os
from itertools import cycle, islice, product

import pytest

from tests.app.browser.user import DESKTOP, LARGE_PHONE, PHONE
from tests.app.test_ask import ENDING, OPEN
from tests.reviews.evenings import saved

_FAULTS = """
const faults = [];
const check = (fault, selector, isAtFault) => {
  for (const each of document.querySelectorAll(selector)) {
    if (!each.getClientRects().length || !isAtFault(each, each.getBoundingClientRect())) continue;
    faults.push(`${fault}: ${each.outerHTML.slice(0, 150)}`);
  }
};
const width = document.documentElement.clientWidth;
check("scrolls sideways", "html", (page) => page.scrollWidth > width || innerWidth > arguments[0]);
check("small", "a, button, summary, select, textarea, input, [data-graph]", (control) => {
  const box = (control.closest("label") ?? control).getBoundingClientRect();
  return Math.min(box.width, box.height) < 43.9;
});
check("cut off", "#app :not(svg *, option, optgroup)",
  (_, box) => box.width && (box.left < -0.5 || box.right > width + 0.5));
check("overflows", ".button, .key, .panel, .scores li, .seat, .choice span, .tiles a, td",
  (each) => each.scrollWidth > each.clientWidth + 1);
check("covered", ".fan .card:not(:last-child) > b",
  (corner, box) => box.right > corner.parentNode.nextElementSibling.getBoundingClientRect().left);
check("no suit", ":is(.card, .chip, .key):is(.C, .D, .H, .S)",
  (card) => !card.classList.contains(card.querySelector("use").getAttribute("href")[1]));
return faults;
"""
_AXE = """
const done = arguments[0];
axe.run({resultTypes: ["violations"]}).then(({violations}) => done(
  violations.filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 99)} ${nodes[0].failureSummary}`)));
"""
SIZES = DESKTOP, LARGE_PHONE, PHONE


def tour(user):
    """Comes to each screen in turn."""
    for address in (
        "/",
        "/rules",
        "/settings",
        "/new/play",
        "/new/table",
        "/drill",
        "/strategy",
        "/count",
        "/people",
        "/study?hand=J+x&pile=x+x&by=seat&count=20&deal=1",
        "/nowhere",
        "/matches",
    ):
        yield user.go(address)
    yield user.go("/progress")
    user.go("/matches")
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
    user.prefer(tutor="true")
    user.go("/ask/pisti:hand=7H9S/pile=7C/seat=1/deal=3/score=150,140")
    user.tap("[name=position]")
    yield user.tap(".hand [value='9S']")
    user.tap("[value=n]")
    user.tap(".hand [value='7H']")
    yield user.tap(".hand button")
    user.go("/drill/position/pisti:hand=7H9STD/pile=THKS4CTS7C/seat=1/deal=3")
    yield user.tap(".hand [value=TD]")


@pytest.mark.parametrize("language", ["en", "tr"])
def test_every_screen(language, user, served, axe, tmp_path):
    name = "Cuma akşamı, Kadıköy'deki kahvede büyük rövanş maçı.json"
    served.keep(saved(tmp_path, name, name="random", rounds=4))
    user.prefer(language=language)
    user.run(axe)
    themes, faults = ("light", "dark"), {}
    # The two languages take turns at the screens.
    turns = cycle(turn for each in product(SIZES, themes) for turn in (each, None))
    for _screen, turn in zip(tour(user), islice(turns, language == "tr", None), strict=False):
        user.unfold()
        for size in SIZES:
            found = user.run(_FAULTS, user.resize(size))
            for theme in themes:
                if (size, theme) == turn or os.environ.get("PISTI_THOROUGH"):
                    user.run("prefer('theme', arguments[0])", theme)
                    found += user.driver.execute_async_script(_AXE)
            faults |= dict.fromkeys(found, (user.address[:40], size) if found else None)
    assert not faults, "\n".join(map(str, faults.items()))
