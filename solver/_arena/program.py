"""An outside program as a player. It answers the lines that `pisti hint --batch -` answers."""

import json
import os
import queue
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import IO

from pisti_fast import Card, InputError, Rules
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import names
from pisti_fast._game.rules import PLAYS
from pisti_fast._reading.files import MOST_LINE_BYTES, parse_object
from solver._arena.bots.queries import BotViewState
from solver._arena.bots.view import BotView, position_of
from solver._arena.interface import PlayerError
from solver._runtime.stop import StopFlag
from solver._runtime.threads import POLL_SECONDS, take

_MOST_HISTORY = 100  # rounds: the latest, which fit in a line that a batch can read
_GRACE_SECONDS = 0.2  # to end by itself once its input is closed
# A word in single quotes, a word with any parts in double quotes, or a quote that is not closed.
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+)|(")""")


def split_command(command: str) -> list[str]:
    """A command's words, quoted as for a shell; no shell runs it."""
    try:
        words = _windows_words(command) if sys.platform == "win32" else shlex.split(command)
    except ValueError:
        words = []
    if not words:
        message = Message(
            'exec: needs a command, as in "exec:python bot.py"; not {command}.',
            command=quoted(command),
        )
        raise InputError(message, "bad_value", "player")
    return words


def _windows_words(command: str) -> list[str]:
    """A backslash is part of a path there, and so is an apostrophe within a word."""
    found = _WINDOWS_WORD.findall(command)
    if any(unclosed for _, _, unclosed in found):
        return []
    return [single or double.replace('"', "") for single, double, _ in found]


class OutsideProgram:
    """One running copy of the program."""

    def __init__(self, command: str, rules: Rules, timeout: float, stop: StopFlag) -> None:
        self._name, self._rules, self._timeout, self._stop = quoted(command), rules, timeout, stop
        self._asked = 0
        self._histories: dict[int, deque[dict[str, object]]] = {}  # by chair
        self._wants_history = False
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._closed = False
        try:
            self._process = subprocess.Popen(
                split_command(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that its children can be ended with it
            )
        except (OSError, ValueError) as error:
            message = Message(
                "The program {name} could not be started: {reason}.",
                name=self._name,
                reason=getattr(error, "strerror", None) or quoted(error),
            )
            raise InputError(message, "bad_value", "player") from error
        try:
            threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()
        except RuntimeError:  # out of threads
            self.close()
            raise

    def note_round(self, chair: int, round: tuple[int, bytes, int] | None) -> None:
        if round is None:
            self._histories[chair] = deque(maxlen=_MOST_HISTORY)
            return
        seat, laid, bottom = round
        keys = {"seat": seat, "start": names(laid[:-PLAYS]), "played": names(laid[-PLAYS:])}
        self._histories[chair].append(keys | ({"bottom": str(Card(bottom))} if bottom >= 0 else {}))

    def ask(self, state: BotViewState) -> int:
        self._asked += 1
        request = {"id": self._asked, **position_of(BotView(state)), **self._rules.to_position()}
        if self._wants_history and (history := self._histories.get(state.chair)):
            request["history"] = list(history)
        assert self._process.stdin is not None
        with suppress(OSError):  # a program that has died is found out by its silence
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        return self._card_in(self._next_line(), request["hand"])

    def close(self) -> None:
        self._closed = True
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _read(self, output: IO[bytes]) -> None:
        with output:
            line = b"\n"
            while line and not self._closed:
                line = output.readline(MOST_LINE_BYTES + 1)
                while not (line.isspace() or self._closed):
                    with suppress(queue.Full):
                        self._lines.put(line, timeout=POLL_SECONDS)
                        break

    def _next_line(self) -> bytes:
        deadline = time.monotonic() + self._timeout

        def check_time() -> None:
            if self._stop.is_set() or time.monotonic() > deadline:
                problem = N_(
                    "The program {name} did not answer within {seconds} seconds. "
                    "It must flush its output after each line; timeout allows longer."
                )
                raise self._error(problem, seconds=f"{self._timeout:g}")

        if line := take(self._lines, check_time):
            return line
        self.close()
        problem = N_("The program {name} ended without answering (exit status {status}).")
        raise self._error(problem, status=self._process.returncode)

    def _card_in(self, line: bytes, hand: list[str]) -> int:
        if len(line) > MOST_LINE_BYTES:
            problem = N_("The program {name} answered with a line of more than {limit} bytes.")
            raise self._error(problem, limit=MOST_LINE_BYTES)
        text = line.decode("utf-8-sig", "replace").strip()
        card = None
        with suppress(InputError):
            answer = parse_object(text)
            wants = answer.get("wants")
            self._wants_history |= isinstance(wants, list) and "history" in wants
            if isinstance(best := answer.get("best"), str):
                card = Card.parse(best)
            if str(answer.get("id", self._asked)) != str(self._asked):
                card = None
        if card is None:
            problem = N_(
                "The program {name} answered {answer}. "
                "It must give one JSON object a line, with its card as best and any id unchanged."
            )
            raise self._error(problem, answer=quoted(text))
        if str(card) not in hand:
            problem = N_(
                "The program {name} played {card}, which it does not hold. Its hand was {hand}."
            )
            raise self._error(problem, card=card, hand=" ".join(hand))
        return card

    def _error(self, problem: str, **fields: object) -> PlayerError:
        return PlayerError(Message(problem, name=self._name, **fields))
