"""Position files as people save them, and the limits on them."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast import InputError, read_position
from pisti_fast._reading.files import (
    MOST_FILE_BYTES,
    MOST_NESTING,
    decode,
    parse_position,
    read_file,
)

CLEAN = {"hand": "QS JH 2C 9D", "start": "5C", "score": [12, 30]}
LINES = "hand: maça kızı, kupa oğlanı, 2C, 9D\nstart: 5C\nscore: 12,30\n"


def read(text):
    return read_position(parse_position(text.encode() if isinstance(text, str) else text))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1254"]
)
def test_encodings_and_line_ends(encoding, newline):
    as_json = json.dumps(CLEAN | {"hand": "maça kızı JH 2C 9D"}, ensure_ascii=False, indent=2)
    for text in (LINES, as_json):
        assert read(text.replace("\n", newline).encode(encoding)) == read_position(CLEAN)


@given(
    st.lists(
        st.sampled_from(["7♥", "♦10", "kız", "üç", "İKİLİ", "“7H”", "y", "\xa0", "🃊"]), min_size=1
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1254"]),
)
def test_short_texts_are_not_misread(words, encoding):
    text = "# " * encoding.endswith("e") + " ".join(words)  # without a mark, it begins in ASCII
    data = text.encode(encoding, "ignore")
    assert decode(data) == data.decode(encoding)


@pytest.mark.parametrize(
    "text",
    [
        "\n\n# Friday's game\nHAND: QS JH 2C 9D  # mine\n\n  Start : 5C\nSCORE:12, 30",
        "```yaml\nhand: QS JH 2C 9D\nstart 5C\nscore: 12,30\n```",
        "hand;QS;JH;2C;9D\nstart;5C;;;\nscore;12;30;;\n;;;;",
        'sep=;\n"hand";"QS";"JH";"2C 9D"\n"start";"5C";"";""\n"score";"12";"30";',
        "hand: QS; JH; 2C; 9D;\nstart: 5C;\nscore: 12;30",
        "hand:\n  QS\n  JH\n\n  2C 9D\nstart:\n5C\nscore: 12 30",
        "---\nhand:\n  - QS\n  - JH\n  - 2C\n  - 9D\nstart: '5C'\nscore:\n  - 12\n  - 30",
        'hand = ["QS", "JH", "2C", "9D"]\nstart = "5C"\nscore = [12, 30]',
        "hand: [QS, JH, 2C, 9D]\nstart: 5C\nscore: 12-30\nplayed:\nShow Bottom: evet",
        "hand:\tQS\tJH\t2C\t9D\nstart:\xa05C\nscore: 12,30 // before this round\n\x1a",
        '// saved\n{"Hand": "QS JH 2C 9D", // mine\n "START": "5C", "score": "12,30", "id": "#1"}',
    ],
)
def test_layouts(text):
    assert read(text) == read_position(CLEAN)


@pytest.mark.parametrize(
    "hands",
    ["-/8S/9D/JC", "\n -\n 8S\n 9D\n JC", "- /\n 8S /\n 9D / JC", '[[], ["8S"], "9D", "JC"]'],
)
def test_layouts_of_hands(hands):
    assert read(f"hands: {hands}") == read_position({"hands": "- / 8S / 9D / JC"})


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b" \n# nothing\n", "empty", "empty"),
        (b"PK\x03\x04\x14\x00\x00\x00", "bad_encoding", "plain text"),
        (b"{\\rtf1\\ansi hand: 7H}", "bad_encoding", "plain text"),
        ("hand: 7H".encode("utf-16")[:-1], "bad_encoding", "plain text"),
        ("hand: 7♥".encode("cp1254", "replace"), "bad_card", "lost its suit"),
        (b"My game\nhand: 7H", "bad_syntax", "Line 1"),
        (b"hand: 7H\nHand: 8H", "repeated_key", "twice"),
        (b'{"hand": "7H", "hand": "8H"}', "repeated_key", "twice"),
        (b'{"hand": "7H"', "bad_json", "ends too soon"),
        (b'{"hand": "7H",}', "bad_json", "comma too many"),
        (b"{'hand': '7H'}", "bad_json", "straight double quotes"),
        (b'{"hand": 7H}', "bad_json", "line 1, column 11"),
        (b'{"hand": "7H"}\n{"hand": "8H"}', "bad_json", "--batch"),
        (b'["7H"]', "bad_json", "JSON object"),
        (b'{"id": NaN}', "bad_json", "NaN"),
        (b'{"id": 1e999}', "bad_json", "too large"),
        (b'{"id": ' + b"9" * 5000 + b"}", "bad_json", "too large"),
        (b'{"id": ' + b"[" * 100_000, "too_large", "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(data, code, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(data)
    assert caught.value.code == code


def test_nesting_is_allowed_up_to_its_limit():
    inner = "[" * (MOST_NESTING - 1) + '"[[["' + "]" * (MOST_NESTING - 1)
    assert "id" in parse_position(f'{{"id": {inner}}}'.encode())
    with pytest.raises(InputError, match="nested"):
        parse_position(f'{{"id": [{inner}]}}'.encode())


def test_a_large_file_is_refused_without_reading_it_all():
    stream = io.BytesIO(b" " * 3 * MOST_FILE_BYTES)
    with pytest.raises(InputError, match="larger than"):
        read_file(stream)
    assert stream.tell() == MOST_FILE_BYTES + 1


@given(st.binary() | st.text('hand:{}[]",7H \n#/\\').map(str.encode))
def test_any_bytes_give_keys_or_a_plain_error(data):
    try:
        shown = repr(list(parse_position(data)))
    except InputError as error:
        shown = str(error)
    assert shown.isprintable()
