"""What a name is worth in the first round of a new match, and how fast a long record opens."""

import datetime
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import click
from oracle import Oracle
from sittings import summary, tries_for

import solver
from pisti_fast import Round, Rules
from pisti_fast._game.rules import PLAYS, STANDARD
from pisti_fast._reading.past_round import past_round
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import PlayMatch
from solver._dialogues.saving import PeopleSaver
from solver._habits.history import opponent_model
from solver._habits.opponent_model import OpponentModel
from solver._people.meetings import Meeting, People, SeenRound
from solver._players.player import Player
from solver._strategies.registry import read_player

STYLES = ("counter", "greedy", "hoarder", "casual", "keen", "forgetful", "moody")
EARLIER = 8


def built(name: str) -> Player:
    return read_player(name).build(STANDARD, solver.StopFlag(), in_match=False)


def played(players: list[Player], seed: int, index: int) -> tuple[Round, int]:
    """The first player is the user, whose seat moves round with the index."""
    round, seat = Round.deal(seed, index), -index % 4
    state = round._state
    for ply in range(PLAYS):
        card = players[(ply - seat) % 4].card_for(state.view(), seed + index, ply)
        state = state.after(bytes([card]))
    return round.play(*state.played), seat + 1


def meeting(key: str, names: tuple[str, ...], rounds: list[tuple[Round, int]]) -> Meeting:
    seen = (SeenRound(at, names, past_round(*each)) for at, each in enumerate(rounds, 1))
    return Meeting(key, datetime.date.today(), names, (), tuple(seen))


def advice_values(
    advised: Player,
    known: list[OpponentModel | None],
    oracle: Oracle,
    round: Round,
    seat: int,
    seed: int,
) -> list[float]:
    """What the card is worth with each knowledge, summed over the turns at which they differ."""
    start, plays, totals = round.rewind()._state, bytes(round.played), [0.0] * len(known)
    for ply in range(seat - 1, PLAYS, 4):
        dealt, since, cards = start.after(plays[: ply - ply % 16]), plays[ply - ply % 16 : ply], []
        for each in known:
            advised.know(each)
            cards.append(advised.card_for(dealt.after(since).view(), seed, ply))
        if len({*cards}) > 1:
            values = oracle.card_values(dealt, since, {*cards}, 128, seed, False)
            totals = [total + values[card] for total, card in zip(totals, cards, strict=True)]
    return totals


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--tables", default=1000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def worth(tables: int, seed: int) -> None:
    """One seat is advised at the same turns: among strangers; with eight rounds of history in these
    chairs; and with eight rounds in shuffled chairs, by way of the file of people."""
    chance, user, advised = Random(seed), built("policy"), built("expert:1000")
    players, found = {name: built(name) for name in STYLES}, []
    for table in range(tables):
        now = tuple(chance.sample(STYLES, 3))
        while (then := tuple(chance.sample(now, 3))) == now:
            pass
        first = (EARLIER + 1) * table
        (*same, latest), shuffled = (
            [played([user, *map(players.get, at)], seed, first + n) for n in range(count)]
            for at, count in ((now, EARLIER + 1), (then, EARLIER))
        )
        store = solver.MemoryStore()
        kept = People((meeting("earlier", then, shuffled),))
        PeopleSaver(store).save_or_refuse(lambda _people, kept=kept: kept)
        history = tuple(past_round(*each) for each in same)
        known = map(opponent_model, ((), history, PeopleSaver(store).content.history(now, "4")))
        oracle = Oracle([(user, 1), *((players[name], tries_for(name)) for name in now)])
        found.append(advice_values(advised, [*known], oracle, *latest, seed + table))
    print("History gains", summary(history - none for none, history, _names in found))
    print("Names gain   ", summary(names - none for none, _history, names in found))
    print("Names, less 80% of history", summary(c - a - 0.8 * (b - a) for a, b, c in found))


@main.command()
@click.option("--matches", default=500, show_default=True)
def waits(matches: int) -> None:
    """Whole commands, with start-up. Each match has ten rounds, and is with three of 30 people."""
    with tempfile.TemporaryDirectory() as home:
        (folder := Path(home, "pisti")).mkdir()
        chance, meetings = Random(1), []
        for number in range(matches):
            match = PlayMatch.start(Rules(target=1000), number, 3, 1)
            for _ in range(10):
                match = match.advanced()
                round = solver.play_out(match.current.round, "casual", seed=number)
                match = match.with_current(replace(match.current, round=round))
            (folder / f"play-{number}.json").write_text(match_text(match), "utf-8")
            names = tuple(f"Person {each}" for each in chance.sample(range(30), 3))
            meetings.append(meeting(str(number), names, [(r.round, r.seat) for r in match.rounds]))
        saver = PeopleSaver(solver.FileStore(folder))
        saver.save_or_refuse(lambda people: people.merged(People(tuple(meetings))))

        def seconds(*args: str, stdin: bytes = b"") -> float:
            command, started = [sys.executable, "-m", "solver", *args], time.perf_counter()
            subprocess.check_output(
                command, input=stdin, env=os.environ | {"XDG_CONFIG_HOME": home}
            )
            return time.perf_counter() - started

        print(f"The first reviews, at 16 iterations {seconds('progress', '--iterations=16'):.0f} s")
        table = "table", "--seat=1", "--names=Person 1, Person 2, Person 3"
        for args, stdin in ((("progress",), b""), (table, b"5C\nKH\n7H JS 2D 9D\n")):
            times = [seconds(*args, stdin=stdin) for _ in range(7)]
            print(
                f"{args[0]:9} median {statistics.median(times):.2f} s, longest {max(times):.2f} s"
            )


if __name__ == "__main__":
    main()
