"""A trained network as a JSON file: a header that names its architecture, then its numbers."""

import json
import os
from array import array
from typing import Any, NamedTuple

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message
from pisti_fast._game.rules import GAMES, rules_of_game
from pisti_fast._game.sides import game_name
from solver._policy.network import SHAPE, Weights

FORMAT, VERSION = "pisti-network", 1
MOST_BYTES = 4 << 20


class PlayerType(NamedTuple):
    """A type of player: how common it is, and its weight on each cue of player_types.pxd."""

    name: str
    share: float
    habits: list[float]


class Network(NamedTuple):
    game: str  # one of GAMES
    words: bytes  # the struct Network of network.pxd
    types: list[PlayerType]
    path: str = ""

    def weights(self, game: str) -> Weights:
        if game != self.game:
            message = Message(
                "The network {path} was trained for {trained}, not {game}.",
                path=printable(self.path),
                trained=game_name(rules_of_game(self.game)),
                game=game_name(rules_of_game(game)),
            )
            raise InputError(message, "bad_value", "player")
        return Weights(self.words, [s.habits for s in self.types], [s.share for s in self.types])

    def to_json(self, **provenance: int) -> dict[str, Any]:
        header = {"format": FORMAT, "version": VERSION, "architecture": SHAPE}
        types, words = [type_._asdict() for type_ in self.types], array("i", self.words).tolist()
        seating = {"players": 4} | rules_of_game(self.game).to_position()
        return header | {**seating, **provenance, "sorts": types, "words": words}


def read_network(path: str) -> Network:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ValueError
        content = json.loads(data)
        if (content["format"], content["version"]) != (FORMAT, VERSION):
            raise ValueError
        _check_architecture(path, content["architecture"])
        types = [PlayerType(**type_) for type_ in content["sorts"]]
        players = content["players"]
        game = {seating: name for name, seating in GAMES.items()}[
            players, content.get("teams", players != 3)
        ]
        network = Network(game, array("i", content["words"]).tobytes(), types, path)
        network.weights(game)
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
