"""Reviewing the rounds of one or many files, one at a time, so that memory does not grow."""

import io
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Any

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _, translated
from pisti_fast._reading.files import MOST_FILE_BYTES, parse_position, read_positions
from solver._progress.keeping import keep
from solver._reviews.judge import Judge, Judged, judged
from solver._reviews.summary import Summary
from solver._service.requests import HINT_KEYS, Request, without
from solver._service.review_requests import (
    FOCUS_KEYS,
    ListedRound,
    listed_match,
    listed_round,
    nothing_to_review,
    with_transcripts,
)
from solver.cli.input import opened, read_keys, request_from, saved_match
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import tell
from solver.cli.store import own_store

MOST_FILES = 500
_SPOOLED_BYTES = 1 << 16
_OF_A_MATCH = (*FOCUS_KEYS, "history", "round")

Rounds = Iterator[tuple[ListedRound, Judged]]


def rounds_in(files: Sequence[str | None], flags: Request) -> list[ListedRound]:
    """Every file is read, and refused if need be, before any round is judged."""
    if len(files) > MOST_FILES:
        raise InputError(Message("Name at most {limit} files.", limit=MOST_FILES), "too_large")
    listed: list[ListedRound] = []
    for source, (file, name) in enumerate(zip(files, _names_of(files), strict=True)):
        try:
            listed += (each._replace(source=source) for each in _rounds_of(file, name, flags))
        except InputError as error:
            if not name or error.code == "bad_file":
                raise
            message = Message("In {path}: {problem}", path=printable(name), problem=error.message)
            raise InputError(message, error.code, error.field) from None
    return listed


def _names_of(files: Sequence[str | None]) -> list[str]:
    """None for a file by itself. Files of one name keep their folders."""
    paths = [file or "" for file in files]
    shared = Counter(map(os.path.basename, set(paths)))
    names = [path if shared[name := os.path.basename(path)] > 1 else name for path in paths]
    return names if len(files) > 1 else [""] * len(files)


def _rounds_of(file: str | None, name: str, flags: Request) -> Iterator[ListedRound]:
    items = _items_in(file)
    if len(items) == 1 and (match := saved_match(items[0], without(flags, _OF_A_MATCH))):
        yield from listed_match(match, flags, name)
        return
    if len(items) == 1 and "round" in flags:
        raise InputError(Message("--round needs a saved match."), "conflict", "round")
    for number, keys in enumerate(items, 1):
        if flags.get("round", number) != number:
            continue
        try:
            request = request_from(file, keys, without(flags, ("round", "mine")), HINT_KEYS)
            yield listed_round({"seat": 1} | request if "mine" in flags else request, name, number)
        except InputError as error:
            if len(items) == 1:
                raise
            message = Message("Round {number}: {problem}", number=number, problem=error.message)
            raise InputError(message, error.code, error.field) from None


def _items_in(file: str | None) -> list[Mapping[str, Any]]:
    """One round or match; or several rounds, as the arena logs them."""
    if file is None or (file != "-" and not os.path.exists(file)):
        return [read_keys(file)]
    with opened(file) as stream:
        data = stream.read(MOST_FILE_BYTES + 1)
    try:
        return [parse_position(data)]
    except InputError:
        items = read_positions(io.BytesIO(data))
        if len(items) < 2 or not all(isinstance(item, dict) for item in items):
            raise
        return items


def each_judged(
    listed: Sequence[ListedRound], judge: Judge, left_out: list[Message], *, is_quiet: bool
) -> Rounds:
    """Unless `is_quiet`, the bar makes way after each round, for the caller to print."""
    bar = None
    with ExitStack() as bars:
        for done, each, transcript in with_transcripts(listed, left_out):
            bar = bar or bars.enter_context(progress(_("Review"), len(listed)))
            found = judged(transcript, each.judge or judge, progress=bar.within(done))
            if not is_quiet:
                bar = None
                bars.close()
            yield each, found


def kept(rounds: Rounds, files: Sequence[str]) -> Rounds:
    """The reviews of saved matches, for `pisti progress`."""
    for listed, found in rounds:
        if listed.match and os.path.isfile(file := files[listed.source]):
            keep(own_store(), Path(file), listed.match, listed.number, found)
        yield listed, found


def summed(rounds: Rounds, summary: Summary) -> Rounds:
    has_choices = False
    for listed, found in rounds:
        summary.add(found, listed.you, listed.place)
        if not listed.is_seated:
            summary.note(Message("Where seat was not given, only the plays of seat 1 count."))
        has_choices |= not all(play.forced for play in found.plays)
        yield listed, found
    if not (summary.losses or has_choices):
        raise nothing_to_review(summary.left_out[0])
    for reason in [] if summary.losses else summary.left_out:  # as no summary will say it
        tell(reason.localized())


def print_rounds_json(rounds: Rounds, summary: Summary | None, left_out: list[Message]) -> None:
    """The plays of all rounds in one list, and each round's other figures under `rounds`."""
    with _Spool() as plays, _Spool() as others:
        for listed, found in rounds:
            place = ({"file": listed.file} if listed.file else {}) | {"round": listed.number}
            answer = translated(found.to_json())
            for play in answer.pop("plays"):
                plays.add(place | play)
            others.add(place | {"your_seat": listed.you} | answer)
        totals = {"summary": summary.to_json()} if summary and summary.losses else {}
        whole = {"plays": plays.placeholders(), "rounds": others.placeholders()}
        whole |= translated({"left_out": left_out} | totals)
        json.dump(whole, sys.stdout, default=_Spool.take)
    print()


class _Spool(SpooledTemporaryFile[str]):
    """A queue of JSON values that waits on disk, so that a long review's memory does not grow."""

    def __init__(self) -> None:
        super().__init__(_SPOOLED_BYTES, "w+", encoding="ascii")
        self._count = 0

    def add(self, value: object) -> None:
        print(json.dumps(value), file=self)
        self._count += 1

    def placeholders(self) -> list["_Spool"]:
        """One for each value, which the encoder gets by `take` when it comes to it."""
        self.seek(0)
        return [self] * self._count

    def take(self) -> Any:
        return json.loads(self.readline())
