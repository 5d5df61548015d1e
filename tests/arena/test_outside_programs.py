import json
import shlex
import sys
from unittest import mock

import pytest

import solver
from pisti_fast import InputError, Rules, read_view
from solver._arena.program import split_command
from tests.cli.running import PROGRAM, pisti

LOOP = "import json, sys, time\nfor line in sys.stdin:\n    request = json.loads(line)\n"


def program(tmp_path, body):
    script = tmp_path / "a bot.py"
    script.write_text(LOOP + "".join(f"    {line}\n" for line in body.splitlines()))
    return "exec:" + shlex.join([sys.executable, "-u", str(script)])


def test_the_engine_as_an_outside_program_plays_as_itself():
    command = "exec:" + shlex.join([*PROGRAM, "hint", "--batch", "-", "--player", "policy"])
    rules = Rules(players=2, target=30, last_card_pisti=True)
    outside, inside = (
        solver.arena(a, "greedy", pairs=3, seed=1, threads=1, matches=True, rules=rules)
        for a in (command, "policy")
    )
    assert (outside.margin, outside.pistis_per_round) == (inside.margin, inside.pistis_per_round)


def test_a_program_is_told_only_what_its_seat_knows(tmp_path):
    log = tmp_path / "requests.jsonl"
    body = f"open({str(log)!r}, 'a').write(line)\nprint(json.dumps({{'best': request['hand'][0]}}))"
    solver.arena(program(tmp_path, body), "greedy", pairs=1, seed=1, matches=True)
    requests = [json.loads(line) for line in log.read_text().splitlines()]
    told = {key for request in requests for key in request}
    assert told == {"id", "hand", "start", "played", "bottom", "hidden", "score"}
    views = [read_view(request) for request in requests]  # which refuses hidden cards not seen
    ours, theirs = views[-1].score
    assert ours < theirs  # it plays far worse than greedy


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("time.sleep(600)", "did not answer within"),
        ("sys.exit(3)", "exit status 3"),
        ("print(json.dumps({'best': request['start'][0]}))", "which it does not hold"),
        ("print('\\x1b[2J7H')", 'answered "\\x1b[2J7H"'),
        ("print(json.dumps({'id': 0, 'best': request['hand'][0]}))", "any id unchanged"),
        ("print('x' * 10**7)", "more than 65536 bytes"),
        ("print(json.dumps({'best': request['hand'][0]}), ' ' * 10**5, 'x')", "more than 65536"),
    ],
)
def test_a_program_that_fails_is_reported(tmp_path, body, complaint):
    timeout = 0.3 if "sleep" in body else 60
    ran = pisti("arena", "greedy", program(tmp_path, body), "--pairs", 3, "--timeout", timeout)
    assert (ran.status, ran.out) == (1, "")
    assert complaint in ran.err


@pytest.mark.parametrize("command", ["exec:", "exec:'unclosed", "exec:./no-such-program"])
def test_a_command_that_cannot_start_is_refused(command):
    with pytest.raises(InputError):
        solver.arena(command, "greedy", pairs=1)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ('python "my bot.py"', ["python", "my bot.py"]),
        ("python 'my bot.py' ''", ["python", "my bot.py", ""]),
        (r'"C:\A B\bot.exe" --in="D:\c d\"', [r"C:\A B\bot.exe", "--in=D:\\c d\\"]),
        (r"C:\O'Brien\bot.exe \\host\it's", [r"C:\O'Brien\bot.exe", r"\\host\it's"]),
    ],
)
def test_quotes_group_words_on_windows(command, words):
    with mock.patch.object(sys, "platform", "win32"):
        assert split_command(command) == words
        with pytest.raises(InputError):
            split_command(command + ' "open')


def test_history_is_sent_only_to_a_program_that_asks_for_it(tmp_path):
    def requests(wants):
        log = tmp_path / f"{len(wants)}.jsonl"
        answer = f"{{'best': request['hand'][0], 'wants': {wants}}}"
        body = f"open({str(log)!r}, 'a').write(line)\nprint(json.dumps({answer}))"
        solver.arena(program(tmp_path, body), "greedy", pairs=1, seed=1, history=2)
        return [json.loads(line) for line in log.read_text().splitlines()]

    assert not any("history" in request for request in requests([]))
    last = read_view(requests(["history"])[-1])
    assert [past.seat for past in last._history] == [(last.seat + n) % 4 + 1 for n in (1, 0)]
