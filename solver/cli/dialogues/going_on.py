"""What is said on leaving: the command that goes on from there."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click
from click.core import ParameterSource

from pisti_fast._base.language import _, ngettext
from solver._dialogues.drill import DrillDialogue
from solver._dialogues.match import MatchDialogue
from solver._dialogues.table import TableDialogue
from solver._service.requests import ANALYSE_KEYS, HINT_KEYS, Request, options
from solver.cli.screens.terminal import tell

_FILE_FLAGS = ("history", "progress")
_PLAY_SWITCHES = {"tutor": False, "review": True}  # each with its default


def match_farewell(dialogue: MatchDialogue[Any], flags: Request, history: Sequence[str]) -> None:
    """The command's flags bring back what the match's file does not keep."""
    saver = dialogue.saver
    if saver.has_failed or not (saver.file and saver.is_saved):
        return
    if isinstance(dialogue, TableDialogue):
        kept = options(flags, "hints", *HINT_KEYS) | {"history": history}
        kept |= dialogue.statements().to_flags()
    else:
        kept = {key: not usual for key, usual in _PLAY_SWITCHES.items() if flags[key] != usual}
        kept |= options(flags, "remember", *ANALYSE_KEYS)
    note, name = _("Saved. To go on: {command}"), saver.command
    if dialogue.match.standing.is_over:
        note, name = _("Saved. To go over it: {command}"), "review"
        kept = options(kept, "history", *ANALYSE_KEYS)
    tell(note.format(command=_command_line(name, [saver.file.label], kept)))


def drill_farewell(dialogue: DrillDialogue, files: Sequence[str], flags: Request) -> None:
    progress = dialogue.saver.content
    if not (dialogue.has_begun and progress.unlearnt):
        return
    if dialogue.next_index and "seed" in flags:  # or going on would set the same ones again
        flags = flags | {"index": dialogue.next_index}
    count, due = len(progress.unlearnt), len(progress.due(dialogue.today))
    note = ngettext(
        "{count} drill is to come back, {due} today. To go on: {command}",
        "{count} drills are to come back, {due} today. To go on: {command}",
        count,
    )
    tell(note.format(count=count, due=due, command=_command_line("drill", files, flags)))


def _command_line(name: str, files: Iterable[object], flags: Mapping[str, Any]) -> str:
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
