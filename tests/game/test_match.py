import pickle

import pytest

from pisti_fast import InputError, Match, Rules


def played_out(round_):
    while not round_.is_over:
        round_ = round_.play(round_.hand[0])
    return round_


@pytest.mark.parametrize("players", [4, 2])
def test_the_old_first_seat_deals_next(players):
    match = Match(Rules(players=players))
    for _ in range(5):
        assert match.player_at(players) == match.dealer
        assert [match.seat_of(match.player_at(seat)) for seat in (1, 2)] == [1, 2]
        first, match = match.player_at(1), match.after((0, 0))
        assert match.dealer == first


def test_points_follow_the_players_as_the_seats_move():
    match = Match().after((10, 6)).after((13, 3))
    assert match.scores == (13, 19)
    assert (match.score_for(1), match.score_for(2)) == ((13, 19), (19, 13))
    assert match.after((0, 0)).deal(seed=1).score == (19, 13)


@pytest.mark.parametrize(
    ("scores", "winner"),
    [((150, 150), None), ((151, 150), 1), ((155, 160), 2), ((160, 160), None), ((0, 151), 2)],
)
def test_the_higher_total_wins_once_the_target_is_reached(scores, winner):
    assert Match(scores=scores).winner == winner


def test_a_whole_match():
    match, totals, index = Match.start(Rules(target=51), seed=3), [0, 0], 0
    while not match.is_over:
        round_ = played_out(match.deal(seed=3, index=index))
        for seat in (1, 2):
            totals[(match.player_at(seat) - 1) % 2] += round_.points[seat - 1]
        match, index = match.after(round_), index + 1
    assert list(match.scores) == totals
    assert totals[match.winner - 1] == max(totals) >= 51
    assert pickle.loads(pickle.dumps(match)) == match
    with pytest.raises(InputError, match="already over"):
        match.after((1, 2))


def test_the_first_dealer_is_drawn():
    assert {Match.start(seed=seed).dealer for seed in range(40)} == {1, 2, 3, 4}


def test_an_unfinished_round_does_not_count():
    with pytest.raises(InputError, match="not over"):
        Match().after(Match().deal(seed=1))
