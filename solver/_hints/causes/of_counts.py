"""Facts of where the cards of a rank are."""

from collections.abc import Iterator
from itertools import combinations

from pisti_fast import Card
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.numbers import JACK, Rank
from pisti_fast._game.sides import side_of
from solver._hints.causes.counterfactuals import gone, replaced, stand_ins, with_origin
from solver._hints.causes.facts import Choice, Fact
from solver._hints.tells import read_plays
from solver._hints.wording import cards_of, named, person

_FRESH = 3  # cards out, of a rank of which we hold one


def count_facts(real: Choice, choice: Choice) -> Iterator[Fact]:
    """`choice` is the real one, from this deal on."""
    best, rival = choice.best, choice.rival
    if best.rank == rival.rank:
        return
    yield from _counted(real, choice, best, rival)
    yield from _counted(real, choice, rival, best)
    if not choice.out(JACK):
        text = Message("No jack is out, so the others can take only by a match.")
        fact = _fact("none_out", text, real, JACK, _with_more_out(choice, JACK, 1))
        yield fact._replace(is_background=True)
    yield from _live_rank(real, choice)
    yield from _own_pair(choice)
    yield from _bottom_card(real)


def _fact(kind: str, text: Message, real: Choice, rank: int, without: Choice | None) -> Fact:
    plays = real.plays_of(card for card in gone(real.view) if card.rank == rank)
    return Fact(kind, text, without, rank, plays=plays)


def _counted(real: Choice, choice: Choice, card: Card, other: Card) -> Iterator[Fact]:
    is_discard = not choice.takes(other) and other.rank != JACK
    out, usual = choice.out(card.rank), choice.out(other.rank) if is_discard else _FRESH
    if card.rank == JACK or (out and out >= usual) or (card == choice.best and choice.takes(card)):
        return
    if card == choice.rival:
        sentence = N_("With {out} of the {cards} out, {rival} can wait.")
        sentence = sentence if out else N_("No {cards} are out, so {rival} is safe to keep.")
    elif not out:
        sentence = N_("No {cards} are out, so nobody can match {best}.")
    elif is_discard:
        sentence = N_("With {out} of the {cards} out and {usual} of the {others}, {best} is safer.")
    else:
        sentence = N_("With only {out} of the {cards} out, {best} is fairly safe.")
    ranks = {"cards": cards_of(card.rank), "others": cards_of(other.rank)}
    text = choice.says(sentence, out=out, usual=usual, **ranks)
    without = _with_more_out(choice, card.rank, max(1, usual - out))
    yield _fact("few_out" if out else "none_out", text, real, card.rank, without)


def _with_more_out(choice: Choice, rank: int, more: int) -> Choice | None:
    """A card that the next player let lie stays, as that is a fact of its own."""
    view = choice.view
    after = view.seat % view.rules.players + 1
    let_lie = {play.under for play in read_plays(view) if play.seat == after and not play.took}
    kept = let_lie if choice.out(rank) else set()
    cards = [card for card in gone(view) if card.rank == rank and card not in kept]
    others = stand_ins(choice, view.unseen)
    for size in sorted(range(1, len(cards) + 1), key=lambda size: abs(size - more)):
        for some in combinations(cards, size):
            if without := replaced(choice, some, others):
                return without
    return None


def _live_rank(real: Choice, choice: Choice) -> Iterator[Fact]:
    """Why a jack is played now: the other card is no safe way to wait."""
    view, rank = choice.view, choice.rival.rank
    if choice.best.rank != JACK or choice.takes(choice.rival) or not choice.out(rank):
        return
    seats = [s for s in range(1, view.rules.players + 1) if side_of(view.rules, s) != view._side]
    supposed = view._setting.supposed
    supposed = supposed._replace(lacks=(*supposed.lacks, *((seat, Rank(rank)) for seat in seats)))
    sentence = N_("With {out} of the {cards} out, {rival} is no safe way to wait.")
    text = choice.says(sentence, out=choice.out(rank), cards=cards_of(rank))
    without = real._replace(view=real.view._with(supposed=supposed))
    yield _fact("live_rank", text, real, rank, without)._replace(is_background=True)


def _own_pair(choice: Choice) -> Iterator[Fact]:
    view, best = choice.view, choice.best
    twins = [card for card in view.hand if card.rank == best.rank and card != best]
    twins = [card for card in twins if card != view.bottom] or twins
    if not twins or choice.matches(best) or not (choice.out(best.rank) or best.rank == JACK):
        return
    if best.rank == JACK:
        sentence = N_("You hold another jack, so you can spare this one.")
    else:
        sentence = N_("You hold {twin} as well, so fewer can match {best}.")
    text = choice.says(sentence, twin=named(view, twins[0]))
    without = replaced(choice, twins[:1], stand_ins(choice, view.unseen))
    yield Fact("own_pair", text, without, best.rank)


def _bottom_card(choice: Choice) -> Iterator[Fact]:
    view, bottom = choice.view, choice.view._awaited_bottom
    if bottom is None or {"seat", "deal"} & {*view._left_open}:
        return
    if bottom.rank not in (choice.best.rank, choice.rival.rank):
        return
    dealer, is_dealt = view.rules.players, view.deal_number == view.rules.deals
    if not is_dealt:
        sentence = N_("The bottom card is {bottom}, so nobody holds it before the last deal.")
    elif side_of(view.rules, dealer) == view._side:
        sentence = N_("Your partner deals, and so holds {bottom}, the bottom card.")
    else:
        sentence = N_("The dealer, {dealer}, holds {bottom}, the bottom card.")
    who = person(view, dealer) if is_dealt else ""
    text = Message(sentence, bottom=named(view, bottom), dealer=who)
    without = with_origin(choice, bottom=None)
    yield Fact("bottom_card", text, without, bottom.rank, dealer if is_dealt else None)
