"""A match: rounds add up until a team reaches the target."""

from dataclasses import dataclass, replace

from pisti_fast._base.arguments import Pair, read_int, read_pair
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._game.checks import MOST_POINTS, MOST_SCORE
from pisti_fast._game.round import Round
from pisti_fast._game.rules import STANDARD, Rules, read_rules
from pisti_fast._game.sides import side_of


@dataclass(frozen=True, slots=True)
class Match:
    """A match between rounds.

    Seats move with the deal, so the people are *players*, numbered from 1 in playing order for
    the whole match. Team 1 is the odd players, and `scores` has it first. Player 2 or 4 dealing
    makes team 1 play first.
    """

    rules: Rules = STANDARD
    dealer: int = 0  # the player who deals the next round; 0 is taken as the last player
    scores: Pair = (0, 0)

    def __post_init__(self) -> None:
        players = read_rules(self.rules).players
        dealer = read_int("dealer", self.dealer, 0, players) or players
        object.__setattr__(self, "dealer", dealer)
        object.__setattr__(self, "scores", read_pair("scores", self.scores, MOST_SCORE))

    @staticmethod
    def start(rules: Rules = STANDARD, seed: int | None = None) -> "Match":
        """A new match whose first dealer is drawn at random."""
        import random

        seed = None if seed is None else read_int("seed", seed, 0, 2**64 - 1)
        return Match(rules, random.Random(seed).randint(1, read_rules(rules).players))

    @property
    def winner(self) -> int | None:
        """Team 1 or 2, or None while the match goes on, as it does when the totals are level."""
        first, second = self.scores
        if max(first, second) < self.rules.target or first == second:
            return None
        return 1 if first > second else 2

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    def seat_of(self, player: int) -> int:
        """A player's seat in the next round."""
        player = read_int("player", player, 1, self.rules.players)
        return (player - self.dealer - 1) % self.rules.players + 1

    def player_at(self, seat: int) -> int:
        """Who has a seat in the next round."""
        seat = read_int("seat", seat, 1, self.rules.players)
        return (seat + self.dealer - 1) % self.rules.players + 1

    def score_for(self, seat: int) -> Pair:
        """The scores, with the team of a seat of the next round first."""
        return side_of(self.rules, self.player_at(seat)).ours_first(self.scores)

    def deal(self, seed: int | None = None, index: int = 0) -> Round:
        """The next round, which knows the match score."""
        return Round.deal(seed, index, rules=self.rules, score=self.score_for(1))

    def after(self, result: Round | Pair) -> "Match":
        """The match after a finished round, or after its points with seat 1's team first."""
        if self.is_over:
            raise PositionError(Message("The match is already over."), "match_over", "score")
        if isinstance(result, Round) and not result.is_over:
            message = Message("The round is not over: played must have all 48 cards.")
            raise PositionError(message, "round_not_over", "played")
        points = result.points if isinstance(result, Round) else result
        leaders = side_of(self.rules, self.player_at(1))
        first, second = leaders.by_side(read_pair("points", points, MOST_POINTS))
        scores = self.scores[0] + first, self.scores[1] + second
        return replace(self, dealer=self.player_at(1), scores=scores)
