"""The training loop. Each step plays by the network as it now is, and fits it to what was found."""

from collections.abc import Callable
from itertools import product

import numpy as np

from pisti_fast._game.rules import HIDDEN_SEEN_BY, PLAYS, rules_of_game
from solver._policy.network import Weights
from solver._policy.network_file import Network, PlayerType
from solver.training._embeddings import CHOICE, Samples
from solver.training._gradient import INTERVAL, active_shares, add_policy_slopes, add_value_slopes
from solver.training._optimizer import Optimizer
from solver.training._parameters import STAGES, Parameters, initial, quantized, unquantized
from solver.training._samples import choices_in, intervals_in

AMONG_EQUALS, AMONG_PEOPLE = 8, 12  # batches of sixteen rounds in a step, for the policy
FOR_THE_VALUE = 8  # the same; one is under house rules
PEAK_RATE, EMBEDDING_SHARE = 0.006, 0.4
WARM_UP_STEPS = 50
# A unit that is never above 0 learns nothing, and one that always is adds nothing to a sum. So the
# bias of one that is active for less or more than these shares of choices is nudged.
LEAST_ACTIVE, MOST_ACTIVE, NUDGE = 0.1, 0.8, 10
DECAY = 0.01  # of every weight at each step, times the rate
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.2, 0.08  # points
LATER_SHARE = 0.4  # of the rate, and of the temperature's fall, after the first generation
VALUE_TEMPERATURE = 0.05  # as in the search's later deals

_SAMPLED_FOR_USE = 11  # one choice in so many
_CHUNK = 1024  # samples, whose activations stay in the cache
_HOUSE_RULES = list(product((20, 10, 0), (False, True), HIDDEN_SEEN_BY))


class Trainer:
    """One generation of a network. On one machine, the result depends on the arguments alone.

    It goes on from the `words` of the generation before, if there was one.
    """

    def __init__(
        self, game: str, seed: int, steps: int, types: list[PlayerType], words: bytes | None = None
    ) -> None:
        self.game, self.seed, self.steps = game, seed, steps
        self.steps_done = 0
        self._rules, self._types = rules_of_game(game), types
        self._house_rules = [
            rules_of_game(game, jack_pisti=jack, last_card_pisti=last, hidden_seen_by=seen_by)
            for jack, last, seen_by in _HOUSE_RULES
        ] + [rules_of_game(game, show_bottom=False)] * (len(_HOUSE_RULES) // 3)
        self._net = unquantized(words) if words else initial(seed)
        self._share = LATER_SHARE if words else 1
        self._optimizers = {name: Optimizer(part) for name, part in self._net.items()}

    def step(self) -> None:
        progress, weights = self.steps_done / self.steps, self.network().weights(self.game)
        to_fall = self._share * (1 - progress)
        temperature = LAST_TEMPERATURE + (FIRST_TEMPERATURE - LAST_TEMPERATURE) * to_fall
        choices, intervals = self._choices(weights, temperature), self._intervals(weights)
        slope = {name: np.zeros_like(part) for name, part in self._net.items()}
        last_deal = self._rules.deals - 1
        last_ply = last_deal * PLAYS // self._rules.deals
        self._add_slopes(add_policy_slopes, slope, choices, choices["ply"] >= last_ply)
        self._add_slopes(add_value_slopes, slope, intervals, intervals["deal"] == last_deal)
        self.steps_done += 1
        rate = self._share * PEAK_RATE * min(self.steps_done / WARM_UP_STEPS, (1 - progress) ** 1.5)
        for name, optimizer in self._optimizers.items():
            share = EMBEDDING_SHARE if name.endswith("embeddings") else 1
            optimizer.step(slope[name], rate * share, DECAY)
        self._keep_units_in_use(choices[::_SAMPLED_FOR_USE], last_ply, NUDGE * rate)

    def network(self) -> Network:
        return Network(self.game, quantized(self._net, self._rules.sides), self._types)

    def _add_slopes(
        self, add: Callable[..., None], slope: Parameters, samples: Samples, is_last: Samples
    ) -> None:
        for stage, chosen in zip(STAGES, (~is_last, is_last), strict=True):
            of_stage = samples.compress(chosen)
            for start in range(0, len(of_stage), _CHUNK):
                add(self._net, slope, stage, of_stage[start : start + _CHUNK])

    def _keep_units_in_use(self, choices: Samples, last_ply: int, rate: float) -> None:
        is_last = choices["ply"] >= last_ply
        by_ply = np.split(self._net["first_bias"], [last_ply])
        for stage, chosen, first_bias in zip(STAGES, (~is_last, is_last), by_ply, strict=True):
            shares = active_shares(self._net, stage, choices[chosen])
            biases = first_bias, self._net[f"{stage} second_bias"]
            for bias, share in zip(biases, shares, strict=True):
                bias += rate * (share.clip(LEAST_ACTIVE, MOST_ACTIVE) - share)

    def _batches(self, start: int, count: int) -> range:
        first = self.steps_done * (AMONG_EQUALS + AMONG_PEOPLE + FOR_THE_VALUE) + start
        return range(first, first + count)

    def _choices(self, weights: Weights, temperature: float) -> Samples:
        found = [
            choices_in(
                weights, self._rules._state, self.seed, batch, temperature, at < AMONG_EQUALS
            )
            for at, batch in enumerate(self._batches(0, AMONG_EQUALS + AMONG_PEOPLE))
        ]
        return np.frombuffer(b"".join(found), CHOICE)

    def _intervals(self, weights: Weights) -> Samples:
        """A snapshot may not say how many cards were captured, and then they do not count."""
        turn, found = self.steps_done // 2, []
        for at, batch in enumerate(self._batches(AMONG_EQUALS + AMONG_PEOPLE, FOR_THE_VALUE)):
            is_usual, counts_cards = at > 0, at > 0 or self.steps_done % 2 == 0
            varies = counts_cards and not is_usual
            rules = self._house_rules[turn % len(self._house_rules)] if varies else self._rules
            found.append(
                intervals_in(
                    weights, rules._state, self.seed, batch, VALUE_TEMPERATURE, counts_cards
                )
            )
        return np.frombuffer(b"".join(found), INTERVAL)
