"""A study for people: a table with a bar for each card's loss, and an example of each answer."""

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast._base.language import _
from solver._studies.report import Study
from solver._texts.figures import percent
from solver._texts.studies import (
    Loss,
    card_name,
    greatest_loss,
    group_name,
    loss_legend,
    loss_of,
    study_note,
)
from solver.cli.screens.drawing import estimate, figures_table, fits, legend, show, to_copy
from solver.cli.screens.terminal import margin_sign, symbol

_BAR_WIDTH = 24


def show_study(study: Study) -> None:
    table = _table(study, _BAR_WIDTH)
    notes = legend(
        loss_legend(study),
        _("{sign}: its 95% interval. Best: how often the card is the best one.").format(
            sign=margin_sign()
        ),
    )
    show(
        table if fits(table) else _table(study, 8),
        notes,
        _examples(study),
        legend(study_note(study)),
    )


def _table(study: Study, width: int) -> RenderableType:
    drawn = figures_table("", _("Positions"), _("Card"), _("Best"), _("Behind"), "", left=(0, 2, 5))
    scale = width / greatest_loss(study)
    for group in study.groups:
        least = min(loss_of(card).mean for card in group.cards)
        for at, card in enumerate(group.cards):
            loss = loss_of(card)
            drawn.add_row(
                *(("", "") if at else (group_name(group), str(group.positions))),
                Text(card_name(card), "bold" * (loss.mean == least)),
                percent(card.best_share),
                estimate(f"{loss.mean:.2f}", loss.ci95, 2),
                _bar(loss, scale, width),
                end_section=card is group.cards[-1],
            )
    return drawn


def _bar(loss: Loss, scale: float, width: int) -> Text:
    """Solid as far as the loss is sure to go, and shaded over its interval."""
    sure, most = (round(scale * (loss.mean + side * (loss.ci95 or 0))) for side in (-1, 1))
    bar = symbol("█", "#") * sure + symbol("░", "-") * (most - max(0, sure))
    return Text(bar[: width + width // 4], "red")


def _examples(study: Study) -> RenderableType:
    lines: list[RenderableType] = [Text(_("An example of each, for pisti analyse LINE"), "bold")]
    for group in study.groups:
        for card in (card for card in group.cards if card.example):
            best = _("{card} is best").format(card=card_name(card))
            lines += (
                Text(", ".join(filter(None, (group_name(group), best)))),
                to_copy(card.example or ""),
            )
    return Group(*lines)
