"""Which language to speak."""

import locale
import os
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile

from pisti_fast._base.language import LANGUAGES


def chosen_language(args: Sequence[str]) -> str:
    return asked_language(args) or _first_known(_locale_names()) or LANGUAGES[0]


def asked_language(args: Sequence[str]) -> str | None:
    """`--lang` wherever it stands, so that help and Click's complaints obey it."""
    flags = list(takewhile(lambda arg: arg != "--", args))
    asked = [value for flag, value in pairwise(flags) if flag == "--lang"]
    asked += [flag.removeprefix("--lang=") for flag in flags if flag.startswith("--lang=")]
    return _first_known(asked[::-1])


def _first_known(names: list[str]) -> str | None:
    return next((code for name in names if (code := name[:2].lower()) in LANGUAGES), None)


def _locale_names() -> list[str]:
    """In gettext's order: LANGUAGE is a list of wishes, and the others name one locale."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return names.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
