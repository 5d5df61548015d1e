"""Rounds played on by a built-in player."""

from collections.abc import Iterator

from pisti_fast import Round, Rules
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._game.rules import PLAYS
from solver._habits.history import opponent_model
from solver._ismcts.inputs import needs_of
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_threads
from solver._strategies.registry import Strategy, read_player, read_seed

_GOLDEN = 0x9E3779B97F4A7C15  # an odd step, so that each deal's players draw their own numbers


def play_out(
    position: Round, player: str = "counter", cards_left: int = 0, seed: int | None = 0
) -> Round:
    """The round after `player` has played every seat down to `cards_left` cards."""
    check_type("position", position, Round)
    strategy = read_player(player)
    cards_left = read_int("cards_left", cards_left, 0, PLAYS)
    return _played_on(position, strategy, cards_left, read_seed(seed))


def dealt_positions(
    seed: int, count: int, rules: Rules, strategy: Strategy, cards_left: int
) -> Iterator[Round]:
    """The first `count` deals of a seed, each played down to `cards_left` cards."""
    for index in range(count):
        players_seed = (seed + _GOLDEN * (index + 1)) % 2**64
        yield _played_on(Round.deal(seed, index, rules=rules), strategy, cards_left, players_seed)


def _played_on(position: Round, strategy: Strategy, cards_left: int, seed: int) -> Round:
    needs, stop, state = needs_of(position), StopFlag(), position._state
    player = strategy.with_default_effort().build(position.rules, stop, in_match=needs is not None)

    history = position._setting.history

    def play() -> None:
        nonlocal state
        for ply in range(position.ply, PLAYS - cards_left):
            if strategy.learns:
                player.know(opponent_model(history.seen_by(position.rules._state.seat_at(ply))))
            state = state.after(bytes([player.card_for(state.view(), seed, ply, needs)]))

    if strategy.searches:
        run_threads([play], stop)
    else:
        play()
    return Round(position._setting, position._origin, state=state)
