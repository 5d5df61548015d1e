"""Three or four players, each for themselves, through every door of the program."""

import json
import pickle
import re

import pytest

import solver
from pisti_fast import InputError, Match, Round, Rules, read_round, read_view
from pisti_fast._records.format import match_text, read_match
from solver import arrays
from solver._dialogues.events import MatchScore
from tests.cli.running import json_lines, pisti
from tests.dialogues.talking import Talk, table_dialogue
from tests.records.games import entries, finished_game
from tests.strategies import ALONE

each_game = pytest.mark.parametrize("seating", ALONE, ids=str)
OF_TEAMS = r"(?i)\b(us|(?<!judged )(?<!saw )them|we|ours?|theirs|team|partner"
OF_TEAMS += r"|biz|onlar|takım\w*|orta[kğ]\w*)\b"


def flags(seating):
    return ["--players", "3"] if "players" in seating else ["--no-teams"]


def test_three_players_imply_no_teams_and_two_are_the_same_game_either_way():
    assert (Rules(players=3).teams, Rules(players=3).to_position()) == (False, {"players": 3})
    assert Rules(players=3, teams=False) == Rules(players=3)
    assert Rules(players=2, teams=False) == Rules(players=2)
    assert [Rules(**each).sides for each in ({}, {"players": 2}, *ALONE)] == [2, 2, 3, 4]
    assert pickle.loads(pickle.dumps(Rules(teams=False))).to_position() == {"teams": False}


def test_a_plain_deck_may_be_without_teams():
    keys = Round.deal(1).to_position() | {"teams": "no"}
    assert not read_round(keys).rules.teams


@pytest.mark.parametrize(
    ("scores", "winner"),
    [((150, 9, 150), None), ((9, 9, 151), 3), ((160, 160, 155), None), ((160, 160, 9, 161), 4)],
)
def test_a_match_needs_one_highest_total(scores, winner):
    assert Match(Rules(players=len(scores), teams=False), scores=scores).winner == winner


def test_points_follow_the_players_as_the_seats_move():
    match = Match(Rules(players=3)).after((10, 5, 1)).after((13, 3, 0))
    assert match.scores == (10, 18, 4)
    assert match.score_for(1) == match.deal(1).score == (4, 10, 18)
    assert match.deal(1).play(match.deal(1).hand[0]).score == (10, 18, 4)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("--players 3 --score 10,20", "score must be 3 whole numbers"),
        ("--no-teams --points 1,2,3", "points must be 4 whole numbers"),
        ("--score 10,20,30", "set players to 3, or teams to false"),
        ("--no-teams --holds partner:J", "Nobody has a partner"),
        ("--players 3 --lacks across:J", "not one of the other seats: 2, 3"),
        ("--players 3 --teams", "cannot make two teams"),
        ("--players 3 --seat 4", "seat must be a whole number from 1 to 3"),
        ("--players 3 --score 9,151,9", "already over"),
        ("--players 3 --deal 2 --seat 1 --captured 15,0,0", "that is entry 2"),
    ],
)
def test_bad_input_names_its_cause(args, said):
    position = ["--pile", "5C"] if "captured" in args else ["--top", "5C"]
    ran = pisti("hint", "--hand", "7H JS 2C 9D", *position, *args.split())
    assert (ran.status, said in " ".join(ran.err.split())) == (2, True), ran.err


def test_history_must_be_of_the_same_game():
    past = solver.play_out(Round.deal(1)).to_position() | {"seat": 1, "teams": True}
    with pytest.raises(InputError, match="had four players in teams"):
        solver.hint(Round.deal(2, teams=False), history=[past])


@each_game
def test_solve_refuses_and_points_to_analyse(seating):
    round = solver.play_out(Round.deal(1, **seating), cards_left=5)
    decks = arrays.deal(1, seed=1, rules=round.rules)
    for call in (
        lambda: solver.solve(round),
        lambda: solver.solve_values([round]),
        lambda: solver.solve_view(round.view()),
        lambda: arrays.solve_values(decks, rules=round.rules),
        lambda: arrays.solve_moves(decks, rules=round.rules),
    ):
        with pytest.raises(InputError, match="Use analyse"):
            call()
    assert "Use analyse" in pisti("solve", round.to_line(), "--explore").err
    plain = json_lines([{"deck": round.to_position()["deck"]}])
    ran = pisti("solve", "--batch", "-", "--value-only", *flags(seating), stdin=plain)
    assert (ran.status, ran.out, "Use analyse" in ran.err) == (2, "", True)
    own_rules = json_lines([{"deck": round.to_position()["deck"], **seating}])
    assert pisti("solve", "--batch", "-", stdin=own_rules).lines[0]["code"] == "too_many_sides"


@each_game
def test_arrays_have_a_column_for_each_player(seating):
    rules = Rules(**seating)
    decks = arrays.deal(5, seed=2, rules=rules)
    played = arrays.play_out(decks, player="policy", rules=rules)
    rounds = [Round.from_deck(d, p, rules) for d, p in zip(decks, played, strict=True)]
    assert arrays.score(decks, played, rules=rules).points.tolist() == [[*r.points] for r in rounds]


@each_game
@pytest.mark.parametrize("language", ["en", "tr"])
def test_no_screen_speaks_of_teams(seating, language, tmp_path):
    over = solver.play_out(Round.deal(3, **seating), "greedy")
    score, file = [120, 100, 90, 80][: over.rules.sides], tmp_path / "match.json"
    ending, quick = over.rewind(41).with_score(score), ("--iterations", 50, "--threads", 1)
    explored = " ".join(map(str, over.played[41:]))
    typed = "\n".join(["help", "why", *"A23456789TJQK" * 13])
    runs = [
        (("hint", ending.to_line(), "--why", *quick), ""),
        (("analyse", ending.to_line(), "--explore"), explored),
        (("score", over.with_score(score).to_line()), ""),
        (("review", over.with_score(score).to_line(), *quick), ""),
        (("play", file, *flags(seating), "--seed", 1, "--target", 1, *quick), typed),
        (("score", file), ""),
        (("review", file, *quick), ""),
        (("table", *flags(seating), *quick), "2\nhelp\n5C\nKH\n7H JS 2C 9D\n8S\nplayers\nset\n"),
    ]
    for args, stdin in runs:
        ran = pisti(*args, "--lang", language, stdin=stdin)
        assert ran.status == 0, ran.err
        assert not re.findall(OF_TEAMS, ran.out), args


@each_game
def test_a_real_round_is_followed_saved_and_reviewed_without_open_columns(seating, tmp_path):
    game = finished_game(4, **seating)
    talk = Talk(table_dialogue({"seat": 2, **seating}))
    talk.say(*(" ".join(cards) for _key, cards in entries(game, 2)))
    mine_first = (*game.points()[1:], game.points()[0])
    assert talk.last(MatchScore).points == mine_first
    saved = talk.saved
    assert (saved["version"], saved["rules"]["teams"]) == (4, False)
    assert [(r["seat"], r["score"]) for r in saved["rounds"]][1] == (1, [*mine_first])
    assert json.loads(match_text(read_match(saved))) == saved

    (file := tmp_path / "match.json").write_text(json.dumps(saved))
    assert pisti("score", file, "--json").json["rounds"][0]["points"] == game.points()
    review = pisti("review", file, "--iterations", 30, "--json").json
    assert not {"open_loss", "open_best"} & review["plays"][0].keys()
    outcome = review["rounds"][0]["outcome"]
    assert outcome["skill"] + outcome["luck"] == pytest.approx(game.margin(0), abs=1e-3)


@each_game
def test_parts_and_outcomes_add_up_to_the_value(seating):
    for index in range(4):
        view = solver.play_out(Round.deal(6, index, **seating), cards_left=7).view()
        for move in solver.analyse(read_view(view.to_position())).to_json()["moves"]:
            mean = sum(outcome["value"] * outcome["chance"] for outcome in move["outcomes"])
            assert mean == pytest.approx(move["value"], abs=1e-3)
            assert sum(move["parts"].values()) == pytest.approx(move["value"])


@each_game
def test_the_arena_gives_a_each_chair_against_b_in_the_others(seating):
    rules, margins = Rules(**seating), []
    for index in range(5):
        for chair in range(1, rules.players + 1):
            round = Round.deal(9, index, rules=rules)
            while not round.is_over:
                name = "counter" if round.seat == chair else "greedy"
                round = solver.play_out(round, name, round.cards_left - 1)
            others = [*round.points]
            margins.append(others.pop(chair - 1) - sum(others) / len(others))
    result = solver.arena("counter", "greedy", pairs=5, rules=rules, seed=9)
    assert (result.rounds, result.margin) == (
        len(margins),
        pytest.approx(sum(margins) / len(margins)),
    )
    equals = solver.arena("counter", "counter", pairs=20, matches=True, rules=rules, seed=9)
    assert (equals.margin, equals.win_rate) == (0, pytest.approx(1 / rules.players))


@each_game
@pytest.mark.parametrize(("player", "pairs"), [("policy", 2000), ("textbook:300", 150)])
def test_the_stronger_players_gain(seating, player, pairs):
    opponent = "counter" if player == "policy" else "greedy"
    result = solver.arena(player, opponent, pairs=pairs, rules=Rules(**seating), seed=1)
    assert result.margin - result.ci95 > (0.7 if player == "policy" else 0)


def test_a_bot_is_told_every_players_figures():
    @solver.bot
    def spoiler(view):
        own, right, left = view.score
        lead = view.points[2] + view.captured[1] + right - left + own + view.rules.sides
        return view.hand[(lead + view.rules.teams) % len(view.hand)]

    options = {"pairs": 3, "matches": True, "rules": Rules(players=3, target=40), "seed": 1}
    compiled, plain = (solver.arena(b, "greedy", **options) for b in (spoiler, spoiler.uncompiled))
    assert (compiled.margin, compiled.rounds) == (plain.margin, plain.rounds)
    asked = []

    def spy(view):
        asked.append((view.points, view.captured, view.score))
        return view.hand[0]

    round = solver.play_out(Round.deal(1, players=3, score=(5, 6, 7)), cards_left=8).view()
    solver.bot(spy)(round)
    assert asked == [(round.points, round.captured, (6, 7, 5))]
