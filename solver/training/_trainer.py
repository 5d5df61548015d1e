"""The training loop: self-play, gradient, Adam step."""

import numpy as np

from pisti_fast._game.rules import rules_of_game
from solver._policy.network_file import Network, PlayerType
from solver.training._gradient import add_gradient
from solver.training._parameters import initial, quantized, zeros
from solver.training._samples import empty_lessons, self_play

BATCHES_A_STEP = 8
PEAK_RATE = 0.003
WARM_UP_STEPS = 200
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.3, 0.06  # points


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
        self._mean, self._square = zeros().flat, zeros().flat  # Adam's moments of the slope
        self._lessons = empty_lessons()

    def step(self) -> None:
        step, progress = self.steps_done, self.steps_done / self.steps
        temperature = FIRST_TEMPERATURE + (LAST_TEMPERATURE - FIRST_TEMPERATURE) * progress
        words, seating = quantized(self._net), (self._rules.players, self._rules.sides)
        table = words.ctypes.data, self._struct_types.ctypes.data, *seating
        self._slope.flat[:] = 0
        for batch in range(step * BATCHES_A_STEP, (step + 1) * BATCHES_A_STEP):
            self_play(*table, self.seed, batch, temperature, self._lessons.words.ctypes.data)
            add_gradient(self._net, self._slope, self._lessons, *seating)
        self._adam_step(PEAK_RATE * min((step + 1) / WARM_UP_STEPS, (1 - progress) ** 2 + 0.002))
        self.steps_done += 1

    def _adam_step(self, rate: float) -> None:
        """Worked out in double precision, and stored in single."""
        # The small constant keeps unused parameters clear of slow subnormal numbers.
        change = self._slope.flat.astype(np.float64) + 1e-12
        self._mean += 0.1 * (change - self._mean)
        self._square += 0.005 * (change * change - self._square)
        spread = np.sqrt(self._square).astype(np.float64) + 1e-3
        self._net.flat[:] -= rate * self._mean.astype(np.float64) / spread

    def network(self) -> Network:
        return Network(self.game, quantized(self._net).tobytes(), self._types)
