"""Measure the page of strategy again, and write it into the docs in both languages."""

import json
from pathlib import Path

import click

import solver
from pisti_fast._base.language import _, using_language
from solver._studies.rules_of_thumb import FIGURES_FILE, INTRODUCTION, RULES, Finding
from solver._texts.studies import loss_of

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {
    "en": (
        "strategy.md",
        "Each figure is from the [study](study.md) beside it, with `--count {count} --seed {seed}`,"
        " and has its 95% interval. The player `thumb` follows these rules and no others; "
        "[strength.md](strength.md#the-ladder) has what it scores. [Türkçe](strateji.md).",
    ),
    "tr": (
        "strateji.md",
        "Her sayı, yanındaki [araştırmadan](study.md) gelir (`--count {count} --seed {seed}`) ve "
        "%95 aralığıyla verilir. `thumb` adlı oyuncu yalnızca bu kurallarla oynar; sonucu "
        "[strength.md](strength.md#the-ladder) sayfasındadır. [English](strategy.md).",
    ),
}


def measured(finding: Finding, count: int, seed: int) -> tuple[float, float, int]:
    (group,) = solver.study(**finding.keys, count=count, seed=seed).groups
    cards = {card.card: card for card in group.cards}
    better, worse = (loss_of(cards[name]) for name in (finding.better, finding.worse))
    doubt = (better.ci95 or 0) + (worse.ci95 or 0)  # which holds however the two go together
    share = round(100 * cards[finding.worse].best_share)
    return round(worse.mean - better.mean, 2), round(doubt, 2), share


def page(method: str) -> str:
    lines = [f"# {_('Rules of thumb')}", "", _(INTRODUCTION), method]
    for number, rule in enumerate(RULES, 1):
        lines += ["", f"## {number}. {_(rule.title)}", ""]
        for label, findings in (("", rule.worth), (f"**{_('But:')}** ", rule.exceptions)):
            lines += [f"- {label}{each.text.localized()}\n  `{each.command}`" for each in findings]
        if rule.wrong_advice:
            lines.append(f"- **{_('Often heard, and wrong:')}** “{_(rule.wrong_advice)}”")
    return "\n".join(lines) + "\n"


@click.command(help=__doc__)
@click.option("--count", default=1000, show_default=True, help="Positions in each study.")
@click.option("--seed", default=701, show_default=True)
@click.option("--measure/--no-measure", default=True, help="Or only write the pages again.")
def main(count: int, seed: int, measure: bool) -> None:
    if measure:
        findings = [each for rule in RULES for each in (*rule.worth, *rule.exceptions)]
        figures = {each.flags: measured(each, count, seed) for each in findings}
        rows = (f" {json.dumps(flags)}: {json.dumps(found)}" for flags, found in figures.items())
        FIGURES_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
    for language, (name, method) in PAGES.items():
        with using_language(language):
            (DOCS / name).write_text(page(method.format(count=count, seed=seed)), "utf-8")


if __name__ == "__main__":
    main()
