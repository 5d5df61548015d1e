import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast import Card, InputError, Rules, read_view
from pisti_fast._records.entries import Played, Points
from pisti_fast._records.joining import joined, remembered
from pisti_fast._records.saved import RealRound, TableMatch
from pisti_fast._records.table_state import Need
from tests.records.games import Answers, after, begun, entries, entry, finished_game, recorded
from tests.reference import Game
from tests.strategies import games

seats = st.integers(0, 3)
quick = settings(max_examples=40)


def ours_first(figures, seat):
    return tuple(figures[(seat - 1 + on) % len(figures)] for on in range(len(figures)))


def rank_alone(card):
    return card if card in ("2C", "TD") else card[0]


def shown(cards):
    return " ".join("?" if card is None else str(card) for card in cards)


@quick
@given(games(48, 48), seats, st.booleans())
def test_a_round_scores_as_in_the_reference(game, seat, ranks_alone):
    seat = seat % game.rules["players"] + 1
    round = recorded(game, seat, rank_alone if ranks_alone else str)
    assert round.points == ours_first(game.points(), seat)
    assert list(round.open_round.tally().cards) == game.cards()
    labels = [round.open_round.label(card) for card in round.open_round.played]
    assert ("7" in labels) == ranks_alone or not any(card[0] == "7" for card in game.played)


@quick
@given(games(1, 47))
def test_the_view_is_what_the_seat_knows(game):
    round = recorded(game, game.seat + 1)
    if round.table.need is Need.HAND:
        round = round.plus(entry("hand", game.hand))
    score = [3, 8, 5, 1][: game.sides]
    view, expected = round.table.view(score), read_view(game.record())
    assert view.to_position() == expected.to_position() | {"score": score}
    assert (view.unseen, view.points) == (expected.unseen, expected.points)


@pytest.mark.parametrize("seen_by", ["team", "player", "all", "nobody"])
@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_each_entry_is_asked_for_at_its_moment(seat, seen_by):
    game = finished_game(seat, hidden_seen_by=seen_by)
    whole = recorded(game, seat)
    for at, (key, _cards) in enumerate(entries(game, seat)):
        so_far = RealRound(whole.rules, seat, (0, 0), whole.entries[:at])
        assert so_far.table.need.name == {"played": "PLAY"}.get(key, key.upper())
        assert so_far.points is None


@pytest.mark.parametrize(
    ("played", "problem"),
    [
        ("5C", "5C is one of the centre cards"),
        ("7H", "7H is in your hand"),
        ("KH", "KH is the bottom card"),
        ("3C 4C 3C", "3C was already played, as card #1"),
        ("3C 4C 6C 8C", "Card #4 is yours to play, and 8C is not in your hand: 7H JS 2D 9D"),
        ("3C 4C 6C ?", "name the card that you played"),
        ("7 7 7 9D 7", "five cards of rank 7"),
    ],
)
def test_a_card_that_cannot_be_is_explained(played, problem):
    with pytest.raises(InputError, match=problem):
        after(begun(), played)


def test_a_rank_alone_gives_way_to_a_card_named_later():
    round = after(begun(), "8 3C 8C")
    assert shown(round.table.pile) == "? ? ? 5C 8D 3C 8C"
    assert round.table.rank_only == {Card("8D")}


def test_own_cards_are_found_by_rank_or_in_full():
    round = after(begun("7H 7S 9 K", players=2, seat=1), "7 3C 7H 4C 9C")
    assert shown(round.table.pile[4:]) == "7S 3C 7H 4C 9C"
    assert [card.rank for card in round.table.hand] == [12]


@pytest.mark.parametrize(("answer", "points"), [(True, 3), (False, 0)])
def test_a_bare_ten_is_asked_about(answer, points):
    user = Answers(answer)
    assert after(begun(), "10", user).table.pile[-1].points == points
    assert user.questions == ["Is that 10 the one that scores, TD?"]


def test_a_bare_two_is_not_asked_about_when_the_record_tells():
    assert after(begun("2C 7H 8H 9H"), "2").table.pile[-1] != Card("2C")
    assert after(begun("2D 2H 2S 9H"), "2").table.pile[-1] == Card("2C")
    assert after(begun("2C 7H 8H 9H", seat=1), "2").table.pile[-1] == Card("2C")


def test_a_missed_card_that_captured_takes_the_pile():
    user = Answers(True)
    round = after(begun(), "AC ? 3C", user)
    assert user.questions == ["Did the missed card capture the pile?"]
    view = round.table.view((0, 0))
    assert (shown(view.pile), view.captured, view.points) == ("3C", (6, 0), (1, 0))
    assert Card("AC") not in view.unseen


@pytest.mark.parametrize(("pisti", "points"), [(True, 10), (False, 1)])
def test_a_missed_capture_of_a_lone_card_may_be_a_pisti(pisti, points):
    round = after(begun(), "5D 8C ?", Answers(True, pisti))
    assert round.table.points == (points, 0)


@pytest.mark.parametrize(("matched", "pile"), [(True, ""), (False, "? ? ? 5C ? 8C")])
def test_the_card_after_a_missed_one_may_have_matched_it(matched, pile):
    user = Answers(False, matched)
    assert shown(after(begun(), "? 8C", user).table.pile) == pile
    assert user.questions[1] == "Did that 8 capture the missed card?"


def test_a_score_with_missed_cards_is_right_or_is_asked_for():
    scored = asked = 0
    for seed in range(100):
        game = finished_game(seed)
        round = recorded(game, 1)
        plays = round.table.plays
        at = round.entries.index(entry("played", [game.played[21]]))
        missed = Played(None, took=bool(plays[21].captured))
        if plays[22].captured and plays[22].card.rank != 10:
            continue  # the dialogue learns the missed card's rank from the next one
        listed = (*round.entries[:at], missed, *round.entries[at + 1 :])
        round = RealRound(round.rules, 1, (0, 0), listed)
        if round.points is None:
            asked += 1
            assert round.table.need is Need.POINTS
            assert round.plus(Points((9, 7))).points == (9, 7)
        else:
            scored += 1
            assert round.points == tuple(game.points())
    assert scored > 10
    assert asked > 2


@quick
@given(games(48, 48), st.integers(0, 47), st.booleans())
def test_a_round_joined_at_any_play_is_followed_to_its_end(game, ply, from_record):
    early = Game(game.deck, **game.house_rules)
    for card in game.played[:ply]:
        early.play(card)
    position = early.record() if from_record else early.memory()
    seat = early.seat + 1
    round = joined(read_view(position), position)
    assert round.table.view((0, 0)).unseen == read_view(position).unseen
    for card in game.played[ply:]:
        if round.table.need is Need.HIDDEN:
            round = round.plus(entry("hidden", early.hidden))
        if round.table.need is Need.HAND:
            round = round.plus(entry("hand", early.hands[seat - 1]))
        round = after(round, card)
        early.play(card)
    taken = round.table.captured
    assert sum(taken) + len(round.table.pile) == 52
    others = {*range(game.sides)} - {game.capturers[-1] % game.sides}
    assert all(taken[side] == game.cards()[side] for side in others)
    assert round.points == (ours_first(game.points(), seat) if from_record else None)


def test_setting_right_remembers_what_has_left_the_table():
    round = after(begun(), "5D 8 3C")
    on_view = entry("hand", "JS 2D 9 3C").cards
    assert sorted(map(str, remembered(round, on_view))) == ["5C", "5D", "7H", "8"]


def test_the_deal_passes_and_a_level_match_goes_on():
    first = RealRound(begun().rules, 1, (140, 145), (Points((15, 10)),))
    match = TableMatch((first,)).advanced()
    assert (match.current.seat, match.current.score) == (4, (155, 155))
    match = match.with_current(match.current.plus(Points((3, 13)))).advanced()
    assert (len(match.rounds), match.standing.winner) == (2, 2)


def truthful(game, ply, took, pisti):
    """Answers as one would who missed some cards but saw what they did."""

    def answer(question):
        if "missed" in question and "scores" in question:
            return game.played[ply - 1] in ("2C", "TD")
        if "scores" in question:
            return game.played[ply] in ("2C", "TD")
        return pisti if "pişti" in question else took

    return answer


@quick
@given(games(48, 48), seats, st.sets(st.integers(0, 47), min_size=1, max_size=4), st.booleans())
def test_true_answers_about_missed_cards_keep_the_record_true(game, seat, missed, ranks_alone):
    players = game.rules["players"]
    seat = seat % players + 1
    truth = recorded(game, seat).table.plays
    round = RealRound(Rules(**game.house_rules), seat, (0,) * game.sides)
    for key, cards in entries(game, seat):
        if key != "played":
            round = round.plus(entry(key, cards))
            continue
        ply = round.table.ply
        typed = cards[0][0] if ranks_alone else cards[0]
        if ply in missed and ply % players + 1 != seat:
            typed = "?"
        user = truthful(game, ply, bool(truth[ply].captured), bool(truth[ply].pisti))
        round = after(round, typed, user)
        assert len(round.table.plays[-1].captured) == len(truth[ply].captured)
        if round.table.need is Need.PLAY and round.table.turn == seat:
            assert round.table.view(round.score).hand
    assert round.points in (None, ours_first(game.points(), seat))
