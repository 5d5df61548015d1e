"""Which language to speak."""

import locale
import os
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile

from pisti_fast._base.language import LANGUAGES


def chosen_language(args: Sequence[str]) -> str:
    """`--lang` wherever it stands, so that help and Click's complaints obey it; else the locale."""
    flags = list(takewhile(lambda arg: arg != "--", args))
    asked = [value for flag, value in pairwise(flags) if flag == "--lang"]
    asked += [flag.removeprefix("--lang=") for flag in flags if flag.startswith("--lang=")]
    for name in [*reversed(asked), *_locale_names()]:
        if (language := name[:2].lower()) in LANGUAGES:
            return language
    return LANGUAGES[0]


def _locale_names() -> list[str]:
    """In gettext's order: LANGUAGE is a list of wishes, and the others name one locale."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if names := os.environ.get(variable):
            return names.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
