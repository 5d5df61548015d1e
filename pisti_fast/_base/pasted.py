"""Text as a phone or a chat leaves it."""

import re
import unicodedata

# The soft hyphen, zero-width spaces and joiners, marks of direction, and the byte-order mark.
INVISIBLE = "\xad\u061c\ufeff" + "".join(
    map(chr, (*range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x2070)))
)
_WITHOUT_INVISIBLE = str.maketrans("", "", INVISIBLE)
_WRAPPING = "`'\"<>()[]“”„‘’«»*_~|.!;/"  # quotes, Markdown and the end of a sentence
# Look-alikes; and what is never part of a line: escapes, and the mark of a quoted reply.
_PLAIN = str.maketrans("ı‐‑‒–—−⁄∕×", "i------//x", "\\>")


def visible(text: str, gap: str = "") -> str:
    """Without INVISIBLE marks. A zero-width space becomes `gap`."""
    return text if text.isascii() else text.replace("\u200b", gap).translate(_WITHOUT_INVISIBLE)


def clean_line(text: str) -> str:
    """A position's line as it was written, but for the case of its letters."""
    if "%" in text:
        from urllib.parse import unquote  # a hint must not wait for it

        text = unquote(unquote(text))  # a link within a link is encoded twice
    if not text.isascii():  # ş is s, and ： is :
        letters = unicodedata.normalize("NFKD", visible(text))
        text = "".join(c for c in letters if unicodedata.category(c) != "Mn")
    # An ellipsis stays, to be refused: it says that the line was cut short.
    text = "".join(text.translate(_PLAIN).split()).replace("...", "…").strip(_WRAPPING)
    return re.sub("(?<=[:/])/+", "", text)  # as in pisti://
