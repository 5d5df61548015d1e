"""The moves of a match against the engine."""

import random
from dataclasses import replace

from pisti_fast._cards import Card
from pisti_fast._errors import IllegalPlayError, InputError
from pisti_fast._i18n import Message
from pisti_fast._naming import Rank
from pisti_fast._round import Round
from solver import hint
from solver.table._doubts import IS_SCORING, Confirm
from solver.table._entries import Known
from solver.table._following import Fallen
from solver.table._layout import written
from solver.table._match import DealtRound, PlayMatch


def after_engine_play(match: PlayMatch) -> PlayMatch:
    """The engine plays from its seat's view alone, and alike after an undo or a restart."""
    round = match.current.round
    seed = random.Random(f"{match.seed} {len(match.rounds)} {round.ply}").getrandbits(63)
    view = match.current.open_round.view()
    card = view.hand[0]
    if len(view.hand) > 1:
        card = hint(view, level=match.level, seed=seed, threads=1).best
    return _with_round(match, round.play(card))


def after_user_play(match: PlayMatch, named: Known, confirm: Confirm) -> PlayMatch:
    round = match.current.round
    hand = tuple(sorted(round.hand))
    alike = [card for card in hand if card.rank == named.rank]
    fitting = sorted(alike, key=lambda card: card.points)
    if isinstance(named, Card):
        fitting = [named] if named in hand else []
    if not fitting:
        message = Message("{card} is not in your hand: {hand}.", card=written(named), hand=hand)
        raise IllegalPlayError(message, "not_held", "played")
    plain, best = fitting[0], fitting[-1]
    question = Message(IS_SCORING, rank=str(Rank(best.rank)), card=best)
    card = best if best.points > plain.points and confirm(question) else plain
    return _with_round(match, round.play(card))


def before_user_play(match: PlayMatch) -> tuple[PlayMatch, Card]:
    """The match before the user's last play of this round, and that card."""
    round = match.current.round
    ply = round.ply - match.rules.players
    if ply < 0:
        raise InputError(Message("You have played no card in this round."))
    return _with_round(match, round.rewind(ply)), round.played[ply]


def plays_seen(saved: DealtRound) -> list[Fallen]:
    """The plays so far, without the face-down cards unless the user has seen them."""
    plays = saved.round.plays()
    taker = next((play.seat for play in plays if play.captured), None)
    unseen = () if taker and saved.rules._sees_hidden(taker, saved.seat) else saved.round.hidden
    return [
        Fallen(
            play.seat,
            play.card,
            tuple(None if card in unseen else card for card in play.captured),
            play.pisti,
        )
        for play in plays
    ]


def _with_round(match: PlayMatch, round: Round) -> PlayMatch:
    return match.with_current(replace(match.current, round=round))
