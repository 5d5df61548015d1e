"""Saved matches of `pisti table`, in which the user plays as one of the panel."""

from functools import cache

import solver
from pisti_fast import Round, Rules
from pisti_fast._records.entries import Played, Points
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import RealRound, TableMatch
from tests.records.games import recorded
from tests.reference import Game


def played_by(name, seat, index):
    round = Round.deal(11, index)
    while not round.is_over:
        round = solver.play_out(round, name if round.seat == seat else "keen", round.cards_left - 1)
    game = Game(round.to_position()["deck"])
    for card in round.played:
        game.play(str(card))
    return game


def with_missed(round, game, count):
    """Some of the other seats' quiet plays were missed, and the table counted the points."""
    plays = [at for at, entry in enumerate(round.entries) if isinstance(entry, Played)]
    fallen = round.table.plays
    quiet = [
        plays[ply]
        for ply in range(0, 40, 3)
        if fallen[ply].seat != round.seat and not (fallen[ply].captured or fallen[ply + 1].captured)
    ]
    entries = [Played(None) if at in quiet[:count] else e for at, e in enumerate(round.entries)]
    points = Points(round.side.ours_first(game.points()))
    return RealRound(round.rules, round.seat, round.score, (*entries, points))


@cache
def evening(rounds=3, gaps=(2,), name="casual", score=(0, 0)):
    match = TableMatch((RealRound(Rules(), 2, score),))
    for number in range(1, rounds + 1):
        game = played_by(name, match.current.seat, number)
        round = match.current.plus(*recorded(game, match.current.seat).entries)
        match = match.with_current(with_missed(round, game, 4) if number in gaps else round)
        match = match.advanced()
    return match


def saved(folder, file="friday.json", **how):
    (folder / file).write_text(match_text(evening(**how)))
    return folder / file
