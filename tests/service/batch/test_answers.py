import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from solver._service.batch.jobs import Job
from solver._service.requests import SOLVE
from tests.cli.positions import dealt, vectors
from tests.cli.running import json_lines, pisti

VALUES = ("solve", "--batch", "-", "--value-only")
VALUE_JOB = Job(SOLVE, {"value_only": True})
LAST_PLAY = {"hands": "- / - / - / JH", "pile": "JD", "last_card_pisti": True}
DECK = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]


def compiled_answer(text):
    return VALUE_JOB._compiled_answers([(1, text)], None)[0]


def pythons_answer(text):
    return VALUE_JOB.answer([(1, text + b" ")]).text


@pytest.mark.parametrize("form", ["position", "snapshot"])
def test_known_values_come_back_in_order(form):
    known = vectors("solved")
    lines = json_lines({"id": at, **line[form]} for at, line in enumerate(known))
    ran = pisti(*VALUES, "--threads", 3, stdin=lines)
    assert ran.lines == [{"id": at, "value": line["value"]} for at, line in enumerate(known)]
    assert (ran.status, ran.err) == (0, "")


def test_flags_are_defaults_that_a_line_overrides():
    lines = [LAST_PLAY, LAST_PLAY | {"Jack-Pisti": 0}, LAST_PLAY | {"value_only": False}]
    answers = pisti(*VALUES, "--jack-pisti", 10, stdin=json_lines(lines)).lines
    assert [answer["value"] for answer in answers] == [12, 2, 12]
    assert ["best" in answer for answer in answers] == [False, False, True]


@pytest.mark.parametrize("command", ["hint", "solve", "score"])
def test_a_line_may_name_threads_and_still_gets_one(command):
    effort = {"iterations": 64, "seed": 1} if command == "hint" else {}
    line = dealt(1)[0] | effort
    ran = pisti(command, "--batch", "-", stdin=json_lines([line, line | {"threads": 2}]))
    plain, threaded = (answer | {"seconds": 0, "nodes": 0} for answer in ran.lines)
    said = ["threads was not used: a line of a batch gets one thread."]
    assert (ran.status, threaded) == (0, plain | {"assumed": said})


@pytest.mark.parametrize("line_id", [0, None, "ş\x1b[2J[red]", {"a": [1.5]}, 10**30, "\ud800"])
def test_any_id_is_echoed_as_harmless_text(line_id):
    ran = pisti(*VALUES, stdin=json_lines([dealt(1)[0] | {"id": line_id}]))
    assert ran.lines[0]["id"] == line_id
    assert ran.out.isascii()
    assert ran.out[:-1].isprintable()


@pytest.mark.parametrize(
    "written", ["1.10", "12345678901234567890.5", "-0", "1E3", '{"id":[1.50,  "}"]}', r'"a\/b"']
)
def test_an_id_comes_back_as_it_was_written(written):
    lines = [
        f'{{"hands": "-/-/-/JH", "rules": {{"players": 4}}, "ID" :\t{written} , "pile": "JD"}}',
        f'{{"id": {written}, "hands": "7H"}} # refused',
    ]
    answers = pisti(*VALUES, stdin="\n".join(lines)).out.splitlines()
    assert answers[0].startswith(f'{{"id": {written}, "value": ')
    assert answers[1].startswith(f'{{"id": {written}, "line_number": 2, ')


def test_nested_rules_of_a_line_override_flags():
    lines = json_lines([LAST_PLAY, LAST_PLAY | {"rules": {"jack_pisti": 0}}])
    assert [a["value"] for a in pisti(*VALUES, "--jack-pisti", 10, stdin=lines).lines] == [12, 2]


def test_a_batch_says_how_it_read_numbers():
    line = json_lines([{"hands": [[], [], [], [7]], "pile": [4], "captured": [24, 26]}])
    assert "are taken to be ranks" in pisti(*VALUES, stdin=line).lines[0]["assumed"][0]
    assert pisti(*VALUES, "--numbers", "cards", stdin=line).lines == [{"value": 2}]


@pytest.mark.parametrize(
    ("command", "keys", "said"),
    [
        ("hint", {"player": "greedy", "time": 1}, "time was not used"),
        ("hint", {"player": "greedy", "iterations": 9}, "iterations was not used"),
        ("hint", {"player": "counter", "score": [0, 0]}, "score was not used"),
        ("score", {"score": [10, 20]}, "score was not used"),
        ("score", {"seed": 1}, "seed belongs to another command"),
        ("solve", {"player": "flat"}, "player belongs to another command"),
        ("solve", {"seed": "x"}, "seed must be"),
        ("solve", {"threads": "x"}, "threads must be"),
        ("solve", {"ID": 2}, "given twice"),
    ],
)
def test_no_key_is_passed_over_in_silence(command, keys, said):
    answer = pisti(command, "--batch", "-", stdin=json_lines([dealt(1)[0] | keys])).lines[0]
    assert said in (answer.get("error") or answer["assumed"][0])


def test_echo_repeats_the_position():
    answer = pisti(*VALUES, "--echo", stdin=json_lines([{"id": 4, **LAST_PLAY}])).lines[0]
    assert (answer["id"], answer["position"]) == (4, LAST_PLAY)


@pytest.mark.parametrize(
    ("line", "code", "field"),
    [
        (b'{"id": 7, "hnds": "7H"}', "unknown_key", "hnds"),
        (b'{"id": 7, "hands": "7H / 8H / 9H / ZZ"}', "bad_card", "hands"),
        (b'{"id": 7, "deck": "7H", "players": 5}', "bad_value", "players"),
        (b'{"id": 7,', "bad_json", None),
        (b"[1, 2]", "bad_json", None),
        (b'{"id": NaN}', "bad_json", None),
        (b'{"id": ' + b"[" * 5000, "too_large", None),
        (b"x" * 70_000, "too_large", None),
        (b"x\x81\x00x", "bad_encoding", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_gets_an_answer_and_the_batch_goes_on(line, code, field):
    good = json_lines(dealt(1)).encode()
    ran = pisti(*VALUES, "--lang", "tr", stdin=good + b"\n# note\n" + line + b"\n" + good)
    first, bad, last = ran.lines
    assert (ran.status, first) == (1, last)
    assert bad.pop("error").isascii()
    assert bad == {"id": 7 if field else None, "line_number": 4, "code": code, "field": field}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
def test_files_as_people_save_them(encoding):
    line = '{"id": "ş", "Hands": "-/-/-/maça kızı", "pile": "karo kız"}'
    saved = f"# pişti\r\n\r\n{line}  # son el\r\n".encode(encoding)
    assert pisti(*VALUES, stdin=saved) == pisti(*VALUES, stdin=line)
    assert pisti(*VALUES, stdin=saved).lines[0].items() >= {"id": "ş", "value": 0}.items()


def test_an_empty_batch_is_done():
    assert pisti(*VALUES) == (0, "", "The batch holds no positions.\n")


@pytest.mark.parametrize("players", [3, 5])
def test_a_bad_flag_is_refused_once(players):
    ran = pisti(*VALUES, "--players", players, stdin=json_lines(dealt(2)))
    assert (ran.status, ran.out) == (2, "")


@pytest.mark.parametrize("rules", [{}, {"players": 2}, {"jack_pisti": 0, "last_card_pisti": True}])
def test_compiled_answers_have_pythons_bytes(rules):
    job = Job(SOLVE, {"value_only": True, **rules})
    positions = [
        {key: line[key] for key in ("id", "deck", "played")} for line in dealt(30, **rules)
    ]
    lines = list(enumerate(json_lines(positions).encode().splitlines()))
    assert all(job._compiled_answers(lines, None))
    indented = [(n, b" " + text) for n, text in lines]
    assert job.answer(lines).text == job.answer(indented).text
    job = Job(SOLVE, rules)
    assert all(job._compiled_answers(lines, None))
    short, long = (
        re.sub(rb'"seconds": \d[\d.e-]*', b"", job.answer(way).text) for way in (lines, indented)
    )
    assert short == long


@settings(max_examples=300)
@given(st.data(), st.booleans())
def test_compiled_code_agrees_on_damaged_lines(data, as_strings):
    line = json.dumps(
        {"id": "a", **vectors("solved")[0]["position"]} if as_strings else dealt(1)[0]
    )
    at, cut = data.draw(st.integers(0, len(line))), data.draw(st.sampled_from([0, 1, 2, 3, 6]))
    text = (
        line[:at] + data.draw(st.text('"[], \\0J7Hh\0', max_size=3)) + line[at + cut :]
    ).encode()
    assert compiled_answer(text) in (b"", pythons_answer(text))


@settings(max_examples=300)
@given(st.text('"-019a\\ş', max_size=4), st.text('"[], 2CA', max_size=14))
@example("0", '["2C"]')
@example('"a"', '"2C"')
def test_compiled_code_accepts_only_what_json_does(line_id, played):
    text = f'{{"id": {line_id}, "deck": "{" ".join(DECK)}", "played": {played}}}'.encode()
    assert compiled_answer(text) in (b"", pythons_answer(text))


@pytest.mark.parametrize(
    "position",
    [
        {"deck": DECK[:51]},
        {"deck": [*DECK, "AC"]},
        {"deck": [*DECK[:51], "AC"]},
        {"deck": DECK[44:] + DECK[:44]},  # a jack at the bottom
        {"deck": DECK[40:] + DECK[:40]},  # four in the centre
        {"deck": DECK, "played": ["3C"]},
        {"deck": DECK, "played": DECK * 2},
        {key: dealt(1, cards_left=0)[0][key] for key in ("deck", "played")},
    ],
)
def test_compiled_code_leaves_faults_to_be_explained(position):
    assert compiled_answer(json.dumps({"deck": DECK, "played": ["2C"]}).encode())
    text = json.dumps(position).encode()
    assert compiled_answer(text) == b""
    assert "error" in json.loads(VALUE_JOB.answer([(1, text)]).text)


def test_the_known_keys_are_each_listed_once():
    assert pisti("hint", "--batch", "-", stdin='{"x": 1}').lines[0]["error"].count("threads") == 1
