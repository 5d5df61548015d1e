"""A match: rounds add up until a side reaches the target."""

from dataclasses import dataclass, replace

from pisti_fast._base.arguments import BySide, read_by_side, read_int
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._game.checks import MOST_POINTS, MOST_SCORE
from pisti_fast._game.round import Round
from pisti_fast._game.rules import STANDARD, Rules, read_rules
from pisti_fast._game.sides import added, nothing_each, side_of, sole_leader

_NO_SCORES = (0, 0)  # for any number of sides


@dataclass(frozen=True, slots=True)
class Match:
    """A match between rounds.

    Seats move with the deal, so the people are *players*, numbered from 1 in playing order for
    the whole match. Team 1 is the odd players, and `scores` has it first. Player 2 or 4 dealing
    makes team 1 play first. Without teams, `scores` has one total for each player.
    """

    rules: Rules = STANDARD
    dealer: int = 0  # the player who deals the next round; 0 is taken as the last player
    scores: BySide = _NO_SCORES

    def __post_init__(self) -> None:
        players = read_rules(self.rules).players
        dealer = read_int("dealer", self.dealer, 0, players) or players
        object.__setattr__(self, "dealer", dealer)
        scores = nothing_each(self.rules) if self.scores is _NO_SCORES else self.scores
        scores = read_by_side("scores", scores, MOST_SCORE, self.rules.sides)
        object.__setattr__(self, "scores", scores)

    @staticmethod
    def start(rules: Rules = STANDARD, seed: int | None = None) -> "Match":
        """A new match whose first dealer is drawn at random."""
        import random

        seed = None if seed is None else read_int("seed", seed, 0, 2**64 - 1)
        return Match(rules, random.Random(seed).randint(1, read_rules(rules).players))

    @property
    def winner(self) -> int | None:
        """The team or player, from 1; or None while the match goes on, as it does on a tie."""
        leader = sole_leader(self.scores)
        return None if leader is None or self.scores[leader] < self.rules.target else leader + 1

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

    def score_for(self, seat: int) -> BySide:
        """The scores, with the side of a seat of the next round first."""
        return side_of(self.rules, self.player_at(seat)).ours_first(self.scores)

    def deal(self, seed: int | None = None, index: int = 0) -> Round:
        """The next round, which knows the match score."""
        return Round.deal(seed, index, rules=self.rules, score=self.score_for(1))

    def after(self, result: Round | BySide) -> "Match":
        """The match after a finished round, or after its points with seat 1's side first."""
        if self.is_over:
            raise PositionError(Message("The match is already over."), "match_over", "score")
        if isinstance(result, Round) and not result.is_over:
            message = Message("The round is not over: played must have all 48 cards.")
            raise PositionError(message, "round_not_over", "played")
        points = result.points if isinstance(result, Round) else result
        leaders = side_of(self.rules, self.player_at(1))
        won = leaders.by_side(read_by_side("points", points, MOST_POINTS, self.rules.sides))
        return replace(self, dealer=self.player_at(1), scores=added(self.scores, won))
