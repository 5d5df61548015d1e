"""The command that takes up a sitting where it was left."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import click
from click.core import ParameterSource

from pisti_fast._base.language import _

_FILE_FLAGS = ("history", "progress")


def command_line(name: str, files: Iterable[object], flags: Mapping[str, Any]) -> str:
    """For the shell, in the language now spoken. A list is a flag that is repeated."""
    words = ["pisti", name, *map(_path, files)]
    for key, value in flags.items():
        flag = key.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
            continue
        for each in value if isinstance(value, list | tuple) else [value]:
            words += f"--{flag}", _path(each) if key in _FILE_FLAGS else str(each)
    return " ".join(map(_quoted, words + _language()))


def _language() -> list[str]:
    """English is named only if it was asked for, as the locale may be another."""
    flag, context = _("--lang en"), click.get_current_context()
    sources = (each.get_parameter_source("lang") for each in (context, context.find_root()))
    return flag.split() if flag != "--lang en" or ParameterSource.COMMANDLINE in sources else []


def _path(file: object) -> str:
    return os.path.join(os.curdir, str(file)) if str(file).startswith("-") else str(file)


def _quoted(word: str) -> str:
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"
