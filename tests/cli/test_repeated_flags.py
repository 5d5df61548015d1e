"""No flag that is given twice is dropped."""

import click
import pytest

from solver.cli.program import COMMANDS, program
from tests.cli.running import pisti

POSITION = ("hint", "--line", "--hand", "7H 2C")


@pytest.mark.parametrize(
    ("flag", "first", "second", "others"),
    [
        ("--out", "10D", "J", ()),
        ("--out", "J", "J", ()),
        ("--seen", "7", "karo 10", ("--deal", 2)),
        ("--unseen", "7C 8C 8H", "JS QC QH", ("--pile", "2H 6S")),
        ("--pile", "4C", "7D", ()),
        ("--played", "8D KS 3H", "4S 9C 5D 6D 8S", ("--start", "5C")),
    ],
)
def test_lists_add_up_in_order(flag, first, second, others):
    apart = pisti(*POSITION, flag, first, *others, f"{flag}={second}")
    assert apart.status == 0, apart.err
    assert apart == pisti(*POSITION, *others, flag, f"{first}, {second}")


def two_values(option):
    if option.secondary_opts:
        return option.opts + option.secondary_opts
    values = getattr(option.type, "choices", None) or ("2", "3")
    return [f"{option.opts[0]}={value}" for value in values[:2]]


@pytest.mark.parametrize("name", COMMANDS)
def test_any_other_flag_of_any_command_must_agree_with_itself(name):
    params = program.get_command(click.Context(program), name).params
    for option in (param for param in params if isinstance(param, click.Option)):
        is_switch = option.is_flag and not option.secondary_opts
        if not (is_switch or option.multiple or option.adds_up):
            ran = pisti(name, *["greedy"] * 2 * (name == "arena"), *two_values(option))
            assert (ran.status, ran.out) == (2, "")
            assert f": {option.opts[0]}" in ran.err
            assert "is given twice" in ran.err or "iki kez" in ran.err


def test_the_same_value_may_be_given_twice():
    twice = ("--line", "--seed", 1, "--seed", "01", "--no-teams", "--teams=false", "--lang", "EN")
    assert pisti("--lang", "en", *POSITION, *twice) == pisti(*POSITION, "--no-teams")


def test_the_language_before_the_command_must_agree_with_that_after_it():
    assert "--lang is given twice" in pisti("--lang", "tr", *POSITION, "--lang", "en").err
