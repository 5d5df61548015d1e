"""One round as an OpenSpiel game. Player 0 is seat 1, and an action is a card's number."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import pyspiel

from pisti_fast._cards.card import Card
from pisti_fast._game.round import Round
from pisti_fast._game.rules import PLAYS, STANDARD, Rules
from pisti_fast._game.sides import nothing_each, side_at
from pisti_fast.openspiel._dealing import deck_of, draws_of, outcomes, redealt
from pisti_fast.openspiel._observer import BeliefState

# All 16 points, and a pişti on every second play after the first, two of them with jacks.
_MOST_POINTS = 16 + 23 * 10 + 2 * 10

GAME_TYPE = pyspiel.GameType(
    short_name="pisti",
    long_name="Pişti",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    provides_factored_observation_string=False,
    parameter_specification={
        key: value for key, value in asdict(STANDARD).items() if key != "target"
    },
)


def _may_be_filled_in(params: Mapping[str, Any]) -> bool:
    """Whether `teams` may be OpenSpiel's default, and not the caller's word.

    OpenSpiel passes what was given and then the defaults, each in alphabetical order. So `teams`
    is last only if it was left out, or in a saved game, which names every parameter.
    """
    return len(params) == len(GAME_TYPE.parameter_specification) and list(params)[-1] == "teams"


class PistiGame(pyspiel.Game):
    """The game's parameters are the house rules."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = dict(params or {})
        if given.get("players") == 3 and _may_be_filled_in(given):
            given["teams"] = False
        self.rules = Rules(**given)
        info = pyspiel.GameInfo(
            num_distinct_actions=52,
            max_chance_outcomes=52,
            num_players=self.rules.players,
            min_utility=-_MOST_POINTS,
            max_utility=_MOST_POINTS,
            utility_sum=0.0,
            max_game_length=PLAYS,
        )
        super().__init__(GAME_TYPE, info, given)

    def __reduce__(self) -> tuple[Any, ...]:  # OpenSpiel's own pickling would lose `rules`
        return PistiGame, (self.get_parameters(),)

    def new_initial_state(self) -> "PistiState":
        return PistiState(self)

    def state_of(self, round: Round) -> "PistiState":
        """The state of a round that was dealt from a deck, under this game's rules."""
        if round.deck is None or round.rules._state is not self.rules._state:
            raise ValueError("the round must have a deck, and the rules of this game")
        return self._replayed(bytes(round.deck), round._played)

    def max_chance_nodes_in_history(self) -> int:
        return 52

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> BeliefState:
        if isinstance(iig_obs_type, dict):  # C++ passes the parameters alone when it has no type
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"observers take no parameters, but were given {params}")
        return BeliefState(
            self.rules, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        )

    def _replayed(self, deck: bytes, played: bytes) -> "PistiState":
        state = self.new_initial_state()
        for action in draws_of(deck, self.rules) + played:
            state.apply_action(action)  # which also keeps OpenSpiel's own history
        return state


class PistiState(pyspiel.State):
    """`round` is None while chance deals, and then the position with all cards known."""

    def __init__(self, game: PistiGame) -> None:
        super().__init__(game)
        self._drawn = b""
        self.round: Round | None = None

    def current_player(self) -> int:
        if self.round is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.round.is_over else self.round.seat - 1

    def is_terminal(self) -> bool:
        return self.round is not None and self.round.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return outcomes(self._drawn, self.get_game().rules)

    def returns(self) -> list[float]:
        """The margin of each player's side, once the round is over."""
        rules = self.get_game().rules
        points = self.round.points if self.round and self.round.is_over else nothing_each(rules)
        return [float(side_at(rules, ply).margin(points)) for ply in range(rules.players)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "PistiState":
        """A state drawn uniformly from those that `player` cannot tell from this one."""
        game: PistiGame = self.get_game()
        if self.round is not None:
            return game._replayed(redealt(self.round, player, sampler), self.round._played)
        state = game.new_initial_state()
        for _ in self._drawn:
            state.apply_action(pyspiel.sample_action(state.chance_outcomes(), sampler())[0])
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(int, self.round.hand)) if self.round else []

    def _apply_action(self, action: int) -> None:
        if self.round is not None:
            self.round = self.round._after([Card(action)])
            return
        self._drawn += bytes([action])
        if len(self._drawn) == 52:
            rules = self.get_game().rules
            self.round = Round.from_deck(deck_of(self._drawn, rules), rules=rules)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"deal {Card(action)}" if player == pyspiel.PlayerId.CHANCE else str(Card(action))

    def __str__(self) -> str:
        if self.round is None:
            return " ".join(["drawn:", *(str(Card(card)) for card in self._drawn)])
        position = self.round.to_position()
        return "\n".join(f"{key}: {' '.join(position[key])}" for key in ("deck", "played"))
