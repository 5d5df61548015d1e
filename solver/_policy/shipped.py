"""What self-play has learned, as shipped in the folder `data`."""

import json
import os
from functools import cache, lru_cache

from pisti_fast import Rules
from solver._policy.equity import Equity
from solver._policy.network import Weights
from solver._policy.network_file import Network, read_network

FOLDER = os.path.join(os.path.dirname(__file__), "data")


def network_file(players: int) -> str:
    return f"network-{players}.json"


def scores_file(players: int) -> str:
    return f"round-scores-{players}.json"


def scoring_key(jack_pisti: int, last_card_pisti: bool) -> str:
    """Names the house rules that change what a round scores."""
    return f"jack_pisti={jack_pisti},last_card_pisti={str(last_card_pisti).lower()}"


@cache
def network(players: int) -> Network:
    return read_network(os.path.join(FOLDER, network_file(players)))


@cache
def weights(players: int) -> Weights:
    return network(players).weights(players)


def equity(rules: Rules) -> Equity:
    return _equity(
        rules.players, scoring_key(rules.jack_pisti, rules.last_card_pisti), rules.target
    )


@lru_cache(maxsize=4)
def _equity(players: int, scoring: str, target: int) -> Equity:
    with open(os.path.join(FOLDER, scores_file(players)), "rb") as file:
        return Equity(json.load(file)[scoring], target)
