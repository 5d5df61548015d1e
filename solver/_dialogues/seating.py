"""Setting up a match against the engine: who sits where, and the position that it starts from."""

from dataclasses import replace

from pisti_fast import InputError, Round, View, read_round
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type, quoted
from pisti_fast._base.language import Message
from pisti_fast._game.checks import round_is_over
from pisti_fast._game.origins import Dealt
from pisti_fast._game.position import Setting
from pisti_fast._game.sides import nothing_each, side_of
from pisti_fast._records.saved import DealtRound, PlayMatch
from solver._hints.likely import likely_round
from solver._ismcts.inputs import belief_state_of
from solver._service.requests import Request
from solver._strategies.registry import read_player
from solver._worlds.cases import Cases
from solver._worlds.worlds import Worlds


def seated(match: PlayMatch, request: Request) -> PlayMatch:
    """With the `level`, `opponents` and `partner` asked for. `level` is for all the rest."""
    rules, level = match.rules, read_int("level", request.get("level", match.level), 1, 5)
    for key in request.keys() & {"opponents", "partner"}:
        check_type(key, request[key], str)
    by_level = [f"level:{level}"] * (rules.players - 1)
    chairs = by_level[:] if "level" in request else list(match.chairs or by_level)
    opponents = [at for at in range(len(chairs)) if side_of(rules, at + 2)]
    if "opponents" in request:
        names = request["opponents"].split(",", len(opponents))
        if len(names) not in (1, len(opponents)):
            message = Message(
                "Name one player for all your opponents, or one for each of the {count}.",
                count=len(opponents),
            )
            raise InputError(message, "bad_value", "opponents")
        for at, name in zip(opponents, names * len(opponents), strict=False):
            chairs[at] = name
    if "partner" in request:
        if len(opponents) == len(chairs):
            raise InputError(Message("You have no partner in this game."), "conflict", "partner")
        chairs[1] = request["partner"]
    chairs = list(map(_plain_name, chairs))
    return replace(match, level=level, chairs=() if chairs == by_level else tuple(chairs))


def _plain_name(text: str) -> str:
    name = "".join(text.lower().split())
    if name.isdecimal():
        message = Message(
            "{number} could be either: write person:{plain} for one who plays as people do, "
            "or level:{plain}.",
            number=quoted(name),
            plain=name[:2],
        )
        raise InputError(message, "bad_value", "player")
    read_player(name)
    return name


def taking_over(position: Round | View, seat: int, seed: int) -> DealtRound:
    """The cards that a view lacks are dealt as its plays make likely."""
    rules = position.rules
    if isinstance(position, View):
        position = next(Cases(position).draws(seed)).view
        round = likely_round(position, belief_state_of(Worlds(position), seed))
    elif position.is_over:
        raise round_is_over()
    else:
        round = position
    if isinstance(origin := round._origin, Dealt):
        round = Round(Setting(rules), Dealt(origin.deck), round._played)
    else:
        keys = round._as_snapshot()._keys() | {"captured": round.captured, "points": round.points}
        keys |= rules.to_position()
        is_held = rules.show_bottom and position.bottom in round.hands[-1]
        origin = read_round(keys | ({"bottom": [position.bottom]} if is_held else {}))._origin
        round = Round(Setting(rules), origin)
    score = side_of(rules, seat).ours_first(position._setting.score or nothing_each(rules))
    return DealtRound(rules, seat, score, round, round.ply)
