"""A player for each seat, the log, and what a bot may ask of the engine."""

import json

import pytest

import solver
from pisti_fast import InputError, Match, Round, Rules, read_round
from pisti_fast._cards.numbers import RANK_LETTERS
from tests.cli.running import pisti


@pytest.mark.parametrize("rules", [Rules(target=30), Rules(players=3, target=20)], ids=str)
def test_the_log_is_the_matches_that_were_played_with_each_player_in_its_seat(rules):
    names, logged = ["policy", "greedy", "counter", "greedy"][: rules.players], []
    result = solver.arena(*names, pairs=2, matches=True, rules=rules, seed=1, log=logged.append)
    margins, seats = [], []
    for keys in logged:
        round, seat = read_round(keys), keys["seat"]
        for at, card in enumerate(round.played):
            name = names[(at + 1 - seat) % rules.players]
            assert solver.play_out(round.rewind(at), name, 47 - at).played[-1] == card
        if keys["id"].endswith("round 1"):
            match, seats = Match(rules), [*seats, seat]
        assert round.score == match.score_for(1)
        match, others = match.after(round), [*round.points]
        margins.append(others.pop((seat - 1) % rules.sides) - sum(others) / len(others))
    assert seats == [*range(1, rules.players + 1)] * 2
    assert (result.rounds, result.margin) == (
        len(logged),
        pytest.approx(sum(margins) / len(logged)),
    )


def test_a_weaker_partner_costs_points():
    alike, weak = (solver.arena("policy", "keen", c, "keen", seed=1) for c in ("policy", "casual"))
    assert (weak.a, weak.b) == ("policy + casual", "keen + keen")
    assert alike.margin - weak.margin > 2
    with pytest.raises(InputError, match="one for each of the 4 seats; not 3"):
        solver.arena("policy", "keen", "casual")


def test_review_reads_the_log_and_no_other_file_is_written_over(tmp_path):
    log, quick = tmp_path / "log.jsonl", ("--iterations", 20)
    for _ in range(2):
        assert pisti("arena", "casual", "keen", "--pairs", 1, "--log", log).status == 0
    assert pisti("review", log, "--summary", "--json", *quick).json["rounds"] == 2
    answers = pisti("review", "--batch", log, *quick).lines
    assert [{play["seat"] for play in each["plays"]} for each in answers] == [{1}, {2}]
    assert pisti("score", "--batch", log).status == 0
    log.write_text(held := json.dumps({"mine": 1}))
    assert "would be lost" in pisti("arena", "casual", "keen", "--log", log).err
    assert log.read_text() == held


def test_a_bot_that_follows_the_policy_is_the_policy_and_compiled_it_believes_the_same():
    def wary(view):
        best, most = view.hand[0], -1e9
        for card in view.hand:
            merit = view.policy(card) - 5 * view.belief(view.seat % 4 + 1, card.rank)
            if merit > most:
                best, most = card, merit
        return best

    follower = solver.bot(lambda view: max(view.hand, key=view.policy)).uncompiled
    assert solver.arena(follower, "policy", pairs=5, seed=1).margin == 0
    bots = solver.bot(wary), solver.bot(wary).uncompiled
    compiled, plain = (solver.arena(bot, "policy", pairs=3, seed=1).margin for bot in bots)
    assert compiled == plain != 0


def test_a_bots_beliefs_are_those_of_a_hint():
    round, told = solver.play_out(Round.deal(4), cards_left=25), {}

    def spy(view):
        told.update({s: [view.belief(s, rank) for rank in range(13)] for s in (1, 2, 3)})
        for wrong in (lambda: view.belief(4, 0), lambda: view.belief(1, 13)):
            with pytest.raises(ValueError, match="another seat"):
                wrong()
        with pytest.raises(ValueError, match="in hand"):
            view.policy(round.played[0])
        return view.hand[0]

    solver.bot(spy)(round)
    for seat, chances in solver.hint(round, iterations=100, seed=1).beliefs.items():
        assert told[seat] == pytest.approx([chances[rank] for rank in RANK_LETTERS], abs=0.06)
