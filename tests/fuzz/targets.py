"""What is fuzzed. Each target takes any bytes, and may refuse them only with an InputError."""

import io
import json
import re
from contextlib import suppress

from pisti_fast import InputError, Round, parse_cards, read_position
from pisti_fast._reading.files import decode, parse_object, parse_position
from pisti_fast._records.format import match_text, read_match
from solver import hint, solve, solve_view
from solver._service.batch.jobs import Job
from solver._service.batch.lines import line_blocks
from solver._service.requests import HINT, SCORE, SOLVE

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
        search(read, PLAYERS[len(data) % len(PLAYERS)])


def search(position, player):
    """Hand an accepted position to the compiled code, which must answer."""
    if isinstance(position, Round):
        tally = position.tally()
        assert set(tally.most_cards) <= {0, 3}
        if position.is_over:
            return
        solution = solve(position)
        end = position.play(*solution.line).points
        assert solution.value == (end[0] - end[1]) * (1 if position.seat % 2 else -1)
    elif position.deal_number == position.rules.deals:
        with suppress(InputError):
            solve_view(position, layouts=3)
    effort = {"iterations": 24} if player in PLAYERS[:3] else {}
    advice = hint(position, player=player, threads=1, seed=1, **effort)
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


TARGETS = {"cards": cards, "position": position, "batch": batch, "match": match}
