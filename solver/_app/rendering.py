"""The templates, styles and scripts, and what the templates may call."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from pisti_fast._base.language import LANGUAGES, N_, _, card_count, current_language, using_language
from pisti_fast._cards.card import BY_NAME
from pisti_fast._cards.numbers import RANK_LABELS, RANK_LETTERS
from solver._app.exchange import Context, address
from solver._texts.figures import for_people

_FOLDER = Path(__file__).parent
REVIEW_STYLES = ("base", "controls", "cards", "table", "advice", "scoring", "review")
_STYLES = (*REVIEW_STYLES, "keypad", "home", "study")
_SCRIPTS = ("preferences", "morph", "motion", "screen", "navigation", "input")

_RANKS = {"A": N_("ace"), "J": N_("jack"), "Q": N_("queen"), "K": N_("king")}
_SUITS = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}
_CARD_IN_TEXT = re.compile(r"(10|[A2-9JQK])([♣♦♥♠])")
# What the dialogues say of typing, with what to say of tapping.
_BY_TOUCH = {
    "Type ? if you do not know.": N_("You need not know."),
    "There is no hint until the record is mended: use list, and fix or set.": N_(
        "There is no hint until the record is mended: use Fix, or describe the table afresh."
    ),
    "The top card is not known; if you see it, type: fix ? CARD": N_(
        "The top card is not known; if you see it, name it with Fix."
    ),
}


class Face(NamedTuple):
    rank: str  # empty for a card that is not seen
    suit: str  # its letter; empty if only the rank is known
    points: int
    spoken: str


def face(name: str) -> Face:
    """Of a card as JSON writes it."""
    if name[0] not in RANK_LETTERS:
        return Face("", "", 0, _("a card not seen"))
    rank, suit = RANK_LABELS[RANK_LETTERS.index(name[0])], name[1:]
    spoken = _(_RANKS[rank]) if rank in _RANKS else rank
    if suit:
        spoken = _("{rank} of {suit}").format(rank=spoken, suit=_(_SUITS[suit]))
    return Face(rank, suit, BY_NAME[name[0] + (suit or "S")].points, spoken)


def prose(text: str) -> Markup:
    """A sentence, with its cards picked out. U+FE0E keeps a suit from becoming an emoji."""
    text = for_people(text)
    text = ("İ" if text[:1] == "i" and current_language() == "tr" else text[:1].upper()) + text[1:]
    for typed, tapped in _BY_TOUCH.items():
        text = text.replace(_(typed), _(tapped))

    def picked_out(found: re.Match[str]) -> str:
        return f'<b class="pip{" red" * (found[2] in "♦♥")}">{found[0]}\ufe0e</b>'

    return Markup(_CARD_IN_TEXT.sub(picked_out, str(escape(text))))


def _in_each_language(text: str) -> dict[str, str]:
    said = {}
    for language in LANGUAGES:
        with using_language(language):
            said[language] = _(text)
    return said


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"prose": prose}
    templates.globals |= {"_": _, "N_": N_, "face": face, "address": address}
    templates.globals |= {"card_count": card_count, "in_each_language": _in_each_language}
    return templates


def load_templates() -> None:
    """Compile them all now, and not each when it is first shown."""
    for name in _templates().list_templates(["html"]):
        _templates().get_template(name)


def render(template: str, context: Context) -> str:
    return _unindented(_templates().get_template(f"{template}.html").render(context))


def _unindented(text: str) -> str:
    return re.sub(r"\n\s+", "\n", text).strip()


def _joined(folder: str, names: Sequence[str], suffix: str) -> str:
    files = (_FOLDER / folder / f"{name}{suffix}" for name in names)
    text = "".join(file.read_text("utf-8") for file in files)
    return _unindented(re.sub(r"(?s)/\*.*?\*/", "", text))


def style(names: Sequence[str] = _STYLES) -> str:
    return re.sub(r"\s*([{};])\s*", r"\1", _joined("styles", names, ".css"))


def script(*transport: str) -> str:
    """`transport` names the scripts that carry requests, such as `server` or `file`."""
    return _joined("scripts", (*_SCRIPTS, *transport), ".js")


def page_files(*transport: str) -> dict[str, bytes]:
    """The files that the page loads, by name. They hold nothing of the user's."""
    files = {
        "app.css": style(),
        "app.js": script(*transport),
        "icon.svg": (_FOLDER / "templates" / "icon.svg").read_text("utf-8"),
    }
    return {name: text.encode() for name, text in files.items()}
