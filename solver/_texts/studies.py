"""A study's groups and figures, in words."""

from typing import NamedTuple

from pisti_fast import Card
from pisti_fast._base.language import N_, _
from pisti_fast._cards.card import BY_NAME
from solver._studies.positions import MOST_SHOWN
from solver._studies.report import StudiedCard, Study, StudyGroup

KEY_NAMES = {
    "seat": N_("Seat"),
    "deal": N_("Deal"),
    "hand_size": N_("Cards in hand"),
    "pile_size": N_("Cards in the pile"),
    "pile_points": N_("Points in the pile"),
    "jacks": N_("Jacks in hand"),
    "matches": N_("Matches in hand"),
    "jacks_out": N_("Jacks out"),
    "captured": N_("In cards taken"),
    "points": N_("In this round's points"),
    "score": N_("In the match"),
    "top": N_("Top card"),
    "bottom": N_("Bottom card"),
}
_VALUE_NAMES = {"behind": N_("behind"), "level": N_("level"), "ahead": N_("ahead")}


class Loss(NamedTuple):
    """In points; or with a match score, in percent of the chance of winning it."""

    mean: float
    ci95: float | None


def loss_of(card: StudiedCard) -> Loss:
    if card.win_behind is None:
        return Loss(card.behind, card.ci95)
    return Loss(100 * card.win_behind, card.win_ci95 and 100 * card.win_ci95)


def greatest_loss(study: Study) -> float:
    """The length of a plot's axis."""
    return max(0.1, *(loss_of(card).mean for group in study.groups for card in group.cards))


def group_name(group: StudyGroup) -> str:
    return ", ".join(f"{_(KEY_NAMES[key])}: {_value(key, group.keys[key])}" for key in group.keys)


def _value(key: str, value: int | str | None) -> str:
    if isinstance(value, int):
        return f"{value}+" if value == MOST_SHOWN.get(key) else str(value)
    return _(_VALUE_NAMES[value]) if value in _VALUE_NAMES else (value or "-").replace("T", "10")


def card_name(card: StudiedCard) -> str:
    name, colon, marks = card.card.partition(":")
    return (Card(name).label() if name in BY_NAME else name.replace("T", "10")) + colon + marks


def loss_legend(study: Study) -> str:
    if study.groups[0].cards[0].win_behind is None:
        return _("Behind: the mean loss in points against each position's best card.")
    return _("Behind: the mean loss against each position's best card, in percent of the match.")


def study_note(study: Study) -> str:
    note = _(
        "{positions} positions from {rounds} rounds, {iterations} iterations each, seed {seed}."
    )
    return note.format(
        positions=study.positions, rounds=study.rounds, iterations=study.iterations, seed=study.seed
    )
