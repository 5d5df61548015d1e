import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast._reading.files import MOST_LINE_BYTES
from solver._service.batch.lines import line_blocks


class Trickle(io.RawIOBase):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, data, step):
        self.pieces = (data[at : at + step] for at in range(0, len(data), step))

    def readable(self):
        return True

    def read(self, size=-1):
        return next(self.pieces, b"")


def lines_of(data, step=1 << 19):
    return [line for block in line_blocks(Trickle(data, step)) for line in block]


@given(
    texts=st.lists(
        st.sampled_from(['{"id": "ş♦"}', "{}", "", "  ", "# note", " // note", "```", "x"])
    ),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    ends_last_line=st.booleans(),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    step=st.integers(1, 40),
)
def test_lines_are_the_same_however_they_arrive(texts, ending, ends_last_line, encoding, step):
    texts = ["# first", *texts]
    data = (ending.join(texts) + ending * ends_last_line).encode(encoding)
    expected = [(n, text.encode()) for n, text in enumerate(texts, 1) if text[:1] in ("{", "x")]
    assert lines_of(data, step) == expected


@pytest.mark.parametrize("step", [1000, MOST_LINE_BYTES + 4, 1 << 19])
@pytest.mark.parametrize("filler", [b"x", b" "])
def test_a_line_past_the_limit_is_cut_and_counted_once(step, filler):
    lines = lines_of(b"{}\n" + filler * (3 * MOST_LINE_BYTES) + b"\r\n{}", step)
    assert lines == [(1, b"{}"), (2, filler * (MOST_LINE_BYTES + 1)), (3, b"{}")]


def test_an_endless_line_is_given_up_at_once():
    class Endless(io.RawIOBase):
        def read(self, size=-1):
            return b"x" * size

    assert [number for number, _text in next(line_blocks(Endless()))] == [1]
