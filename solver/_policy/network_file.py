"""A trained network as a JSON file: a header that names its architecture, then its numbers."""

import json
import os
from array import array
from typing import Any, NamedTuple

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message
from solver._policy.network import SHAPE, Weights

FORMAT, VERSION = "pisti-network", 1
MOST_BYTES = 4 << 20


class Sort(NamedTuple):
    """A sort of player: how common it is taken to be, and its weight on each cue of sorts.pxd."""

    name: str
    share: float
    habits: list[float]


class Network(NamedTuple):
    players: int
    words: bytes  # the struct Network of network.pxd
    sorts: list[Sort]
    path: str = ""

    def weights(self, players: int) -> Weights:
        if players != self.players:
            message = Message(
                "The network {path} was trained for {trained} players, not {players}.",
                path=printable(self.path),
                trained=self.players,
                players=players,
            )
            raise InputError(message, "bad_value", "player")
        return Weights(self.words, [s.habits for s in self.sorts], [s.share for s in self.sorts])

    def to_json(self, **provenance: int) -> dict[str, Any]:
        header = {"format": FORMAT, "version": VERSION, "architecture": SHAPE}
        sorts, words = [sort._asdict() for sort in self.sorts], array("i", self.words).tolist()
        return header | {"players": self.players, **provenance, "sorts": sorts, "words": words}


def read_network(path: str) -> Network:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            content = json.loads(file.read(MOST_BYTES))
        if (content["format"], content["version"]) != (FORMAT, VERSION):
            raise ValueError
        _check_architecture(path, content["architecture"])
        sorts = [Sort(**sort) for sort in content["sorts"]]
        network = Network(content["players"], array("i", content["words"]).tobytes(), sorts, path)
        network.weights(network.players)
    except InputError:
        raise
    except OSError as error:
        message = Message(
            "The network {path} cannot be read: {reason}.",
            path=printable(path),
            reason=error.strerror,
        )
        raise InputError(message, "bad_value", "player") from error
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        message = Message(
            "{path} is not a network that this release can read, of at most {megabytes} MB. "
            "Make one with: python -m solver.training --output FOLDER",
            path=printable(path),
            megabytes=MOST_BYTES >> 20,
        )
        raise InputError(message, "bad_value", "player") from error
    return network


def _check_architecture(path: str, architecture: dict[str, int]) -> None:
    for key, ours in SHAPE.items():
        if architecture[key] != ours:
            message = Message(
                "The network {path} has another architecture: its {key} is {theirs}, not {ours}.",
                path=printable(path),
                key=key,
                theirs=int(architecture[key]),
                ours=ours,
            )
            raise InputError(message, "bad_value", "player")
