"""Inputs: all that a search is told beside its view. None of it is a card that was not seen."""

from pisti_fast import Round, View
from pisti_fast._base.arguments import BySide
from pisti_fast._game.suppositions import OTHERS
from solver._habits.history import opponent_model
from solver._ismcts.belief_state import BeliefState
from solver._players.player import Player
from solver._policy import shipped
from solver._runtime.stop import StopFlag
from solver._worlds.worlds import Worlds


def needs_of(position: View | Round) -> BySide | None:
    """What each side lacks of the match's target."""
    score, target = position._setting.score, position.rules.target
    return None if score is None else tuple(target - total for total in score)


def inform(player: Player, worlds: Worlds) -> None:
    """Of the what-ifs, and of how the others are to play."""
    others = (None, *OTHERS).index(worlds.supposed.others)
    player.suppose(worlds.what_ifs, others, worlds.supposed.read_plays)


def belief_state_of(
    worlds: Worlds, seed: int, *, learns: bool = True, stop: StopFlag | None = None
) -> BeliefState:
    """One that does not learn takes all the worlds to be as likely."""
    view = worlds.view
    needs = needs_of(view) if learns else None
    state = BeliefState(shipped.weights(view.rules._game) if learns else None)
    state.attach(stop or StopFlag(), shipped.equity(view.rules) if needs else None)
    inform(state, worlds)
    state.know(opponent_model(view._history) if learns else None)
    state.prepare(view._state, seed, needs)
    return state
