"""The moves of a match against the engine."""

import random
from dataclasses import replace

from pisti_fast import Card, IllegalPlayError, InputError, Round
from pisti_fast._base.language import Message
from pisti_fast._cards.numbers import Rank
from pisti_fast._records.ambiguities import IS_SCORING, Confirm
from pisti_fast._records.saved import PlayMatch
from solver._dialogues.words import typed_cards_or_ranks
from solver._hints.hint import hint_slices
from solver._runtime.slices import Slices
from solver._strategies.options import read_options


def after_engine_play(match: PlayMatch) -> Slices[PlayMatch]:
    """The engine plays from its seat's view alone, and alike after an undo or a restart."""
    round = match.current.round
    seed = random.Random(f"{match.seed} {len(match.rounds)} {round.ply}").getrandbits(63)
    view = match.with_history(match.current.open_round).view()
    card = view.hand[0]
    if len(view.hand) > 1:
        chair = (round.seat - match.current.seat) % match.rules.players
        player = match.chairs[chair - 1] if match.chairs else f"level:{match.level}"
        card = (
            yield from hint_slices(view, read_options(player, seed=seed, threads=1, causes=False))
        ).best
    return with_round(match, round.play(card))


def card_typed(line: str, hand: tuple[Card, ...], confirm: Confirm) -> Card | None:
    """None if the line names no card."""
    if not (cards := typed_cards_or_ranks(line, 1)):
        return None
    if len(cards) > 1:
        raise InputError(Message("Play one card at a time."))
    named, hand = cards[0], tuple(sorted(hand))
    alike = [card for card in hand if card.rank == named.rank]
    fitting = sorted(alike, key=lambda card: card.points)
    if isinstance(named, Card):
        fitting = [named] if named in hand else []
    if not fitting:
        message = Message("{card} is not in your hand: {hand}.", card=named, hand=hand)
        raise IllegalPlayError(message, "not_held", "played")
    plain, best = fitting[0], fitting[-1]
    question = Message(IS_SCORING, rank=str(Rank(best.rank)), card=best)
    return best if best.points > plain.points and confirm(question) else plain


def before_user_play(match: PlayMatch) -> tuple[PlayMatch, Card]:
    """The match before the user's last play, and that card."""
    saved, round = match.current, match.current.round
    ply = round.ply - 1 - (round.ply - saved.seat) % match.rules.players
    at = ply - round.ply + len(round.played)
    if at >= 0 and ply >= saved.taken_over:
        return with_round(match, round.rewind(at)), round.played[at]
    if len(match.rounds) == 1:
        raise InputError(Message("You have played no card in this round."))
    return before_user_play(replace(match, rounds=match.rounds[:-1]))


def with_round(match: PlayMatch, round: Round) -> PlayMatch:
    return match.with_current(replace(match.current, round=round))
