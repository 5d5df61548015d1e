"""Facts of what the other players have done: in this deal, and in earlier rounds."""

from collections.abc import Iterator, Sequence

from pisti_fast._base.language import N_, Message
from pisti_fast._cards.numbers import JACK, Rank
from pisti_fast._game.history import History
from pisti_fast._game.sides import side_of
from solver._hints.beliefs import seats_after
from solver._hints.causes.facts import Choice, Fact
from solver._hints.tells import Shift
from solver._hints.wording import a_card_of, person

_LATELY = 30  # rounds in which habits are counted


def tell_facts(choice: Choice, shifts: Sequence[Shift]) -> Iterator[Fact]:
    """Without a tell, the chance of the rank in that hand is what the bare count gives."""
    view, supposed = choice.view, choice.view._setting.supposed
    for shift in shifts:
        if shift.tell is None:
            continue
        case = (shift.seat, Rank(shift.rank))
        if shift.is_up:
            other, share = supposed._replace(lacks=(*supposed.lacks, case)), shift.chance
        else:
            other, share = supposed._replace(holds=(*supposed.holds, case)), 1 - shift.chance
        kind, plays, deed = shift.tell
        is_partner = side_of(view.rules, shift.seat) == view._side
        if is_partner and kind == "pair_implied" and shift.rank == choice.best.rank:
            kind = "partner_takes"
        sentence = _sentence(choice, shift, shifts, is_partner)
        text = choice.says(sentence, deed=deed, rank=a_card_of(shift.rank))
        without = choice._replace(view=view._with(supposed=other))
        yield Fact(kind, text, without, shift.rank, shift.seat, plays, shift.size / share)


def _sentence(choice: Choice, shift: Shift, shifts: Sequence[Shift], is_partner: bool) -> str:
    of_best, of_rival = (
        shift.rank == card.rank != JACK and not choice.takes(card)
        for card in (choice.best, choice.rival)
    )
    if shift.is_up and of_best and is_partner:
        return N_("{deed}, so may well hold another to take {best} with.")
    if shift.is_up and of_rival and not is_partner:
        return N_("{deed}, so may well hold another to take {rival} with.")
    if shift.is_up:
        return N_("{deed}, so is likelier to hold {rank}.")
    if of_best and not is_partner and shift.tell and shift.tell.kind == "let_lie":
        return N_("{deed}, so {best} is safer.")
    after = seats_after(choice.view)[0]
    if of_rival and any(s.is_up and (s.seat, s.rank) == (after, shift.rank) for s in shifts):
        return N_("{deed}, so the next player is likelier to match {rival}.")
    return N_("{deed}, so is less likely to hold {rank}.")


def habit_facts(choice: Choice) -> Iterator[Fact]:
    """Without their habits, a player is a stranger."""
    view, rounds = choice.view, choice.view._history
    if not rounds:
        return
    from solver._habits.traits import sketches  # a hint without a history must not wait for it

    known = zip(seats_after(view), sketches(rounds[-_LATELY:], view.rules.players), strict=True)
    for chair, (seat, sketch) in enumerate(known, 1):
        traits = [
            Message("{habit} ({times} of {chances})", habit=habit, times=times, chances=chances)
            for habit, times, chances, *_ in sorted(sketch.traits, key=lambda t: not t.is_sure)[:2]
        ]
        if traits:
            last = rounds[-1]._replace(leavers=(*rounds[-1].leavers, chair))
            stranger = view._with(history=History((*rounds[:-1], last), view.seat))
            text = Message(
                "You have seen how {person} plays: {traits}.",
                person=person(view, seat),
                traits=traits,
            )
            yield Fact("habit", text, choice._replace(view=stranger, judges_anew=True), seat=seat)


def supposed_facts(choice: Choice) -> Iterator[Fact]:
    supposed = choice.view._setting.supposed
    if supposed.narrow:
        view = choice.view._with(supposed=supposed._replace(holds=(), lacks=(), out=()))
        text = choice.says(N_("What you supposed of the hidden cards favours {best}."))
        yield Fact("supposed", text, choice._replace(view=view))
