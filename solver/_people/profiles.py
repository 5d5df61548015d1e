"""What is known of one person, how surely, and what to do about it."""

from typing import Any, NamedTuple

from pisti_fast._game.history import PastRound
from pisti_fast._game.rules import GAMES, rules_of_game
from solver._habits.traits import Sketch, sketches
from solver._people.meetings import People, Standing


class Profile(NamedTuple):
    standing: Standing
    sketch: Sketch

    def to_json(self) -> dict[str, Any]:
        habits = [
            {"habit": habit, "times": times, "chances": chances, "sure": is_sure, "advice": advice}
            for habit, times, chances, is_sure, advice in self.sketch.traits
        ]
        return standing_json(self.standing) | {"choices": self.sketch.decisions, "habits": habits}


def profile_of(people: People, name: str) -> Profile:
    """From their latest rounds, at every kind of table."""
    name, rounds = people.called(name), list[PastRound]()
    for game in GAMES:
        others = ("",) * (rules_of_game(game).players - 2)
        rounds += people.history((name, *others), game)
    standing = next(each for each in people.standings if each.name == name)
    return Profile(standing, sketches(tuple(rounds), 2)[0])


def standing_json(standing: Standing) -> dict[str, Any]:
    return standing._asdict() | {"name": standing.name or None, "latest": str(standing.latest)}
