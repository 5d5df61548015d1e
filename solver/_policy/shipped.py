"""What self-play has learned, as shipped in the folder `data`."""

import json
import os
from functools import cache, lru_cache

from pisti_fast import Rules
from solver._policy.equity import Equity
from solver._policy.network import Weights
from solver._policy.network_file import FOLDER, Network, network_file, read_network


def scores_file(game: str) -> str:
    return f"round-scores-{game}.json"


def scoring_key(jack_pisti: int, last_card_pisti: bool) -> str:
    """Names the house rules that change what a round scores."""
    return f"jack_pisti={jack_pisti},last_card_pisti={str(last_card_pisti).lower()}"


@cache
def network(game: str) -> Network:
    return read_network(os.path.join(FOLDER, network_file(game)))


@cache
def weights(game: str) -> Weights:
    return network(game).weights(game)


def equity(rules: Rules) -> Equity:
    return _equity(rules._game, scoring_key(rules.jack_pisti, rules.last_card_pisti), rules.target)


@lru_cache(maxsize=4)
def _equity(game: str, scoring: str, target: int) -> Equity:
    with open(os.path.join(FOLDER, scores_file(game)), "rb") as file:
        return Equity(json.load(file)[scoring], target)
