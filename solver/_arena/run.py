"""Play A against B on paired deals."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from time import perf_counter
from types import NoneType
from typing import Any

from pisti_fast import InputError, Rules
from pisti_fast._base.arguments import read_bool, read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._game.history import MOST_HISTORY
from pisti_fast._game.rules import STANDARD, read_rules
from solver._arena.blocks import ArenaSetup, Block, BlockRunner
from solver._arena.bots.bot import BotFunction
from solver._arena.entrants import read_entrant
from solver._arena.interface import Entrant
from solver._arena.results import ArenaInterrupted, ArenaResult, Pairing, result_of, verdict_of
from solver._runtime.pools import Threads, in_order
from solver._runtime.threads import read_threads
from solver._strategies.registry import read_seconds, read_seed

MOST_PAIRS = 10**10
_BLOCKS_A_CLUSTER_CALL = 8


def arena(
    a: str | BotFunction | Entrant,
    b: str | BotFunction | Entrant,
    *others: str | BotFunction | Entrant,
    pairs: int = 1000,
    matches: bool = False,
    history: int = 0,
    sprt: Sequence[float] | None = None,
    rules: Rules = STANDARD,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    timeout: float = 30,
    progress: Callable[[ArenaResult], object] | None = None,
    log: Callable[[dict[str, Any]], object] | None = None,
) -> ArenaResult:
    """Deal `pairs` rounds, or whole `matches`, twice each with the teams swapped.

    Without teams, A has each chair in turn and B all the others. With `others`, there is a
    player for each seat, in playing order, and each has every chair in turn. `log` is given each
    round as a position, with A's `seat`.
    Each comes after `history` rounds at the same table, which do not count.
    With `sprt=(low, high)`, stop as soon as the margin is shown to be nearer one than the other.
    `scheduler` is the address of a Dask cluster, and `timeout` the seconds that a bot or an `exec:`
    player may take over a move. `progress` is given the result so far. Ctrl-C raises
    ArenaInterrupted.
    """
    check_type("progress", progress, Callable, NoneType)
    check_type("log", log, Callable, NoneType)
    check_type("scheduler", scheduler, str, NoneType)
    timeout, rules = read_seconds("timeout", timeout), read_rules(rules)
    if others and len(others) + 2 != rules.players:
        message = Message(
            "Name two players, or one for each of the {seats} seats; not {count}.",
            seats=rules.players,
            count=len(others) + 2,
        )
        raise InputError(message, "bad_value", "player")
    setup = ArenaSetup(
        tuple(read_entrant(player, timeout, rules) for player in (a, b, *others)),
        rules,
        read_bool("matches", matches),
        read_seed(seed),
        read_int("history", history, 0, MOST_HISTORY),
        log is not None,
    )
    pairs = read_int("pairs", pairs, 1, MOST_PAIRS)
    threads = read_threads(threads)
    bounds = None if sprt is None else _read_bounds(sprt)

    started, pairing = perf_counter(), Pairing(rules.sides - 1, setup.shifts)
    total: Counter[str] = Counter()
    result, names = None, setup.names()
    try:
        with ExitStack() as cleanup:
            for sums, rounds in _play_blocks(setup, pairs, threads, scheduler, cleanup):
                if log is not None:
                    for position in setup.positions(rounds):
                        log(position)
                total.update(sums)
                result = result_of(
                    total,
                    pairing,
                    a=names[0],
                    b=names[1],
                    matches=setup.matches,
                    verdict=bounds and verdict_of(total, pairing, *bounds),
                    seed=setup.seed,
                    seconds=perf_counter() - started,
                )
                if progress is not None:
                    progress(result)
                if result.verdict in ("high", "low"):
                    break
    except KeyboardInterrupt:
        if result is None:
            raise
        raise ArenaInterrupted(result) from None
    assert result is not None
    return result


def _read_bounds(sprt: Sequence[float] | str) -> tuple[float, float]:
    try:
        low, high = map(float, sprt.split(",") if isinstance(sprt, str) else sprt)
    except (TypeError, ValueError, OverflowError):
        low = high = math.nan
    if not -math.inf < low < high < math.inf:
        message = Message("sprt must be two margins, the lower first, such as 0,0.5.")
        raise InputError(message, "bad_value", "sprt")
    return low, high


def _play_blocks(
    setup: ArenaSetup, pairs: int, threads: int, scheduler: str | None, cleanup: ExitStack
) -> Iterator[Block]:
    """The blocks' results in the order of their pairs, wherever they were played."""
    size = setup.block_size()
    blocks = (range(first, min(first + size, pairs)) for first in range(0, pairs, size))
    if scheduler is not None:
        from solver._runtime.cluster import Cluster

        cluster = cleanup.enter_context(closing(Cluster(scheduler)))
        groups = iter(lambda: list(islice(blocks, _BLOCKS_A_CLUSTER_CALL)), [])
        played = in_order(cluster, (partial(setup.play_on_worker, group) for group in groups))
        return chain.from_iterable(cleanup.enter_context(closing(played)))
    players = cleanup.enter_context(ExitStack())  # closed after the threads have ended
    pool = cleanup.enter_context(closing(Threads(threads)))
    runner = BlockRunner(setup, pool.stop, players)
    calls = (partial(lambda block, _stop: runner.play(block), block) for block in blocks)
    return cleanup.enter_context(closing(in_order(pool, calls)))
