import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast import InputError, Round, read_round
from solver import solve, solve_values
from solver._exact.search import Search
from solver._exact.values import values, values_along, values_and_line
from solver._exact.workspace import StoppedError
from solver._runtime.stop import StopFlag
from tests import reference
from tests.strategies import games, two_sided_rules

VECTORS = Path(__file__).parents[1] / "vectors" / "solved.jsonl"
SOLVED = [json.loads(line) for line in VECTORS.read_text().splitlines()]
HOUSE_RULES = [
    {"players": players, **rule}
    for players in (4, 2)
    for rule in ({}, {"jack_pisti": 10}, {"jack_pisti": 0}, {"last_card_pisti": True})
] + [{"show_bottom": False}, {"hidden_seen_by": "nobody"}]

quick = settings(max_examples=25, deadline=None, derandomize=True)


def card_values(solution):
    return {str(move.card): move.value for move in solution.moves}


def clustered_game(seed, plays, rules):
    """Cards of a rank are dealt close together, so that matches and piştis abound."""
    rng = random.Random(seed)
    ranks = rng.sample("A23456789TQK", 12)
    ranks.insert(rng.randrange(3, 13), "J")
    deck = sorted(reference.DECK, key=lambda card: ranks.index(card[0]) + rng.uniform(0, 2.5))
    game = reference.Game(deck, **rules | {"show_bottom": False})
    for _ in range(plays):
        game.play(rng.choice(game.hand))
    return game


def plain_value(game, known):
    """Minimax that remembers only identical positions: slow, but it reaches across deals."""
    ours, theirs = game.ours_first(game.points())
    if game.is_over:
        return ours - theirs
    pile = (len(game.pile), sum(map(reference.card_points, game.pile)), *game.pile[-1:])
    key = (len(game.played), *map(tuple, game.hands), pile, game.cards()[0])
    if key not in known:
        known[key] = max(-plain_value(game.after(c), known) for c in game.hand) - (ours - theirs)
    return known[key] + ours - theirs


@pytest.mark.parametrize("form", ["position", "snapshot"])
def test_every_known_answer(form):
    assert len(SOLVED) == 276
    for known in SOLVED:
        position = read_round(known[form])
        solution = solve(position)
        assert (solution.value, card_values(solution)) == (known["value"], known["moves"])
        assert solve(position, value_only=True).value == known["value"]
        ours, theirs = solution.final_points()
        assert (len(solution.line), ours - theirs) == (known["cards_left"], known["value"])


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
@quick
@given(data=st.data())
def test_endgames_agree_with_minimax(rules, data):
    lively = games(39, 47, st.just(rules))
    clustered = st.builds(clustered_game, st.integers(), st.integers(39, 47), st.just(rules))
    game = data.draw(lively | clustered)
    assert card_values(solve(read_round(game.position()))) == reference.move_values(game)


@settings(quick, max_examples=12)
@given(st.builds(clustered_game, st.integers(), st.integers(35, 38), two_sided_rules))
def test_longer_endgames_agree_with_minimax(game):
    assert solve_values([read_round(game.position())]) == [plain_value(game, {})]


@quick
@given(games(40, 47, two_sided_rules))
def test_without_counts_most_cards_are_left_out(game):
    snapshot = game.open_snapshot()
    del snapshot["captured"]
    solution = solve(read_round(snapshot))
    assert card_values(solution) == reference.move_values(game, most_cards=False)
    assert "most cards" in solution.assumed[0]


@settings(quick, max_examples=60)
@given(
    games(0, 36, two_sided_rules)
    | st.builds(clustered_game, st.integers(), st.integers(0, 36), two_sided_rules)
)
def test_each_cards_value_is_that_of_a_fresh_search_after_it(game):
    position = read_round(game.position())
    moves = solve(position).moves
    afterwards = solve_values([position.play(move.card) for move in moves])
    assert [-move.value for move in moves] == afterwards


@quick
@given(games(0, 47, two_sided_rules))
def test_the_line_plays_the_lowest_best_card_throughout(game):
    position = read_round(game.position())
    solution = solve(position)
    value = solution.value
    for card in solution.line:
        moves = solve(position).moves
        assert card == min(move.card for move in moves if move.value == value)
        position, value = position.play(card), -value
    assert position.is_over


def test_steps_keep_the_running_score():
    position = read_round(
        {"hands": "- / 7S / 7D / JC", "pile": "7H", "captured": "20,28", "points": "4,6"}
    )
    solution = solve(position)
    assert [(s.play.seat, str(s.play.card), s.play.pisti, s.points) for s in solution.steps()] == [
        (2, "7S", 10, (14, 6)),
        (3, "7D", 0, (14, 6)),
        (4, "JC", 0, (15, 6)),
    ]
    assert (solution.final_points(), solution.value) == ((15, 9), 6)


def test_no_answer_or_node_count_depends_on_earlier_solves():
    first = solve(Round.deal(1))
    solve(Round.deal(2, jack_pisti=0))
    again = solve(Round.deal(1))
    assert (again.moves, again.line, again.nodes) == (first.moves, first.line, first.nodes)


def test_the_smallest_table_gives_the_same_answers_and_does_not_collapse():
    small, large = Search(StopFlag(), index_bits=8), Search(StopFlag())
    for index in range(30):
        state = Round.deal(3, index)._state
        assert values_and_line(small, state) == values_and_line(large, state)
    assert large.nodes < small.nodes < 10 * large.nodes


def test_threads_agree_with_one():
    rounds = [Round.deal(4, index) for index in range(300)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: solve(each).value, rounds)) == solve_values(rounds)


def test_a_raised_flag_stops_the_search_and_spoils_nothing():
    position, stop = Round.deal(5), StopFlag()
    expected = solve(position, stop=stop).moves
    stop.set()
    with pytest.raises(StoppedError):
        solve(position, stop=stop)
    with pytest.raises(StoppedError):
        solve_values([position], stop=stop)
    assert solve(position).moves == expected


def test_json_and_pickle():
    solution = solve(Round.deal(6))
    answer = json.loads(json.dumps(solution.to_json()))
    assert answer["best"] == answer["moves"][0]["card"] == answer["line"][0]
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert "moves" not in solve(Round.deal(6), value_only=True).to_json()


def test_bad_arguments_are_refused():
    position = Round.deal(7)
    with pytest.raises(InputError, match="over"):
        solve(position.play(*solve(position).line))
    with pytest.raises(TypeError, match="Round"):
        solve(position.view())
    for memory in (0, -1, 0.5, None, "lots"):
        with pytest.raises(InputError, match="memory"):
            solve(position, memory=memory)


def test_compiled_code_checks_what_it_is_given():
    search, state = Search(StopFlag()), Round.deal(8)._state
    for states in ([None], [state, "a round"]):
        with pytest.raises((ValueError, TypeError)):
            values(search, states)
    for plays in (b"\xff", bytes(range(52))):
        with pytest.raises(ValueError, match="not held"):
            values_along(search, state, plays)
