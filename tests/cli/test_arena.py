import pytest

from tests.cli.running import pisti


@pytest.mark.parametrize(
    ("b", "flags", "names"),
    [
        ("greedy", ("--iterations", 3), ["flat:3", "greedy"]),
        ("textbook:2", ("--iterations", 3), ["flat:3", "textbook:2"]),
        ("greedy", ("--time", 0.0001), ["flat:0.1ms", "greedy"]),
    ],
)
def test_the_effort_flags_are_for_searches_named_without_one(b, flags, names):
    answer = pisti("arena", "flat", b, *flags, "--pairs", 2, "--json").json
    assert [answer["a"], answer["b"]] == names
