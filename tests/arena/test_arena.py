import math
import statistics

import pytest

import solver
from pisti_fast import InputError, Round, Rules
from tests.cli.running import pisti


def figures(*players, **options):
    found = solver.arena(*players, **{"seed": 1} | options).to_json()
    del found["seconds"]
    return found


@pytest.mark.parametrize(
    ("a", "b", "published", "half_width"),
    [
        ("random", "counter", -13.73, 0.06),
        ("greedy", "counter", -5.39, 0.06),
        ("greedy", "random", 11.42, 0.08),
    ],
)
def test_the_simple_players_have_their_known_margins(a, b, published, half_width):
    result = solver.arena(a, b, pairs=50_000, seed=1)
    assert abs(result.margin - published) < result.ci95 + half_width


@pytest.mark.parametrize("players", [4, 2])
def test_the_ladder_is_in_order(players):
    def margin(a, b, pairs):
        result = solver.arena(a, b, pairs=pairs, seed=1, rules=Rules(players=players))
        return result.margin - result.ci95

    assert margin("policy", "counter", 5000) > 1.5
    assert margin("expert:200", "counter", 200) > 0
    assert margin("textbook:500", "greedy", 100) > 0
    assert margin("flat", "greedy", 100) > 0


def test_each_level_beats_the_one_below():
    for level, pairs in ((2, 300), (3, 300), (4, 200)):
        assert solver.arena(f"level:{level}", f"level:{level - 1}", pairs=pairs, seed=1).margin > 0


def play(position, by_team):
    while not position.is_over:
        player = by_team[position.ply % 2]
        position = position.play(solver.hint(position, player=player).best)
    return position


@pytest.mark.parametrize("rules", [Rules(), Rules(players=2, jack_pisti=0, hidden_seen_by="all")])
def test_pairs_are_the_same_deals_with_the_teams_swapped(rules):
    leads = []
    for index in range(20):
        deal = Round.deal(1, index, rules=rules)
        first, second = (
            play(deal, teams).tally().points
            for teams in (("policy", "greedy"), ("greedy", "policy"))
        )
        leads.append((first[0] - first[1] + second[1] - second[0]) / 2)
    result = solver.arena("policy", "greedy", pairs=20, seed=1, rules=rules)
    assert result.margin == pytest.approx(statistics.mean(leads))
    spread, students_t = statistics.stdev(leads), 2.09302
    for_ties = 14 * max(0, 1 - (spread / 7) ** 2) / 20
    error = for_ties + math.hypot(for_ties, spread / 20**0.5)
    assert result.ci95 == pytest.approx(students_t * error, rel=1e-4)


@pytest.mark.parametrize("player", ["random", "counter", "expert:100"])
def test_a_player_is_level_with_itself(player):
    result = solver.arena(player, player, pairs=6, matches=True, seed=1, rules=Rules(target=40))
    assert (result.margin, result.win_rate) == (0, 0.5)


def test_threads_do_not_change_the_result():
    runs = [figures("expert:300", "random", pairs=25, threads=threads) for threads in (1, 3)]
    assert runs[0] == runs[1] != figures("expert:300", "random", pairs=25, seed=2)


def test_matches_run_to_the_target():
    result = solver.arena("policy", "counter", pairs=2000, matches=True, seed=1)
    assert 9 < result.rounds / (2 * result.pairs) < 12
    assert 0.65 < result.win_rate < 0.8
    assert 0.005 < result.win_ci95 < 0.02


@pytest.mark.parametrize(("bounds", "verdict"), [((0, 1), "high"), ((4, 5), "low")])
def test_a_sequential_test_stops_early(bounds, verdict):
    result = solver.arena("policy", "counter", pairs=10**9, sprt=bounds, seed=1)
    assert result.verdict == verdict
    assert result.pairs < 10**5


def test_a_sequential_test_may_run_out_of_pairs():
    assert solver.arena("random", "greedy", pairs=10, sprt=(0, 1)).verdict == "undecided"


def test_an_interrupt_keeps_the_finished_pairs():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(solver.ArenaInterrupted) as interruption:
        solver.arena("policy", "counter", pairs=10**9, progress=interrupt)
    assert 0 < interruption.value.result.pairs < 10**9


@pytest.mark.parametrize(
    "options", [{"pairs": 0}, {"sprt": (1, 0)}, {"sprt": "x"}, {"timeout": 0}, {"rules": 2}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError) as refusal:
        solver.arena("random", "random", **options)
    assert refusal.value.field in options


def test_the_command_shows_what_the_library_finds():
    line = ("arena", "policy", "greedy", "--pairs", 300, "--seed", 1, "--matches", "--players", 2)
    found = figures("policy", "greedy", pairs=300, matches=True, rules=Rules(players=2))
    assert found.items() <= pisti(*line, "--json").json.items()
    screen = pisti(*line).out
    assert f"{found['margin']:+.2f}" in screen
    assert "policy is stronger" in screen
    assert pisti("arena", "policy", "wizard").status == 2
    assert pisti("arena", "policy", "greedy", "--pairs", 1, "--json").json["ci95"] is None


def test_earlier_rounds_are_learnt_from_and_do_not_count():
    def margin(a, history, threads=1):
        return solver.arena(a, "counter", pairs=20, history=history, seed=1, threads=threads).margin

    assert margin("policy", 3) == margin("policy", 0)
    assert margin("expert:300", 3) == margin("expert:300", 3, threads=2) != margin("expert:300", 0)
