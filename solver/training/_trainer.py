"""The training loop: self-play, gradient, Adam step."""

import numpy as np
from numba import njit

from pisti_fast._game.rules import rules_of_game
from solver._policy.network import SHAPE
from solver._policy.network_file import Network, PlayerType
from solver.training._gradient import add_gradient
from solver.training._parameters import Floats, Parameters, Words, initial, quantize, zeros
from solver.training._samples import LessonArrays, empty_lessons, self_play

BATCHES_A_STEP = 8
PEAK_RATE = 0.003
WARM_UP_STEPS = 200
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.3, 0.06  # points


@njit(nogil=True)
def _step(
    net: Parameters,
    slope: Parameters,
    moments: tuple[Parameters, Parameters],
    samples: LessonArrays,
    words: Words,
    types: Floats,
    players: int,
    sides: int,
    seed: int,
    step: int,
    progress: float,
) -> None:
    temperature = FIRST_TEMPERATURE + (LAST_TEMPERATURE - FIRST_TEMPERATURE) * progress
    slope.flat[:] = 0
    for batch in range(step * BATCHES_A_STEP, (step + 1) * BATCHES_A_STEP):
        self_play(
            words.ctypes.data,
            types.ctypes.data,
            players,
            sides,
            seed,
            batch,
            temperature,
            samples.words.ctypes.data,
        )
        add_gradient(net, slope, samples, players, sides)
    rate = PEAK_RATE * min((step + 1) / WARM_UP_STEPS, (1 - progress) ** 2 + 0.002)
    mean, square = moments[0].flat, moments[1].flat
    for at in range(len(net.flat)):
        # The small constant keeps unused parameters clear of slow subnormal numbers.
        change = slope.flat[at] + 1e-12
        mean[at] += 0.1 * (change - mean[at])
        square[at] += 0.005 * (change * change - square[at])
        net.flat[at] -= rate * mean[at] / (np.sqrt(square[at]) + 1e-3)
    quantize(net, words)


class Trainer:
    """One network in training. The result depends on the arguments alone."""

    def __init__(self, game: str, seed: int, steps: int, types: list[PlayerType]) -> None:
        self.game, self.seed, self.steps = game, seed, steps
        self._rules = rules_of_game(game)
        self.steps_done = 0
        self._types = types
        habits = [habit for type_ in types for habit in type_.habits]
        self._struct_types = np.array(habits + [type_.share for type_ in types], np.float32)
        self._net = initial(seed)
        self._slope = zeros()
        self._moments = (zeros(), zeros())
        self._lessons = empty_lessons()
        self._words = np.zeros(SHAPE["words"], np.int32)
        quantize(self._net, self._words)

    def step(self) -> None:
        _step(
            self._net,
            self._slope,
            self._moments,
            self._lessons,
            self._words,
            self._struct_types,
            self._rules.players,
            self._rules.sides,
            self.seed,
            self.steps_done,
            self.steps_done / self.steps,
        )
        self.steps_done += 1

    def network(self) -> Network:
        return Network(self.game, self._words.tobytes(), self._types)
