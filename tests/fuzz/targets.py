"""What is fuzzed. Each target takes any bytes, and may refuse them only with an InputError."""

import io
import json
import os
import re
from contextlib import suppress
from tempfile import NamedTemporaryFile

from pisti_fast import InputError, Round, parse_cards, read_position
from pisti_fast._game.rules import rules_of_game
from pisti_fast._reading.files import decode, parse_object, parse_position
from pisti_fast._records.format import match_text, read_match
from solver import arena, hint, solve, solve_view
from solver._arena.entrants import BuiltIn
from solver._drills.progress import ProgressFile
from solver._players.registry import Strategy
from solver._policy.network_file import read_network
from solver._reviews.judge import judged, read_judge
from solver._service.batch.jobs import Job
from solver._service.batch.lines import line_blocks
from solver._service.dialogues.opening import table_dialogue
from solver._service.requests import HINT, SCORE, SOLVE, checked_keys
from solver._service.review_requests import transcript_for
from tests.reviews.evenings import evening
from tests.service.dialogues.talking import Talk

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


def match(data):
    read = accepted(lambda data: read_match(parse_object(decode(data))), data)
    if read is not None:
        assert match_text(read_match(json.loads(match_text(read)))) == match_text(read)
        for saved in read.rounds:
            if saved.open_round is not None:
                search(saved.open_round, "counter")


def drills(data):
    file = ProgressFile("")
    read = accepted(lambda data: file._from_keys(parse_object(decode(data))), data)
    if read is not None:
        assert file._from_keys(json.loads(file._text(read))) == read


def network(data):
    with NamedTemporaryFile(delete=False) as file:
        file.write(data)
    read = accepted(read_network, file.name)
    os.unlink(file.name)
    if read is not None:
        player = BuiltIn(Strategy("expert", 16, network=read))
        assert arena(player, "greedy", pairs=1, rules=rules_of_game(read.game), threads=1).pairs


def review(data):
    transcript = accepted(lambda data: transcript_for(checked_keys(parse_position(data), ())), data)
    if transcript is not None:
        last = transcript._replace(turns=transcript.turns[-6:])
        json.dumps(judged(last, read_judge(iterations=4, threads=1)).to_json(), allow_nan=False)


def typed(data):
    """Lines at the prompt of `pisti table`, after a round with gaps."""
    talk = Talk(table_dialogue({}, evening(2)))
    for line in data.decode("utf-8", "replace").splitlines()[:20]:
        if talk.question:
            talk.say(line)
    assert read_match(talk.saved).standing == talk.dialogue.match.standing


TARGETS = {f.__name__: f for f in (cards, position, batch, match, drills, network, review, typed)}
