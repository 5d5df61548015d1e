"""What is fuzzed. Each target takes any bytes, and may refuse them only with a plain message."""

import io
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from pisti_fast import InputError, Round, parse_cards, read_position, read_round, read_view
from pisti_fast._base.language import Message
from pisti_fast._game.rules import rules_of_game
from pisti_fast._reading.files import decode, parse_object, parse_position, read_positions
from pisti_fast._records.format import match_text, read_match
from solver import MemoryStore, arena, explore_dialogue, hint, solve, solve_view
from solver._arena.entrants import BuiltIn
from solver._arena.interface import PlayerError
from solver._arena.program import OutsideProgram
from solver._bench.saved import check_saved, compare
from solver._drills.progress import Drill, ProgressFile
from solver._policy.network_file import read_network
from solver._reviews.judge import judged, read_judge
from solver._reviews.summary import Summary
from solver._service.batch.jobs import Job
from solver._service.batch.lines import line_blocks
from solver._service.requests import HINT, SCORE, SOLVE, checked_keys
from solver._service.review_requests import transcript_for
from solver._strategies.registry import Strategy
from tests.cli.running import pisti
from tests.dialogues.talking import drill_dialogue, play_dialogue, table_dialogue
from tests.fuzz.seeds import BENCH, ENDING, OPEN_ENDING, QUESTIONS, RESUMABLE
from tests.reviews.evenings import evening

PLAYERS = ("expert", "textbook", "flat", "policy", "counter", "greedy", "random")


def accepted(read, data):
    """What `read` makes of the data, or None after checking that its refusal is plain text."""
    try:
        return read(data)
    except InputError as error:
        shown = error.localized() + str(error)
    assert shown.isprintable(), shown
    return None


def cards(data):
    read = accepted(lambda data: parse_cards(decode(data)), data)
    if read is not None:
        assert parse_cards(" ".join(card.label() for card in read)) == read


def position(data):
    """As JSON, as key lines, or as one line."""
    read = accepted(lambda data: read_position(parse_position(data)), data)
    if read is not None:
        again = read_position(json.loads(json.dumps(read.to_position())))
        assert (again.ply, again.hand, again.pile) == (read.ply, read.hand, read.pile)
        assert read_position(read.to_line()).ply == read.ply
        search(read, PLAYERS[len(data) % len(PLAYERS)])


def search(position, player):
    """Hand an accepted position to the compiled code, which must answer."""
    if isinstance(position, Round):
        tally = position.tally()
        assert set(tally.most_cards) <= {0, 3}
        if position.is_over:
            return
        if position.rules.sides == 2:
            solution = solve(position)
            end = position.play(*solution.line).points
            assert solution.value == (end[0] - end[1]) * (1 if position.seat % 2 else -1)
    elif position.deal_number == position.rules.deals:
        with suppress(InputError):
            solve_view(position, layouts=3)
    effort = {"iterations": 24} if player in PLAYERS[:3] else {}
    try:
        advice = hint(position, player=player, threads=1, seed=1, **effort)
    except InputError as error:
        if error.code != "no_layout":
            raise
        return
    assert advice.best in position.hand
    json.dumps(advice.to_json(), allow_nan=False)


def batch(data):
    lines = [line for block in line_blocks(io.BytesIO(data)) for line in block]
    if not lines:
        return

    def answers(question, echo=False, **defaults):
        text = Job(question, defaults, echo).answer(lines).text
        read = [json.loads(line) for line in text.splitlines()]
        assert len(read) == len(lines)
        return [(line.get("id"), line.get("value"), line.get("code")) for line in read]

    answers(SCORE)
    if not re.search(rb"(?i)time|iterations|level|:\s*\"\w+:", data):  # which may rightly take long
        answers(HINT, iterations=8, seed=1)
    # Echoing turns off the compiled reader of canonical cards, so the two readers are compared.
    quick, careful = (answers(SOLVE, echo, value_only=True, layouts=2) for echo in (False, True))
    assert quick == careful


def journal(data):
    """A batch's journal, a NUL, and its output. A resumed run ends whole, or changes nothing."""
    with TemporaryDirectory() as folder:
        files = Path(folder, "out.resume"), Path(folder, "out")
        before = data.partition(b"\0")[::2]
        for file, content in zip(files, before, strict=True):
            file.write_bytes(content)
        ran = pisti(*RESUMABLE, "--output", files[1], "--resume", stdin=QUESTIONS)
        after = tuple(file.read_bytes() for file in files)
    if ran.status == 2:
        assert after == before
    else:
        answers = [json.loads(line) for line in after[1].split(b"\n") if line.strip()]
        assert answers == pisti(*RESUMABLE, stdin=QUESTIONS).lines


def saved(data):
    """A match, the progress in drills, and a run of `bench`: each reader gets every input."""
    if (keys := accepted(lambda data: parse_object(decode(data)), data)) is None:
        return
    if (match := accepted(read_match, keys)) is not None:
        assert match_text(read_match(json.loads(match_text(match)))) == match_text(match)
        for round in match.rounds:
            if round.open_round is not None:
                search(round.open_round, "counter")
    file = ProgressFile(MemoryStore(), "")
    if (progress := accepted(file._from_keys, keys)) is not None:
        assert file._from_keys(json.loads(file._text(progress))) == progress
    comparison = accepted(lambda keys: check_saved(keys) or compare(BENCH, keys), keys)
    json.dumps(comparison, allow_nan=False)


def network(data):
    with NamedTemporaryFile(delete=False) as file:
        file.write(data)
    read = accepted(read_network, file.name)
    os.unlink(file.name)
    if read is not None:
        player = BuiltIn(Strategy("expert", 16, network=read))
        assert arena(player, "greedy", pairs=1, rules=rules_of_game(read.game), threads=1).pairs


def review(data):
    """Finished rounds, as `review` and `--history` read them."""
    rounds = accepted(lambda data: read_positions(io.BytesIO(data)), data) or []
    view = accepted(lambda rounds: read_view({"hand": "7H JS", "history": rounds}), rounds)
    if view is not None and rounds:
        search(view, "expert")
    for keys in (keys for keys in rounds[:2] if isinstance(keys, dict)):
        if transcript := accepted(lambda keys: transcript_for(checked_keys(keys, ())), keys):
            last = transcript._replace(turns=transcript.turns[-6:])
            found, summary = judged(last, read_judge(iterations=4, threads=1)), Summary()
            summary.add(found, last.turns[0].view.seat, Message(""))
            json.dumps([found.to_json(), summary.losses and summary.to_json()], allow_nan=False)


DIALOGUES = (
    lambda: table_dialogue({}, evening(2)),
    lambda: play_dialogue({"seed": 1, "seat": 1, "level": 1, "iterations": 4, "threads": 1}),
    lambda: drill_dialogue(*[Drill(ENDING, "other")] * 2),
    lambda: explore_dialogue(read_view(ENDING), threads=1),
    lambda: explore_dialogue(read_round(OPEN_ENDING), "solve"),
)


def typed(data):
    """Lines at a prompt. The first byte picks one of DIALOGUES."""
    dialogue = DIALOGUES[sum(data[:1]) % len(DIALOGUES)]()
    for line in [None, *data[1:].decode("utf-8", "replace").splitlines()[:20]]:
        json.dumps(dialogue.send(line), allow_nan=False)
    if hasattr(dialogue, "match"):
        assert dialogue.saver.file.load().standing == dialogue.match.standing


def reply(data):
    """An outside program's answer is a card that it holds, or its own fault."""
    program = OutsideProgram.__new__(OutsideProgram)  # with no process behind it
    program._name, program._asked, program._wants_history = "bot", 1, False
    try:
        assert str(program._card_in(data, ["7H", "TD"])) in ("7H", "TD")
        return
    except PlayerError as error:
        shown = str(error)
    assert shown.isprintable(), shown


TARGETS = {
    f.__name__: f for f in (cards, position, batch, journal, saved, network, review, typed, reply)
}
