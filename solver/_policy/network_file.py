"""A trained network as a JSON file: a header that names its architecture, then its numbers."""

import json
import os
from binascii import a2b_base64, b2a_base64
from typing import Any, NamedTuple

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message
from pisti_fast._game.rules import GAMES, rules_of_game
from pisti_fast._game.sides import game_name
from solver._policy.network import SHAPE, Weights

FORMAT, VERSION = "pisti-network", 2
FOLDER = os.path.join(os.path.dirname(__file__), "data")  # of the shipped ones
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
        types = [type_._asdict() for type_ in self.types]
        words = b2a_base64(self.words, newline=False).decode()
        seating = {"players": 4} | rules_of_game(self.game).to_position()
        return header | {**seating, **provenance, "sorts": types, "words": words}


def network_file(game: str) -> str:
    return f"network-{game}.json"


def read_network(path: str) -> Network:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ValueError
        content = json.loads(data)
        if content["format"] != FORMAT or content["version"] not in (1, VERSION):
            raise ValueError
        types = [PlayerType(**type_) for type_ in content["sorts"]]
        players = content["players"]
        game = {seating: name for name, seating in GAMES.items()}[
            players, content.get("teams", players != 3)
        ]
        network = Network(game, _words_in(path, content, game), types, path)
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


def _words_in(path: str, content: dict[str, Any], game: str) -> bytes:
    if content["version"] == VERSION:
        _check_architecture(path, content["architecture"], SHAPE)
        return a2b_base64(content["words"], strict_mode=True)
    from solver._policy.network_migration import ARCHITECTURE_1, words_from_version_1

    _check_architecture(path, content["architecture"], ARCHITECTURE_1)
    shipped = read_network(os.path.join(FOLDER, network_file(game)))
    return words_from_version_1(content["words"], shipped.words)


def _check_architecture(path: str, architecture: dict[str, int], wanted: dict[str, int]) -> None:
    for key, ours in wanted.items():
        if architecture[key] != ours:
            message = Message(
                "The network {path} has another architecture: its {key} is {theirs}, not {ours}.",
                path=printable(path),
                key=key,
                theirs=int(architecture[key]),
                ours=ours,
            )
            raise InputError(message, "bad_value", "player")
