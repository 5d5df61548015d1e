"""What `pisti table` tells of a real round."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from pisti_fast import Card, Rules
from pisti_fast._base.language import _, ngettext
from pisti_fast._cards.card import CARDS, names
from pisti_fast._cards.numbers import JACK, RANK_LETTERS
from pisti_fast._game.history import PastRound
from pisti_fast._game.rules import HAND_SIZE
from pisti_fast._game.sides import order_of_sides
from pisti_fast._records.ambiguities import if_possible
from pisti_fast._records.entries import Played, Start
from pisti_fast._records.placement import known_cards
from pisti_fast._records.saved import RealRound, TableMatch
from pisti_fast._records.table_state import Need
from solver._dialogues import events
from solver._dialogues.words import counted, shortest_name
from solver._habits.traits import sketches, trait_rows
from solver._people.names import Names


def chair(round: RealRound) -> events.Chair:
    return events.Chair(round.rules, round.seat, round.table.rank_only)


def question(round: RealRound) -> events.Question:
    table, free = round.table, _unplaced(round)
    match table.need:
        case Need.START:
            return _cards_question(_("Card turned up"), "start", 1, free)
        case Need.BOTTOM:
            no_jacks = [card for card in free if card.rank != JACK]
            return _cards_question(_("Bottom card (Enter if not seen)"), "bottom", 1, no_jacks, "")
        case Need.HIDDEN:
            count = table.placement.face_down
            text = ngettext(
                "The {count} face-down card (Enter if not seen)",
                "The {count} face-down cards (Enter if not seen)",
                count,
            )
            asked = _cards_question(text.format(count=count), "hidden", count, free, "")
            return asked._replace(left={**asked.left, "?": count})
        case Need.HAND:
            text = _("Your hand") if table.deal == 1 else _("Your new hand")
            is_last = (round.seat, table.deal) == (round.rules.players, round.rules.deals)
            bottom = [card for card in [table.bottom] if card and is_last]
            asked = _cards_question(text, "hand", HAND_SIZE, free + bottom)
            return asked._replace(needs="".join(map(shortest_name, bottom)))
        case Need.POINTS:
            text = _("The round's points, {sides}").format(sides=order_of_sides(round.rules))
            if not round.likely_points:
                return events.Question("figures", text, key="points")
            likely = ",".join(map(str, round.likely_points))
            text = f"{text} [{likely}]"
            return events.Question("figures", text, (likely,), "points", default=likely)
    seat, options = table.turn, _may_fall(round)
    # A card that stands in for a rank is among the options, but is no further card of that rank.
    out = [card for card in (*free, table.bottom) if str(card) in options]
    left = counted(table.hand if seat == round.seat else out) | ({"?": 1} if "?" in options else {})
    return events.Question("card", chair(round).person(seat), options, "played", seat, left=left)


def _cards_question(
    text: str, key: str, count: int, free: Iterable[Card], *options: str
) -> events.Question:
    return events.Question("cards", text, options, key, left=counted(free), wanted=count)


def is_answered_by(question: events.Question, cards: Sequence[str]) -> bool:
    """Whether these are all the cards that it wants. A jack that is turned up is covered."""
    wanted = question.wanted + (question.key == "start") * cards.count(RANK_LETTERS[JACK])
    return 0 < len(cards) == wanted


def _unplaced(round: RealRound) -> list[Card]:
    table = round.table
    placed = {*table.pile, *table.hand, *table.seen, *table.hidden, table.bottom}
    return [card for card in CARDS if card not in placed]


def _may_fall(round: RealRound) -> list[str]:
    """The cards that the seat to move can play, by the record; `?` is one that was missed."""
    table = round.table
    if table.turn == round.seat:
        return list(dict.fromkeys(map(chair(round).written, table.hand)))
    placed = {*table.pile, *table.hand, *table.seen, *table.hidden}
    may_be_bottom = table.ply in round.rules._state.last_hand_plies()
    if not may_be_bottom:
        placed.add(table.bottom)
    ranks_out = {card.rank for card in CARDS if card not in placed}
    # A card that stands in for a rank alone may yet turn up, as another suit then stands in.
    out = [c for c in CARDS if c.rank in ranks_out and c not in placed - table.rank_only]
    if may_be_bottom:
        return names([c for c in (*out, None) if if_possible(round.plus, Played(c))])
    return names([*out, None])


def seats(rules: Rules, possible: Collection[int]) -> events.Note:
    second = _("your partner deals") if rules.teams else _("you play second")
    places = [
        *(_("you play first"), second, _("you play third"))[: rules.players - 1],
        _("you deal"),
    ]
    text = _("Where do you sit in this round? At any prompt, help lists what you can type.")
    rows = [(str(seat), place) for seat, place in enumerate(places, 1) if seat in possible]
    return events.Note(text, "seats", {"rows": rows})


def board(match: TableMatch) -> events.Board:
    round, table = match.current, match.current.table
    return events.Board(
        chair(round),
        len(match.rounds),
        table.ply,
        round.score,
        round.side.ours_first(table.captured) if table.knows_counts else None,
        round.side.ours_first(table.points),
        table.pile,
        table.hand,
        table.seen,
        table.bottom,
        table.plays,
    )


def plays(round: RealRound, since_ply: int) -> events.Plays:
    since = round.table.plays[since_ply - round.table.placement.first_ply :]
    return events.Plays(chair(round), since, since_ply + 1)


def record(round: RealRound) -> Iterator[events.Event]:
    table, placement = round.table, round.table.placement
    turned = known_cards(placement.pile) if isinstance(placement.origin, Start) else ()
    bottom = (table.bottom,) if table.bottom else ()
    if turned or table.hidden or bottom:
        yield events.Centre(chair(round), turned, table.hidden, bottom)
    if table.plays:
        yield plays(round, placement.first_ply)
    else:
        yield events.Note(_("No play has been entered in this round."))


def tally(round: RealRound) -> Iterator[events.Event]:
    if round.completion:
        yield events.Tallied(
            chair(round), round.completion.round.tally(), round.table.pile, is_real=True
        )


def named(match: TableMatch, names: Names, earlier: tuple[PastRound, ...]) -> events.Note:
    rows, seated = [], events.Chair(match.rules, 1)
    for on, name in enumerate(names):
        met = sum(bool(past.seats and past.seats[on]) for past in earlier)
        known = ngettext(
            "{name}, known from {count} round", "{name}, known from {count} rounds", met
        )
        rows.append(
            (seated.person(on + 2), known.format(name=name, count=met) if met else name or "-")
        )
    return events.Note("", "names", {"names": [name or None for name in names], "rows": rows})


def what_is_learnt(
    match: TableMatch, earlier: tuple[PastRound, ...], names: Names
) -> Iterator[events.Note]:
    rounds = match.past(len(match.rounds), earlier)
    for on, sketch in enumerate(sketches(rounds, match.rules.players), 1):
        watched = ngettext("{count} choice seen", "{count} choices seen", sketch.decisions)
        person = chair(match.current).person(match.current.seat + on)
        person += f" ({names[on - 1]})" if names[on - 1] else ""
        heading = f"{person}: {watched.format(count=sketch.decisions)}"
        rows = trait_rows(sketch)
        yield events.Note(
            heading, "person", {"chair": on, "choices": sketch.decisions, "rows": rows}
        )
        if not rows:
            yield events.Note(_("No habit stands out yet."))
