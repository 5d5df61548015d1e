"""Telling a compiled player all that a view comes with."""

from pisti_fast import Round, View
from pisti_fast._base.arguments import BySide
from pisti_fast._game.suppositions import OTHERS
from solver._habits.history import acquaintance
from solver._players.observer import Observer
from solver._players.player import Player
from solver._policy import shipped
from solver._runtime.stop import StopFlag
from solver._worlds.worlds import Worlds


def needs_of(position: View | Round) -> BySide | None:
    """What each side lacks of the match's target."""
    score, target = position._setting.score, position.rules.target
    return None if score is None else tuple(target - total for total in score)


def brief(player: Player, worlds: Worlds, *, learns: bool) -> None:
    others = (None, *OTHERS).index(worlds.supposed.others)
    player.suppose(worlds.what_ifs, others, worlds.supposed.read_plays)
    player.know(acquaintance(worlds.view._history) if learns else None)


def observer_of(
    worlds: Worlds, seed: int, *, learns: bool = True, stop: StopFlag | None = None
) -> Observer:
    """One that does not learn takes all the worlds to be as likely."""
    view = worlds.view
    needs = needs_of(view) if learns else None
    observer = Observer(shipped.weights(view.rules._game) if learns else None)
    observer.attach(stop or StopFlag(), shipped.equity(view.rules) if needs else None)
    brief(observer, worlds, learns=learns)
    observer.look(view._state, seed, needs)
    return observer
