"""A naive Pişti and a plain minimax, written from the rules and sharing no code with the core.

Cards are strings such as "TD", seats count from 0, and team 0 is seat 0's. Without teams, each
player is a team of one.
"""

import copy
import random

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
STANDARD = {
    "players": 4,
    "jack_pisti": 20,
    "last_card_pisti": False,
    "hidden_seen_by": "team",
    "show_bottom": True,
    "teams": True,
}


def card_points(card):
    if card == "2C":
        return 2
    if card == "TD":
        return 3
    return 1 if card[0] in "AJ" else 0


def shuffled_deck(rng: random.Random, show_bottom=True):
    while True:
        deck = rng.sample(DECK, 52)
        four_jacks = all(card[0] == "J" for card in deck[:4])
        if not four_jacks and not (show_bottom and deck[-1][0] == "J"):
            return deck


class Game:
    def __init__(self, deck, **house_rules):
        assert house_rules.keys() <= STANDARD.keys()
        self.house_rules = house_rules
        self.rules = STANDARD | house_rules
        self.deck = list(deck)
        self.hidden = self.deck[:4]
        self.start = [self.hidden.pop(0)]
        while self.start[-1][0] == "J":
            self.start.append(self.hidden.pop(0))
        self.pile = self.hidden + self.start
        self.stock = self.deck[4:]
        self.played = []
        self.sides = (
            2 if self.rules["teams"] and self.rules["players"] != 3 else self.rules["players"]
        )
        self.taken = [[] for _ in range(self.sides)]
        self.pistis = [[] for _ in range(self.sides)]  # the points of each
        self.capturers = []  # the seat of each capture
        self.deal_hands()

    def deal_hands(self):
        self.hands = [[self.stock.pop(0) for _ in range(4)] for _ in range(self.rules["players"])]

    @property
    def seat(self):
        return len(self.played) % self.rules["players"]

    @property
    def team(self):
        return self.seat % self.sides

    @property
    def hand(self):
        return self.hands[self.seat]

    @property
    def is_over(self):
        return len(self.played) == 48

    def play(self, card):
        self.hand.remove(card)
        if self.pile and card[0] in (self.pile[-1][0], "J"):
            is_last_play = len(self.played) == 47
            is_pisti = len(self.pile) == 1 and self.pile[0][0] == card[0]
            if is_pisti and (not is_last_play or self.rules["last_card_pisti"]):
                self.pistis[self.team].append(self.rules["jack_pisti"] if card[0] == "J" else 10)
            self.taken[self.team] += [*self.pile, card]
            self.pile = []
            self.capturers.append(self.seat)
        else:
            self.pile.append(card)
        self.played.append(card)
        if self.is_over:
            self.taken[self.capturers[-1] % self.sides] += self.pile
            self.pile = []
        elif not any(self.hands):
            self.deal_hands()

    def after(self, card):
        """A copy of the game with the card played."""
        game = copy.copy(self)
        for name in ("pile", "stock", "played", "capturers"):
            setattr(game, name, list(getattr(self, name)))
        for name in ("hands", "taken", "pistis"):
            setattr(game, name, [list(part) for part in getattr(self, name)])
        game.play(card)
        return game

    def cards(self):
        return [len(taken) for taken in self.taken]

    def points(self, most_cards=True):
        """By team. The 3 for most cards come only when the round is over."""
        return [
            sum(card_points(card) for card in taken)
            + sum(pistis)
            + (3 if most_cards and self.is_over and self.has_most(taken) else 0)
            for taken, pistis in zip(self.taken, self.pistis, strict=True)
        ]

    def has_most(self, taken):
        return all(len(taken) > len(other) for other in self.taken if other is not taken)

    def margin(self, team):
        others = self.points()
        return others.pop(team) - sum(others) / len(others)

    def has_seen_hidden(self, seat):
        if not self.capturers:
            return False
        return {
            "team": self.capturers[0] % self.sides == seat % self.sides,
            "player": self.capturers[0] == seat,
            "all": True,
            "nobody": False,
        }[self.rules["hidden_seen_by"]]

    def ours_first(self, figures):
        return [figures[(self.team + on) % self.sides] for on in range(self.sides)]

    # The game in each form of position.

    def position(self):
        return {"deck": list(self.deck), "played": list(self.played), **self.house_rules}

    def open_snapshot(self):
        return {
            "hands": [list(hand) for hand in self.hands],
            "stock": list(self.stock),
            "pile": list(self.pile),
            "captured": self.ours_first(self.cards()),
            "points": self.ours_first(self.points()),
            **self.house_rules,
        }

    def record(self):
        """What the seat to move saw."""
        position = {"hand": list(self.hand), "start": list(self.start), "played": list(self.played)}
        if self.rules["show_bottom"]:
            position["bottom"] = self.deck[-1]
        if self.has_seen_hidden(self.seat):
            position["hidden"] = list(self.hidden)
        return position | self.house_rules

    def memory(self):
        """A snapshot of all that the seat to move knows."""
        unknown = [] if self.has_seen_hidden(self.seat) else self.hidden
        position = {
            "hand": list(self.hand),
            "pile": ["?" if card in unknown else card for card in self.pile],
            "seen": [card for cards in self.taken for card in cards if card not in unknown],
            "seat": self.seat + 1,
            "deal": len(self.played) // (4 * self.rules["players"]) + 1,
            "captured": self.ours_first(self.cards()),
        }
        if self.rules["show_bottom"]:
            position["bottom"] = self.deck[-1]
        return position | self.house_rules


def random_game(rng: random.Random, plays=48, **house_rules):
    """A random deal, after `plays` random plays."""
    game = Game(shuffled_deck(rng, house_rules.get("show_bottom", True)), **house_rules)
    for _ in range(plays):
        game.play(rng.choice(game.hand))
    return game


def move_values(game, most_cards=True):
    """Each card's final margin for the team to move, with best play by all."""
    return {card: -minimax(game.after(card), most_cards) for card in game.hand}


def minimax(game, most_cards=True):
    """The final margin for the team to move; at the end of the round, for team 0."""
    if game.is_over:
        ours, theirs = game.points(most_cards)
        return ours - theirs
    return max(move_values(game, most_cards).values())
