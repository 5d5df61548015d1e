"""Causes are true, are tested, and name the plays that they rest on."""

import pickle
from collections import Counter

import pytest
from hypothesis import given, settings

import solver
from pisti_fast import Card, Round, read_round, read_view
from pisti_fast._base.language import translated
from solver._hints.causes.counterfactuals import from_this_deal
from solver._hints.causes.kinds import CAUSES
from solver._hints.causes.search import _cause, facts_for
from solver._hints.clues import clues
from solver._worlds.cases import Cases
from tests.cli.running import ROOT, pisti
from tests.hints.truth import is_true
from tests.strategies import games

LET_LIE = "pisti:hand=6C3D4S/start=8S/bottom=QS/played=7D8H2D6HACTHJS"
LAST_KING = (
    "pisti:hand=3HQC2CQH/start=6D/bottom=QH/played=8C9S2HJD6STS2D9HTCAD6HQS4HASKSJH8DTH7D8HJCAC7C8S"
    "7S4S3S3CKH5H5D5SKC3DTD/hidden=AH5C9D"
)
ENDING = {"pile": "", "seat": 3, "captured": "26,20", "points": "0,0"}


def asked(position, iterations=8000, **more):
    return solver.hint(read_view(position), iterations=iterations, seed=1, threads=1, **more)


def facts(hint):
    return [(cause.kind, cause.seat, cause.rank, cause.plays) for cause in hint.causes]


def test_a_rank_let_lie_leads_the_reason_in_both_languages():
    hint = asked(LET_LIE)
    assert facts(hint)[0] == ("let_lie", 1, "6", (5,))
    assert hint.reason.startswith("At play 5 the next player let 6H lie, so 6C is safer. It gains")
    assert translated(hint.reason, "tr").startswith("5. hamlede sağdaki 6H kartını almadı; bu yüz")
    assert pickle.loads(pickle.dumps(hint)) == hint


@pytest.mark.parametrize("change", ["7D/9D", "2D/KD", "TH/5H"])
def test_a_play_that_it_does_not_name_changes_nothing(change):
    assert facts(asked(LET_LIE.replace(*change.split("/"))))[0] == ("let_lie", 1, "6", (5,))


def test_without_the_play_or_the_reading_of_it_the_cause_is_gone():
    for hint in (asked(LET_LIE.replace("2D6HAC", "6H2DAC")), asked(LET_LIE, read_plays=False)):
        assert ("let_lie", 1, "6") not in [fact[:3] for fact in facts(hint)]


def test_a_true_fact_on_which_nothing_rests_is_no_cause():
    """The seven makes a pişti, whatever the next player let lie."""
    view = read_view({"hand": "6C 7D 4S", "start": "6H", "played": "9D 3C 3H KD 5S JS 7H"})
    hint = solver.hint(view, iterations=8000, seed=1, threads=1)
    assert "let_lie" in [fact.kind for fact in facts_for(view, hint, Card("6C"))]
    assert facts(hint) == [("match", None, "7", (7,))]


def test_the_dealer_holds_the_bottom_card():
    hint = asked(ENDING | {"hand": "QD 9H", "bottom": "QC", "unseen": "9S 4C 5C 6C 7C", "seat": 3}
                 | {"captured": "24,22"})  # fmt: skip
    assert facts(hint)[0] == ("bottom_card", 4, "Q", ())
    assert hint.reason.startswith("The dealer, the next player, holds QC, the bottom card.")


def test_an_exact_analysis_has_causes():
    position = ENDING | {"hand": "QD 9H", "unseen": "9S 9C 4C 5C 6C 7C"}
    analysis = solver.analyse(read_view(position), seed=1)
    assert analysis.exact
    assert facts(analysis)[0] == ("none_out", None, "Q", ())
    assert solver.analyse(read_view(position), seed=1, causes=False).causes == ()


def test_what_was_supposed_is_a_cause():
    hint = asked({"hand": "7H 9D 4C KS", "start": "5C", "played": "5D"}, lacks={"next": "9"})
    assert (hint.best, facts(hint)[0][0]) == (Card("9D"), "supposed")


def test_the_match_score_is_the_cause_where_points_say_otherwise():
    deals = (Round.deal(9, index, score=(146, 146)) for index in range(400))
    for round in (solver.play_out(deal, "keen", 7) for deal in deals):
        hint = solver.hint(round, iterations=1500, seed=1, threads=1)
        if "match_score" in [cause.kind for cause in hint.causes]:
            assert is_true(hint.causes[0], round, hint.best, None)
            values = {m.card: m.value for m in solver.analyse(round.with_score(None)).moves}
            assert values[hint.best] < max(values.values()) + 1e-6
            assert hint.moves[1].behind < 0.1
            return
    pytest.fail("no position turned on the score")


def test_a_habit_is_counted_from_the_history():
    earlier = [solver.play_out(Round.deal(3, index), "counter") for index in range(8)]
    history = [{"seat": 1, "start": r.start, "played": r.played} for r in earlier]
    deals = (solver.play_out(Round.deal(4, index), "counter", 40) for index in range(60))
    hints = (solver.hint(r, history=history, iterations=6000, seed=1, threads=1) for r in deals)
    cause = next(cause for hint in hints for cause in hint.causes if cause.kind == "habit")
    assert cause.text.startswith("You have seen how ")
    assert "Counts cards" in cause.text or "Spends a jack" in cause.text or "lowest" in cause.text


def test_level_cards_and_an_unexplained_gap_are_said_to_be_so():
    assert asked({"hand": "7H 8D 9S 4C", "start": "5C"}).causes == ()
    hint = asked(LET_LIE, iterations=100)  # too short a search for any test
    assert hint.reason.endswith("No one fact was found to explain that.")


def test_causes_can_be_left_out_and_change_no_figure():
    plain, whole = asked(LET_LIE, causes=False), asked(LET_LIE)
    assert (plain.causes, plain.moves) == ((), whole.moves)
    flags = ("--iterations", 8000, "--seed", 1)
    lines = f'{LET_LIE}\n{{"hand": "7H 9D", "pile": "7D", "causes": true}}\n'
    first, second = pisti("hint", "--batch", "-", "--no-causes", *flags, stdin=lines).lines
    assert (first["causes"], second["causes"][0]["kind"]) == ([], "match")
    assert second["causes"][0].keys() == {"kind", "seat", "rank", "plays", "text"}


def test_a_clue_blames_no_play_that_has_no_bearing(monkeypatch):
    monkeypatch.setattr("solver._hints.clues._MOST_A_SEAT", 13)
    for last in ("TD", "9C", "6C", "7H"):
        view = read_view(LAST_KING.replace("3DTD", f"3D{last}"))
        found = clues(view, solver.hint(view, iterations=8000, seed=1, threads=1, causes=False))
        for clue in (clue for clue in found if clue.rank == 12):
            assert "KC" in clue.text
        assert any(clue[:2] == (1, 12) for clue in found)
        assert any("a king with the previous player" in clue.text for clue in found)
    view = read_view(LET_LIE)
    assert any("let 6H lie. So a six" in clue.text for clue in clues(view, asked(LET_LIE)))


def test_every_fact_is_true_and_every_kind_is_found():
    listed, passed = Counter(), Counter()
    for index in range(260):
        deal = Round.deal(5, index, players=(4, 4, 4, 3, 2)[index % 5])
        round = solver.play_out(deal, ("keen", "pairer", "policy")[index % 3], 48 - index * 7 % 45)
        hint = solver.hint(round, iterations=2000, seed=1, threads=1)
        passed.update(cause.kind for cause in hint.causes)
        for move in (move for move in hint.moves if move.behind):
            for fact in facts_for(round.view(), hint, move.card):
                assert is_true(_cause(fact), round, hint.best, move.card), (fact.text, round)
                assert translated(fact.text, "tr") != fact.text
                listed[fact.kind] += 1
    assert listed.keys() == CAUSES.keys() - {"match_score", "habit", "supposed"}
    assert len(passed) >= 12
    assert all(f"`{kind}`" in (ROOT / "docs/causes.md").read_text("utf-8") for kind in CAUSES)


@settings(max_examples=40)
@given(games())
def test_a_position_without_a_fact_is_a_position_of_the_same_moment(game):
    view = read_round(game.position()).view()
    later = from_this_deal(view)
    assert (later.unseen, later.pile, later.captured) == (view.unseen, view.pile, view.captured)
    hint = solver.hint(view, iterations=64, seed=1, threads=1, causes=False)
    for fact in facts_for(view, hint, hint.moves[-1].card) if len(view.hand) > 1 else ():
        if fact.without and not fact.without.view._setting.supposed.narrow:
            other = Cases(fact.without.view).view
            assert (other.ply, len(other.pile)) == (view.ply, len(view.pile))
            assert {fact.without.best, fact.without.rival} <= {*other.hand}
