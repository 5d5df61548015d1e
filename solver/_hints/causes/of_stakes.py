"""Facts of what there is to win: in the pile, in the hand, and at the end of the round."""

from collections.abc import Iterator

from pisti_fast import Card
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import count_of
from pisti_fast._cards.numbers import JACK
from pisti_fast._game.sides import against
from solver._hints.causes.counterfactuals import (
    free_to_move,
    replaced,
    stand_ins,
    with_race_decided,
)
from solver._hints.causes.facts import Choice, Fact
from solver._hints.parts import facts
from solver._hints.wording import named

_DECK = 52


def stake_facts(real: Choice, choice: Choice) -> Iterator[Fact]:
    """`choice` is the real one, from this deal on."""
    yield from _match(choice) if choice.matches(choice.best) else _pile(real, choice)
    for card in (choice.best, choice.rival):
        yield from _card_points(choice, card)
    if not {"seat", "deal", "captured"} & {*choice.view._left_open}:
        yield from _most_cards(choice)
        yield from _last_capture(real)


def _plain(choice: Choice) -> list[Card]:
    """The captured ones first, as to move those changes no count."""
    sources = free_to_move(choice.view), choice.view.unseen
    return [card for cards in sources for card in stand_ins(choice, cards) if not card.points]


def _match(choice: Choice) -> Iterator[Fact]:
    view, top = choice.view, choice.view.pile[-1]
    if top is None or choice.matches(choice.rival):
        return
    if facts(view, choice.best)["pisti"]:
        sentence = N_("With {top} alone on the table, {best} makes a pişti.")
    elif choice.rival.rank == JACK:
        sentence = N_("You can match {top}, and so take the pile and keep the jack.")
    else:
        sentence = N_("You can match {top}, and so take the pile.")
    others = _plain(choice) or stand_ins(choice, (*free_to_move(view), *view.unseen))
    text = choice.says(sentence, top=named(view, top))
    yield Fact(
        "match", text, replaced(choice, [top], others), top.rank, plays=choice.plays_of([top])
    )


def _pile(real: Choice, choice: Choice) -> Iterator[Fact]:
    view, best, rival = choice.view, choice.best, choice.rival
    shown = [card for card in view.pile if card is not None]
    scoring = [card for card in shown if card.points]
    plays = real.plays_of(scoring)
    if rival.rank == JACK and not view.pile:
        text = choice.says(N_("The table is bare, so {rival} would take nothing."))
        yield Fact("bare_table", text, _made_plain(choice, rival))
    elif rival.rank == JACK and not choice.takes(best):
        sentence = N_("Only {cards} scores in this pile, so keep {rival} for a richer one.")
        sentence = sentence if scoring else N_("The pile shows no points, so keep {rival}.")
        text = choice.says(sentence, cards=[named(view, card) for card in scoring])
        if len(scoring) <= 1:
            yield Fact("poor_pile", text, _made_richer(choice, shown), plays=real.plays_of(shown))
    elif scoring:
        if choice.takes(best):
            sentence = N_("The pile holds {cards}, worth {points}, and {best} takes it now.")
        else:
            sentence = N_("The pile holds {cards}, worth {points}, so it matters who takes it.")
        cards, points = [named(view, c) for c in scoring], sum(card.points for card in scoring)
        movable = [card for card in scoring if card not in view.start[:-1]]
        without = replaced(choice, movable, _plain(choice)) if movable else None
        text = choice.says(sentence, cards=cards, points=points)
        yield Fact("pile_points", text, without, plays=plays, is_background=not choice.takes(best))


def _made_richer(choice: Choice, shown: list[Card]) -> Choice | None:
    view = choice.view
    dear = [c for c in stand_ins(choice, (*free_to_move(view), *view.unseen)) if c.points]
    tries = (replaced(choice, [card], dear[::-1]) for card in shown if not card.points)
    return next(filter(None, tries), None)


def _card_points(choice: Choice, card: Card) -> Iterator[Fact]:
    is_best = card == choice.best
    other = choice.rival if is_best else choice.best
    if card.rank == JACK or card.points <= other.points * (other.rank != JACK):
        return
    if choice.matches(card) and not (is_best and choice.matches(other)):
        return
    if not is_best:
        sentence = N_("Whoever takes {rival} scores {points} for it.")
    elif choice.matches(card):
        sentence = N_("You score {points} for {best} by capturing with it now.")
    else:
        sentence = N_("You must lay {best}, worth {points}, in this deal, and now is the time.")
    text = choice.says(sentence, points=card.points)
    yield Fact("card_points", text, _made_plain(choice, card), card.rank)


def _made_plain(choice: Choice, card: Card) -> Choice | None:
    """With a card in its place that scores nothing, and has about as many of its rank out."""
    view, out = choice.view, choice.out(card.rank)
    same = [c for c in (*free_to_move(view), *view.unseen) if c.rank == card.rank and not c.points]
    others = _plain(choice)
    others.sort(key=lambda c: abs(count_of(c.rank, view._state.unseen & ~(1 << c)) - out))
    return replaced(choice, [card], same + others)


def _most_cards(choice: Choice) -> Iterator[Fact]:
    captured = choice.view.captured
    most, next_most = sorted(captured, reverse=True)[:2]
    if most - next_most <= _DECK - sum(captured):
        text = Message("The race for most cards is open, at {count}.", count=against(captured))
        yield Fact("most_cards", text, with_race_decided(choice), is_background=True)


def _last_capture(choice: Choice) -> Iterator[Fact]:
    view = choice.view
    if view.deal_number < view.rules.deals:
        return
    if choice.rival.rank == JACK:
        sentence = N_("The last capture takes what is left, so keep {rival} for it.")
    else:
        sentence = N_("The last capture takes what is left, and {best} helps you to make it.")
    without = choice._replace(drops_last_pile=True)
    yield Fact(
        "last_capture", choice.says(sentence), without, is_background=choice.rival.rank != JACK
    )
