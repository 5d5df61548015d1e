"""What somebody at the table would enter while a game of the naive reference is played."""

import random
from pathlib import Path

from pisti_fast import Rules
from pisti_fast._records.ambiguities import with_play
from pisti_fast._records.entries import Bottom, Hand, Hidden, Played, Start
from pisti_fast._records.format import read_cards_or_ranks, read_named
from pisti_fast._records.saved import RealRound
from pisti_fast._records.saved_file import MatchFile
from pisti_fast._records.store import FileStore
from tests.reference import Game, random_game


def match_file(path):
    return MatchFile(FileStore(Path(path).parent), Path(path))


def entries(game, seat):
    """Each entry as (key, cards), in the order in which `pisti table` asks for it."""
    replayed = Game(game.deck, **game.house_rules)
    yield "start", replayed.start
    if replayed.rules["show_bottom"]:
        yield "bottom", game.deck[-1:]
    for card in game.played:
        if len(replayed.played) % (4 * replayed.rules["players"]) == 0:
            yield "hand", list(replayed.hands[seat - 1])
        had_seen = replayed.has_seen_hidden(seat - 1)
        replayed.play(card)
        yield "played", [card]
        if replayed.hidden and replayed.has_seen_hidden(seat - 1) and not had_seen:
            yield "hidden", replayed.hidden


def entry(key, cards):
    if key in ("bottom", "played"):
        return {"bottom": Bottom, "played": Played}[key](*read_named(key, cards))
    return {"start": Start, "hand": Hand, "hidden": Hidden}[key](read_cards_or_ranks(key, cards))


def recorded(game, seat, write=lambda card: card):
    listed = [entry(key, [write(card) for card in cards]) for key, cards in entries(game, seat)]
    return RealRound(Rules(**game.house_rules), seat, (0,) * game.sides, tuple(listed))


def finished_game(seed, **house_rules):
    return random_game(random.Random(seed), **house_rules)


def begun(hand="7H JS 2D 9D", start="5C", bottom="KH", seat=4, **house_rules):
    listed = entry("start", start), entry("bottom", bottom), entry("hand", hand)
    return RealRound(Rules(**house_rules), seat, (0, 0), listed)


class Answers:
    """Stands in for the user: gives these answers, and keeps the questions."""

    def __init__(self, *answers):
        self.left = list(answers)
        self.questions = []

    def __call__(self, question):
        self.questions.append(str(question))
        return self.left.pop(0)


def after(round, cards, confirm=None):
    for card in read_named("played", cards):
        round = with_play(round, card, confirm or Answers())
    return round
