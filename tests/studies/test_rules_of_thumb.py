"""The page of strategy says what its studies show, and `thumb` plays by it."""

import shlex

import pytest

import solver
from pisti_fast import read_view
from pisti_fast._base.language import using_language
from solver._studies.rules_of_thumb import RULES, _figures
from solver._texts.studies import loss_of
from tests.cli.running import ROOT, pisti

FINDINGS = [finding for rule in RULES for finding in (*rule.worth, *rule.exceptions)]


@pytest.mark.parametrize("finding", FINDINGS, ids=lambda finding: finding.flags)
def test_each_figure_comes_back_on_another_seed(finding):
    (group,) = solver.study(**finding.keys, count=24, iterations=300, seed=3, threads=1).groups
    losses = {card.card: loss_of(card) for card in group.cards}
    better, worse = losses[finding.better], losses[finding.worse]
    gain, ci95, _share = _figures()[finding.flags]
    assert gain > 0
    assert abs(worse.mean - better.mean - gain) < 1.5 * (better.ci95 + worse.ci95) + ci95 + 0.1


@pytest.mark.parametrize(("language", "page"), [("en", "strategy.md"), ("tr", "strateji.md")])
def test_the_docs_have_every_finding_as_it_stands(language, page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    with using_language(language):
        for finding in FINDINGS:
            assert f"{finding.text.localized()}\n  `{finding.command}`" in text
    assert pisti(*shlex.split(FINDINGS[0].command)[1:], "--count=2").status == 0


@pytest.mark.parametrize(
    ("position", "card"),
    [
        ("hand=TSTDJS/pile=4CTH/deal=2/seat=2", "TD"),
        ("hand=4C9DJS/seen=9C9H4D/deal=2/seat=2", "9D"),
        ("hand=6C3D4S/start=8S/played=7D3H2D6HACTHJS", "6C"),
        ("hand=4C9DKS7H/start=5C/bottom=9S/played=5D", "9D"),
        ("hand=4C9D/bottom=9S/seen=9C9H/deal=3/seat=3", "4C"),
        ("hand=4C4D9D/pile=5C6C/seen=9C9H9S/deal=2/seat=2", "4C"),
        ("hand=JS9D4C/pile=5C6C/deal=2/seat=2", "4C"),
        ("hand=JS9D4C/pile=5CAC/deal=2/seat=2", "JS"),
        ("hand=JS9D4C/pile=5C6C7C8CKC/deal=2/seat=2", "JS"),
        ("hand=JS9D4C7H/start=5C", "JS"),
        ("hand=JSJD4C/pile=5C6C/deal=2/seat=2", "JD"),
        ("hand=JS4C/pile=5C6C/deal=2/seat=1", "JS"),
        ("hand=JS4C/pile=5C6C/deal=2/seat=4", "4C"),
        ("hand=JS4C/pile=5C6C/deal=3/seat=4", "JS"),
        ("hand=TD4C/pile=5C6C/seen=TC/deal=2/seat=2", "4C"),
        ("hand=TD4C/seen=TC/deal=2/seat=2", "TD"),
    ],
)
def test_thumb_follows_each_rule(position, card):
    assert str(solver.hint(read_view(f"pisti:{position}"), player="thumb").best) == card


def test_the_rules_beat_counting_alone():
    result = solver.arena("thumb", "counter", pairs=5000, seed=1)
    assert result.margin - result.ci95 > 1.2
