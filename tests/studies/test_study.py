"""A study finds just the positions described, and its figures are those of their hints."""

import json
import statistics
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver
from pisti_fast import InputError, Round, read_view
from solver._runtime.intervals import ClusteredMean, mean_ci95
from solver._strategies.registry import Strategy
from solver._studies.positions import blocks_of_lines
from solver._studies.question import read_question
from solver._studies.scanner import Scanner
from solver._studies.slots import read_slots
from tests.cli.running import pisti, timeless

QUICK = {"iterations": 64, "seed": 1}
FLAGS = ("--hand", "J x", "--pile", "x x", "--iterations", 64, "--seed", 1)


def rank(card):
    return str(card)[0]


def has_mark(round, card, mark):
    view, before = round.view(), round.ply // 16 * 16
    waiting = [round.bottom] * (round.bottom not in (*round.played, *round.hand))
    if mark == "bottom":
        return rank(card) in map(rank, waiting)
    if mark == "lie":
        offers = [round.rewind(ply) for ply in range(round.ply - 3, before - 1, -4)]
        return any(
            [*map(rank, offer.pile[-1:])] == [rank(card)] and round.rewind(offer.ply + 1).pile
            for offer in offers
        )
    return [*map(rank, (*view.unseen, *waiting))].count(rank(card)) == int(mark)


def fits(round, hand, pile):
    """The docs' rules, by brute force."""
    view, hand, pile = round.view(), hand.split(), pile.strip("-").split()
    held, laid = ([word for word in words if word != "..."] for words in (hand, pile))
    for words, size, cards in ((hand, len(held), view.hand), (pile, len(laid), view.pile)):
        if len(cards) < size or (len(cards) > size and "..." not in words):
            return False

    def fill(cards):
        slots = [(*word.split(":"),) for word in (*laid, *held)]
        named = {name[0] for name, *_ in slots}
        letters = []
        for (name, *marks), card in zip(slots, cards, strict=True):
            if name in "xyz" and card and not card.points and rank(card) not in named:
                letters.append((len(letters) if name == "x" else name, rank(card)))
            elif name != "?" and not (card and str(card).startswith(name)):
                return False
            if not all(has_mark(round, card, mark) for mark in marks):
                return False
        return len({*letters}) == len(dict(letters)) == len({each for _, each in letters})

    top = view.pile[len(view.pile) - len(laid) :]
    return any(fill((*top, *cards)) for cards in permutations(view.hand, len(held)))


@pytest.fixture(scope="module")
def turns():
    rounds = [solver.play_out(Round.deal(2, index), "counter") for index in range(128)]
    every = {(at, ply): round.rewind(ply) for at, round in enumerate(rounds) for ply in range(48)}
    return {at: r for at, r in every.items() if len({(rank(c), c.points) for c in r.hand}) > 1}


def scanned(**keys):
    question = read_question(keys)
    counter = Strategy("counter").build(question.rules, solver.StopFlag(), in_match=False)
    scanner = Scanner(question.rules._state, question.pattern(), [counter], 2)
    return {(index, len(played)) for index, played, _fit in scanner.scan()}


@pytest.mark.parametrize(
    ("hand", "pile"),
    [
        ("J x", "x x"),
        ("y y x", "-"),
        ("y z ...", "... z y"),
        ("TD ? ...", "? ? ? ?"),
        ("7 x ...", "... 7"),
        ("x:0 x:2 ...", "..."),
        ("x:lie x:bottom ...", "..."),
    ],
)
def test_just_the_turns_that_fit_are_found(turns, hand, pile):
    expected = {at for at, round in turns.items() if fits(round, hand, pile)}
    assert scanned(hand=hand, pile=pile) == expected != set()


@pytest.mark.parametrize(
    ("key", "span", "holds"),
    [
        ("seat", "4", lambda view: view.seat == 4),
        ("deal", "1-2", lambda view: view.deal_number < 3),
        ("hand_size", 3, lambda view: len(view.hand) == 3),
        ("pile_size", "5+", lambda view: len(view.pile) >= 5),
        ("pile_points", 2, lambda view: sum(card.points for card in view.pile if card) == 2),
        ("jacks", 2, lambda view: [*map(rank, view.hand)].count("J") == 2),
        ("matches", "1+", lambda v: v.pile and rank(v.pile[-1]) in map(rank, v.hand)),
        ("jacks_out", 0, lambda view: "J" not in map(rank, view.unseen)),
    ],
)
def test_a_figure_narrows_them(turns, key, span, holds):
    assert scanned(**{key: span}) == {at for at, round in turns.items() if holds(round.view())}


def test_the_figures_are_those_of_the_hints():
    keys = {"hand": "J x x", "pile_size": "1+", "by": "deal", "count": 60, **QUICK}
    lines = [
        json.loads(line) for block in blocks_of_lines(read_question(keys)) for _, line in block
    ]
    losses = {}
    for line in lines:
        view = read_view(line["id"]["line"])
        hint = solver.hint(view, iterations=64, seed=line["seed"], threads=1)
        for name in "Jx":
            move = next(m for m in hint.moves if (rank(m.card) == "J") == (name == "J"))
            losses.setdefault((view.deal_number, name), []).append(
                (move.behind, move.card == hint.best)
            )
    study = solver.study(**keys)
    assert study.positions == sum(group.positions for group in study.groups) == 60
    for group in study.groups:
        for card in group.cards:
            behind, is_best = zip(*losses.pop((group.keys["deal"], card.card)), strict=True)
            assert card.behind == pytest.approx(statistics.fmean(behind), abs=1e-4)
            assert card.best_share == statistics.fmean(is_best)
            assert (card.example is not None) == any(is_best)
    assert not losses


def test_an_example_shows_its_answer():
    for card in solver.study(hand="J x", pile_size="1+", count=40, seed=1).groups[0].cards:
        best = solver.hint(read_view(card.example), iterations=5000, seed=1).best
        assert (rank(best) == "J") == (card.card == "J")


def test_threads_batches_files_and_python_agree(tmp_path):
    keys = {"hand": "J x", "pile": "x x", "by": "seat", "count": 30, **QUICK}
    (file := tmp_path / "study.txt").write_text("".join(f"{k}: {v}\r\n" for k, v in keys.items()))
    told = []
    found = solver.study(**keys, threads=1, progress=lambda *done: told.append(done)).to_json()
    others = (
        pisti("study", *FLAGS, "--by=seat", "--count=30", "--threads=3", "--json").json,
        pisti("study", file, "--json").json,
        pisti("study", "--batch", "-", stdin=json.dumps(keys)).json,
    )
    assert [*map(timeless, others)] == [timeless(found)] * 3
    assert told[-1] == (30, 30)
    assert found["groups"][0].keys() == {"seat", "positions", "cards"}
    assert found["groups"][0]["cards"][0].keys() >= {"card", "behind", "ci95", "best_share"}


def test_a_study_is_resumed_and_only_with_its_own_question(tmp_path):
    kept = tmp_path / "hints.jsonl"
    flags = (*FLAGS, "--json", "--output", kept)
    whole = pisti("study", *flags, "--count", 30).json
    kept.write_bytes(b"".join(kept.read_bytes().splitlines(keepends=True)[:12])[:-40])
    assert timeless(pisti("study", *flags, "--count", 30, "--resume").json) == timeless(whole)
    saved = kept.read_bytes()
    other = pisti("study", *flags, "--count", 30, "--resume", "--by", "seat")
    assert (other.status, kept.read_bytes()) == (2, saved)
    assert pisti("study", *flags, "--count", 35, "--resume").json["positions"] == 35
    assert kept.read_bytes().startswith(saved)


def test_groups_of_a_match_and_of_other_tables():
    study = solver.study(hand="J ...", by="score top", players=3, count=80, **QUICK)
    assert {group.keys["score"] for group in study.groups} == {"behind", "level", "ahead"}
    for group in study.groups:
        for card in (card for card in group.cards if card.example):
            view = read_view(card.example)
            lead = view.score[0] - max(view.score[1:])
            standing = "level" if abs(lead) <= 15 else "ahead" if lead > 0 else "behind"
            assert group.keys == {
                "score": standing,
                "top": (view.pile and rank(view.pile[-1])) or None,
            }
            assert card.win_behind >= -1e-3


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_screen_has_a_plot_and_examples(language):
    ran = pisti("study", *FLAGS, "--by", "seat", "--count", 40, "--lang", language)
    assert "█" in ran.out
    assert "  pisti:hand=" in ran.out
    assert ("Seat: 1" in ran.out) == (language == "en")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"hand": "J J J", "pile": "J J"}, "only four cards"),
        ({"hand": "TD x", "pile": "TD"}, "only one TD"),
        ({"hand": "J"}, "two cards for a choice"),
        ({"pile": "y y"}, "would have taken the pile"),
        ({"pile": "x J"}, "would have taken the pile"),
        ({"pile": "x ..."}, "only at its start"),
        ({"hand": "x x x x x"}, "at most 4"),
        ({"hand": "x:4 x"}, "After a colon"),
        ({"hand": "w x"}, "In hand"),
        ({"hand": "J J J J", "among": "counter"}, "0 turns fitted hand\\."),
        ({"hand": "x x", "hand_size": 3, "among": "counter"}, "0 turns fitted hand_size \\+ hand"),
        ({"deal": 4}, "from 1 to 3"),
        ({"deal": "3-1"}, "from 1 to 3"),
        ({"score": "140"}, "for each side"),
        ({"score": "151,0"}, "from 0 to 150"),
        ({"by": "seat deal top"}, "at most 2"),
        ({"by": "colour"}, "must be one of"),
        ({"among": "expert"}, "do not search"),
        ({"count": 0}, "from 1 to"),
        ({"hnad": "J x"}, "nearest is hand"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(keys, reason):
    with pytest.raises(InputError, match=reason):
        solver.study(**keys)


@pytest.mark.parametrize("typed", ["Jxx", "j, X, x", "vale x x", ["J", "x", "x"], " jack  x x "])
def test_a_pattern_is_read_as_people_type_it(typed):
    assert read_slots("hand", typed) == read_slots("hand", "J x x")


@given(st.lists(st.lists(st.integers(-9, 9), min_size=2, max_size=2), min_size=2, max_size=9))
def test_a_cluster_counts_as_one_sample(clusters):
    mean = ClusteredMean()
    for at, cluster in enumerate(clusters):
        for sample in cluster:
            mean.add(at, sample)
    means = [*map(statistics.fmean, clusters)]
    assert (mean.mean, mean.ci95) == pytest.approx(
        (statistics.fmean(means), mean_ci95(means)), abs=1e-6
    )
