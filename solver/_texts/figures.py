"""Figures as people read them."""

from pisti_fast._base.language import Message, _, ngettext

_ROUNDING_NOISE = 1e-4  # what sums of equal samples may leave of an interval


def for_people(text: str) -> str:
    return text.localized() if isinstance(text, Message) else text


def signed(value: float, digits: int = 0) -> str:
    """`+1.8`, `-3` or `0.0`."""
    return f"{value:+.{digits}f}" if round(value, digits) else f"{0:.{digits}f}"


def plus_minus(half_width: float, digits: int = 1, sign: str = "±") -> str:
    """An estimate never shows as ±0, which would pass for exact."""
    shown = max(half_width, 10.0**-digits) if half_width > _ROUNDING_NOISE else 0
    return f"{sign}{shown:.{digits}f}"


def percent(share: float, digits: int = 0) -> str:
    """A share from 0 to 1. Only what is certain shows as 0% or 100%."""
    step = 10.0**-digits
    number = f"{100 * share:.{digits}f}"
    bound = ""
    if 0 < 100 * share < step:
        bound, number = "<", f"{step:.{digits}f}"
    elif 100 - step < 100 * share < 100:
        bound, number = ">", f"{100 - step:.{digits}f}"
    # Turkish writes the sign first.
    return bound + _("{number}%").format(number=number)


def point_count(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def whole_percent(chance: float) -> str:
    """Only what is certain shows as 100, or as nothing."""
    return "-" if not chance else "100" if chance > 1 - 1e-9 else str(min(99, round(100 * chance)))
