"""Real games as one would see them who missed some cards, and the games that look the same."""

import itertools
from dataclasses import dataclass
from functools import cached_property

from pisti_fast import read_view
from pisti_fast._game.view import View
from tests.reference import DECK, Game


def deeds(game):
    """What each play did: how many cards it took, and the points of its pişti."""
    again, done = Game(game.deck, **game.house_rules), []
    for card in game.played:
        team = again.team
        before = len(again.taken[team]), sum(again.pistis[team])
        again.play(card)
        done.append((len(again.taken[team]) - before[0], sum(again.pistis[team]) - before[1]))
    return done


@dataclass
class Sighting:
    """A game, of which the seat to move has missed the plays `missed`."""

    game: Game
    missed: list[int]
    knows_bottom: bool
    is_snapshot: bool = False

    @staticmethod
    def of(game, rng, share, most=48, *, is_snapshot=False):
        done = [*deeds(game), (0, 0)]
        first = max(0, len(game.played) - len(game.pile)) if is_snapshot else 0
        missable = [  # a match by the next card gives a missed card away
            ply
            for ply in range(first, len(game.played))
            if not done[ply + 1][0] or (game.played[ply + 1][0] == "J" and not done[ply + 1][1])
        ]
        missed = [ply for ply in missable if rng.random() < share][-most:]
        is_snapshot = is_snapshot and bool(game.capturers)
        knows_bottom = game.rules["show_bottom"] and rng.random() < 0.7
        return Sighting(game, missed, knows_bottom, is_snapshot)

    def view(self):
        game, gone = self.game, [self.game.played[ply] for ply in self.missed]
        keys = game.memory() if self.is_snapshot else game.record()
        keys["bottom"] = game.deck[-1] if self.knows_bottom else "?"
        if self.is_snapshot:
            return read_view(keys | {"pile": ["?" if c in gone else c for c in game.pile]})
        whole, done = read_view(keys), deeds(game)
        took = frozenset(ply for ply in self.missed if done[ply][0])
        if not took:
            return read_view(keys | {"played": ["?" if c in gone else c for c in game.played]})
        played = tuple(None if str(card) in gone else card for card in whole.played)
        return View(whole._setting, whole._origin, played, whole.hand, whole.hidden, took=took)

    def sight(self, game):
        plays = [
            taken if ply in self.missed else (card, taken, pisti)
            for ply, (card, (taken, pisti)) in enumerate(zip(game.played, deeds(game), strict=True))
        ]
        hidden = sorted(game.hidden) if game.has_seen_hidden(game.seat) else None
        return game.start, plays, sorted(game.hand), hidden, self.knows_bottom and game.deck[-1]

    @cached_property
    def true_sight(self):
        return self.sight(self.game)

    def replayed(self, missed, hidden, to_come):
        """The game with these cards, if the rules allow it and it looks the same."""
        true, players = self.game, self.game.rules["players"]
        played = list(true.played)
        for ply, card in zip(self.missed, missed, strict=True):
            played[ply] = card
        order = played + list(to_come)
        hands = [
            order[first + seat : first + 4 * players : players]
            for first in range(0, 48, 4 * players)
            for seat in range(players)
        ]
        hands[-1].sort(
            key=lambda card: (self.knows_bottom and card == true.deck[-1], card[0] != "J")
        )
        deck = [*true.start, *hidden, *itertools.chain(*hands)]
        assert sorted(deck) == sorted(DECK)
        if true.rules["show_bottom"] and deck[-1][0] == "J":
            return None
        game = Game(deck, **true.house_rules)
        for card in played:
            game.play(card)
        return game if self.sight(game) == self.true_sight else None

    def alike_games(self):
        """By brute force in the last deal, one game for each layout that looks the same."""
        true, players = self.game, self.game.rules["players"]
        knows_hidden = true.has_seen_hidden(true.seat)
        groups = [[true.played[ply]] for ply in self.missed]
        groups += [hand for hand in true.hands if hand is not true.hand]
        groups.append([] if knows_hidden else true.hidden)
        for shares in shares_of(
            [card for group in groups for card in group], list(map(len, groups))
        ):
            missed, hands = shares[: len(self.missed)], shares[len(self.missed) : -1]
            hands.insert(true.seat, list(true.hand))
            hands = list(map(iter, hands))
            to_come = [next(hands[ply % players]) for ply in range(len(true.played), 48)]
            hidden = true.hidden if knows_hidden else shares[-1]
            if game := self.replayed([card for [card] in missed], hidden, to_come):
                yield game


def shares_of(cards, sizes):
    if not sizes:
        yield []
        return
    for share in itertools.combinations(cards, sizes[0]):
        for rest in shares_of([card for card in cards if card not in share], sizes[1:]):
            yield [share, *rest]
