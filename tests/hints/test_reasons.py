"""Every sentence of a hint is true to its figures, in both languages."""

import re
from collections import Counter
from dataclasses import astuple

import pytest
from hypothesis import given, settings

import solver
from pisti_fast import Card, Round, read_round, read_view
from pisti_fast._base.language import set_language
from solver._hints.clues import clues
from solver._strategies.registry import NAMES
from tests.cli.running import pisti
from tests.strategies import games

PARTS = {"card points": "card_points", "piştis": "pistis", "the race for most cards": "most_cards"}


def percents(key):
    return lambda best, rival, a, b: (
        int(a) == round(100 * getattr(best, key)) < round(100 * getattr(rival, key)) == int(b)
    )


def mostly(best, rival, gap, part):
    gained = getattr(best.parts, PARTS[part]) - getattr(rival.parts, PARTS[part])
    return gap == f"{rival.behind:.2f}" and gained > rival.behind / 2


CLAIMS = {
    r"It gains ([\d.]+) on CARD, mostly in (.*)": mostly,
    r"It gains ([\d.]+) on CARD": lambda best, rival, gap: gap == f"{rival.behind:.2f}",
    r"It wins the match ([\d.]+)% of the time, and CARD ([\d.]+)%": lambda best, rival, a, b: (
        (a, b) == (f"{100 * best.win:.1f}", f"{100 * rival.win:.1f}")
    ),
    r"It is level with CARD": lambda best, rival: rival.behind < 0.005,
    r"This player prefers it to CARD": lambda best, rival: (rival.behind or -1) < 0,
    r"It makes a pişti": lambda best, rival: best.pisti,
    r"It takes (\d+) cards now": lambda best, rival, count: best.captures == int(count),
    r"It gives away a pişti (\d+)% of the time, against (\d+)%": percents("next_pisti"),
    r"The next player takes (\d+)% of the time, against (\d+)%": percents("next_takes"),
    r"It keeps the jack": lambda best, rival: str(rival.card)[0] == "J" != str(best.card)[0],
    r"It brings more points home": lambda best, rival: best.gain > rival.gain,
    r"It keeps back a card that scores": lambda best, rival: rival.card.points > best.card.points,
    r"Its rank has fewer cards out: (\d) against (\d)": lambda best, rival, a, b: (
        int(a) == best.rank_out < rival.rank_out == int(b)
    ),
}


def in_turkish(message):
    set_language("tr")
    try:
        return message.localized()
    finally:
        set_language("en")


def numbers(text):
    return sorted(re.findall(r"\d+(?:\.\d+)?", re.sub(r"\w+[♣♦♥♠]|\b\w[CDHS]\b", "", text)))


def claims_in(hint):
    """Checks each sentence of the reason, and gives their patterns."""
    named = [Card(card) for card in re.findall(r"\b[A2-9TJQK][CDHS]\b", hint.reason)]
    if "too close" in hint.reason:
        assert named == list(hint.too_close[1:])
        return []
    if not named:
        assert len({move.behind for move in hint.moves}) == 1
        return []
    at = [move.card for move in hint.moves].index(named[0])
    assert all(move.behind in (0, None) for move in hint.moves[:at])
    found = []
    for sentence in hint.reason.replace(str(named[0]), "CARD").removesuffix(".").split(". "):
        claim = next(claim for claim in CLAIMS if re.fullmatch(claim, sentence))
        assert CLAIMS[claim](hint.moves[0], hint.moves[at], *re.fullmatch(claim, sentence).groups())
        found.append(claim)
    return found


def test_reasons_say_what_the_figures_do():
    met = Counter()
    for index in range(700):
        deal = Round.deal(8, index, score=(120, 130) if index % 7 == 0 else None)
        view = solver.play_out(deal, "casual", 48 - index % 44).view()
        player = ("expert", "expert", "expert", "policy", "counter", "flat")[index % 6]
        hints = [solver.hint(view, player=player, iterations=600, seed=1, threads=1, causes=False)]
        hints += (
            [solver.analyse(view, others="greedy", causes=False)] if view.cards_left <= 9 else []
        )
        for hint in hints:
            met.update(claims_in(hint))
            assert len(hint.reason) < 150
            turkish = in_turkish(hint.reason)
            assert (turkish != hint.reason, numbers(turkish)) == (True, numbers(hint.reason))
    both_take = read_view({"hand": "TD TS", "pile": "4C TC", "captured": "20,23", "points": "0,0"})
    met.update(claims_in(solver.hint(both_take, player="counter")))
    assert met.keys() == CLAIMS.keys()


@pytest.mark.parametrize("player", NAMES[:7])
@settings(max_examples=25)
@given(games())
def test_every_hint_has_beliefs_and_parts_that_add_up(player, game):
    hint = solver.hint(read_round(game.position()), player=player, iterations=99, seed=1, threads=1)
    found = hint.to_json()
    for seat, hand in enumerate(game.hands, 1):
        chances = hint.beliefs.get(seat)
        assert (chances is None) == (seat == game.seat + 1)
        if chances:
            assert min(1, len(hand)) - 1e-6 <= sum(chances.values()) <= len(hand) + 1e-6
    for move, written in zip(hint.moves, found["moves"], strict=True):
        if move.value is not None:
            assert sum(astuple(move.parts)) == pytest.approx(move.value)
            assert sum(written["parts"].values()) == pytest.approx(written["value"], abs=1e-9)


@settings(max_examples=60)
@given(games(min_plays=47))
def test_at_the_last_play_the_parts_are_the_tally(game):
    end, team = game.after(game.hand[0]), game.team
    (move,) = solver.hint(read_round(game.position()), iterations=16, seed=1).moves

    def margin(figures):
        return figures.pop(team) - sum(figures) / len(figures)

    pistis = margin([sum(each) for each in end.pistis])
    most_cards = margin([3 * end.has_most(taken) for taken in end.taken])
    parts = move.parts.pistis, move.parts.most_cards, move.parts.later
    assert parts == pytest.approx((pistis, most_cards, 0), abs=1e-2 * (game.sides > 3))


def test_a_snapshots_points_are_earlier():
    view = read_view({"hand": "7H 2C", "pile": "4C 7D", "captured": "21,22", "points": "12,3"})
    assert solver.hint(view, iterations=50, seed=1).moves[0].parts.earlier == 9


def test_clues_name_the_play_and_both_chances():
    view = read_view({"hand": "7H JS 2C 9D", "start": "5C", "played": "5D 7C KS"})
    hint = solver.hint(view, iterations=20_000, seed=1, threads=1)
    clue = next(each for each in clues(view, hint) if (each.seat, each.rank) == (3, 6))
    assert clue.by_count == solver.hint(view, player="counter").beliefs[3]["7"]
    assert clue.chance == hint.beliefs[3]["7"] < 0.02
    assert clue.text == (
        "At play 3 the previous player let 7C lie. So a seven in that hand is "
        f"{round(100 * clue.chance)}% likely, not {round(100 * clue.by_count)}%."
    )
    assert numbers(in_turkish(clue.text)) == numbers(clue.text)
    unread = read_view(view.to_position() | {"read_plays": False})
    assert solver.hint(unread, iterations=50).beliefs[3]["7"] == clue.by_count


def test_the_default_screen_has_the_reason_and_is_no_longer_for_it():
    """Version 0.1.0 drew 23 lines for this position."""
    flags = ("--hand", "7H JS 2C 9D", "--start", "5C", "--played", "5D", "--iterations", 9000)
    flags += ("--seed", 1, "--threads", 1)
    plain, why = (pisti("hint", *flags, *more).out for more in ((), ["--why"]))
    reason = pisti("hint", *flags, "--json").json["reason"]
    assert numbers(reason) == numbers(" ".join(plain.partition("Play ")[2].split("\n ")[0].split()))
    assert len(plain.splitlines()) <= 23
    assert "Partner (4)" in why
    assert "Where each value comes from" in why
