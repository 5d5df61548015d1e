"""What is typed at a real table, read into the round's entries or corrections of them."""

import re

from pisti_fast import InputError
from pisti_fast._base.errors import CardError
from pisti_fast._base.language import Message, _
from pisti_fast._cards.card import Named
from pisti_fast._game.rules import HAND_SIZE
from pisti_fast._records.ambiguities import Confirm, with_cards, with_play
from pisti_fast._records.corrections import corrected, latest_mention, numbered_play, plays_named
from pisti_fast._records.entries import Bottom, Hand, Hidden, Start
from pisti_fast._records.joining import as_named
from pisti_fast._records.placement import latest_snapshot, may_be_same
from pisti_fast._records.saved import RealRound
from pisti_fast._records.table_state import Need
from solver._dialogues import events
from solver._dialogues.table_events import chair
from solver._dialogues.words import split_command, typed_cards, typed_cards_or_ranks

_NUMBERED = re.compile(r"#\s*([0-9]{1,3})\b(.*)", re.DOTALL)
_IN_PLACE_OF = re.compile(r"->|→|\b(?:to|yerine)\b", re.IGNORECASE)  # fix 7H to 8H


def _with_start(round: RealRound, text: str, confirm: Confirm) -> list[RealRound]:
    try:
        return [with_cards(round, Start, typed_cards_or_ranks(text), confirm)]
    except InputError as error:
        if error.code != "bad_start":
            raise
        message = Message("Give the one card that was turned up; after a jack, the next one too.")
        raise InputError(message, error.code) from None


def _with_hand(round: RealRound, text: str, confirm: Confirm) -> list[RealRound]:
    return [with_cards(round, Hand, typed_cards_or_ranks(text, HAND_SIZE), confirm)]


def _with_hidden(round: RealRound, text: str, confirm: Confirm) -> list[RealRound]:
    count = round.table.placement.face_down
    cards = typed_cards(text, count)
    named = tuple(card for card in cards if card is not None)
    if named and len(cards) < count:  # more likely the next play, typed too soon
        message = Message(
            "Name all {count} face-down cards, with ? for any that you did not see.", count=count
        )
        raise InputError(message)
    return [with_cards(round, Hidden, named, confirm)]


def _with_bottom(round: RealRound, text: str, confirm: Confirm) -> list[RealRound]:
    cards = typed_cards(text, 1) or (None,)
    if len(cards) > 1:
        raise InputError(Message("The bottom card is one card; press Enter if you did not see it."))
    try:
        return [with_cards(round, lambda cards: Bottom(*cards), cards, confirm)]
    except InputError as error:
        if error.code != "jack_at_bottom":
            raise
        advice = Message("If your table allows it, start with --no-show-bottom and type: bottom J.")
        raise _with_advice(error, advice) from None


def _with_plays(round: RealRound, text: str, confirm: Confirm) -> list[RealRound]:
    steps = []
    for card in typed_cards(text):
        try:
            steps.append(round := with_play(round, card, confirm))
        except InputError as error:
            if advice := _out_of_turn_advice(round, card, error.code):
                raise _with_advice(error, advice) from None
            raise
    return steps


# Each gives the round after each entry that the text makes.
READERS = {
    Need.START: _with_start,
    Need.BOTTOM: _with_bottom,
    Need.HAND: _with_hand,
    Need.HIDDEN: _with_hidden,
    Need.PLAY: _with_plays,
}


def cards_given(round: RealRound, need: Need) -> tuple[Named, ...]:
    """The bottom card or the face-down cards, as last entered. No other entry is replaced."""
    for at, entry in reversed([*enumerate(round.entries)]):
        if need is Need.BOTTOM and isinstance(entry, Bottom):
            return (entry.card,)
        if need is Need.HIDDEN and isinstance(entry, Hidden):
            return entry.cards if at >= latest_snapshot(round.entries) else ()
    return ()


def fixed(round: RealRound, text: str, confirm: Confirm) -> tuple[RealRound, list[events.Event]]:
    """The round after `fix` and this text, and what to say of it."""
    key, text = split_command(text) if split_command(text)[0] in READERS else (None, text)
    text = _IN_PLACE_OF.sub(", ", text)
    if numbered := _NUMBERED.fullmatch(text):
        wrong, right = numbered_play(round, int(numbered[1])), typed_cards(numbered[2])
    elif cards := typed_cards(text):
        wrong, right = latest_mention(round, cards[0], key), cards[1:]
    if not (numbered or cards) or not (right or text.endswith("-")):
        raise CardError(Message("Name the wrong card and then the right one: fix 7H 8H."))
    said: list[events.Event] = [events.Corrected((wrong.card,), right)]
    alike = [] if numbered or key else plays_named(round, wrong.card)
    if len(alike) > 1 and numbered_play(round, alike[-1]) == wrong:
        note = _("That was #{number}, the latest such card. For another: undo, then fix #{other}.")
        said.append(events.Note(note.format(number=alike[-1], other=alike[-2]), "tip"))
    return corrected(round, wrong, right, confirm), said


def _out_of_turn_advice(round: RealRound, card: Named, code: str) -> Message | None:
    """If a play was refused as the record may be out of turn, how to bring it into turn."""
    table, players = round.table, round.rules.players
    if card is None or table.need is not Need.PLAY:
        return None
    if table.turn == round.seat and code == "not_held":
        return Message(
            "If another player laid it, a card was missed: enter your own first. If it is not "
            "your turn yet, a card too many was entered: find it with list."
        )
    held = (as_named(own, table.rank_only) for own in table.hand)
    if code != "duplicate_card" or not any(may_be_same(own, card) for own in held):
        return None
    missed = (round.seat - table.turn) % players
    return Message(
        "If you played it, a card was missed, as the record has {person} to play. "
        'Type "{marks}" and then your card.',
        person=chair(round).called(table.turn),
        marks=" ".join("?" * missed),
    )


def _with_advice(error: InputError, advice: Message) -> InputError:
    return InputError(Message("{first} {second}", first=error.message, second=advice), error.code)
