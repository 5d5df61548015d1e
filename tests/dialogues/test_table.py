import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast import Card, CardError, parse_cards, read_view
from pisti_fast._records.format import read_match
from solver._dialogues.events import Board, Corrected, Hinted, MatchScore, Note, Reviewed, Tallied
from solver._dialogues.words import _COMMANDS
from tests.dialogues.talking import Talk, table_dialogue
from tests.records.games import entries, finished_game
from tests.reference import Game

OPENING = ("5C", "KH", "7H JS 2D 9D")


def table(*lines, seat=4, **options):
    return Talk(table_dialogue({"seat": seat, **options}), *lines)


def resumed(talk, *lines):
    return Talk(table_dialogue({}, read_match(talk.saved)), *lines)


def entered(talk):
    return talk.saved["rounds"][-1]["entries"]


def played(talk):
    return [entry["played"] for entry in entered(talk) if "played" in entry]


def typed(game, seat):
    return [" ".join(cards) for _key, cards in entries(game, seat)]


@pytest.mark.parametrize("players", [2, 4])
def test_a_match_is_followed_to_its_end_with_a_hint_at_each_turn_and_nothing_printed(
    players, capfd
):
    game = finished_game(3, players=players)
    talk, replayed = (
        table(*typed(game, 1), seat=1, players=players, target=1),
        Game(game.deck, players=players),
    )
    views = []
    for card in game.played:
        views += [read_view(replayed.record())] if replayed.seat == 0 else []
        replayed.play(card)
    assert [(due.view.hand, due.view.unseen) for due in talk.all(Hinted)] == [
        (view.hand, view.unseen) for view in views
    ]
    assert (
        list(talk.last(Tallied).tally.points) == list(talk.last(MatchScore).points) == game.points()
    )
    assert talk.question.text == "Match over"
    assert capfd.readouterr() == ("", "")


def test_a_question_changes_nothing_until_it_is_answered():
    talk = table(*OPENING, "3C 10")
    assert "the one that scores, 10♦? (y/n)" in talk.question.text
    assert "Answer y or n" in talk.say("what").refusals
    assert played(talk) == []
    assert not talk.say("y").refusals
    assert played(talk) == ["3C", "TD"]
    assert talk.say("2", "quit").question is None
    assert played(talk) == ["3C", "TD"]


def test_turkish_is_read_as_it_is_spoken():
    lines = "SİNEK BEŞLİSİ", "kupa papazı", "kupa 7'li, maça valesi, güzel ikili, dokuz"
    talk = table(*lines, "onlu", "evet", "kız", "GERİ AL", "DÜZELT karo 10, kupa 10")
    assert entered(talk) == [
        {"start": ["5C"]},
        {"bottom": "KH"},
        {"hand": ["7H", "JS", "2C", "9"]},
        {"played": "TH"},
    ]


def test_no_command_reads_as_a_card():
    for word in _COMMANDS:
        with pytest.raises(CardError):
            parse_cards(word)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("3C 4C 7z", '"7z" is not a card'),
        ("3C 7 karo 10", "can be read in two ways"),
        ("3C 5C", "5♣ is one of the centre cards"),
        ("3C 4C 6C 8C", "8♣ is not in your hand: 7♥ J♠ 2♦ 9♦"),
        ("3C 10\nwhat\nundo", "Answer y or n"),
        ("undp", "Did you mean the command undo?"),
        ("fix 7H", "Name the wrong card and then the right one"),
        ("fix 3C 4C", "3♣ has not been entered"),
        ("hint", "when it is your turn"),
        ("score 200,3", "already over"),
        ("\x1b[31m[red]", "\\x1b"),
    ],
)
def test_a_wrong_line_is_explained_and_changes_nothing(line, problem):
    talk = table(*OPENING)
    before = talk.saved, talk.question
    assert problem in talk.say(*line.split("\n")).refusals
    assert (talk.saved, talk.question) == before


def test_hidden_cards_are_asked_for_after_the_line_that_won_them():
    talk = table(*OPENING, "3C 3D 8C", "9D", "AC AD ?")
    assert "Name all 3 face-down cards" in talk.refusals
    assert (talk.last(Board).points, talk.last(Board).captured) == ((2, 0), (6, 0))


def test_undo_takes_back_a_correction_and_then_cards():
    talk = table(*OPENING, "3C 4C 6C", "fix #2 QC", "fix QC to QD", "undo 2")
    assert played(talk) == ["3C", "4C", "6C"]
    assert played(resumed(talk, "undo 2")) == ["3C"]


def test_a_round_is_joined_in_the_middle_and_scored():
    game = finished_game(8)
    early = Game(game.deck)
    for card in game.played[:37]:
        early.play(card)
    hand, pile = " ".join(early.hands[2]), " ".join(early.pile) or "-"
    size = ["1"] if len(early.pile) == 1 else []
    counts = ["{},{}".format(*pair) for pair in (early.cards(), early.points())]
    talk = table("join", "3", "2", hand, pile, *size, "", *counts, "", *game.played[37:], seat=3)
    assert talk.question.text == "The round's points, us,them [{},{}]".format(*game.points())
    assert list(talk.say("").last(MatchScore).match.scores) == game.points()


def test_the_record_is_set_right_and_keeps_what_was_seen():
    talk = table(*OPENING, "3C 4C", "set", "", "4", "JS 2D 9D", "QC", "2", "", "", "")
    assert entered(talk)[-1]["snapshot"] == {
        "deal": 1,
        "turn": 4,
        "hand": ["JS", "2D", "9D"],
        "pile": ["?", "QC"],
        "seen": ["7H", "4C", "3C", "5C"],
        "captured": None,
        "points": [0, 0],
    }
    assert talk.last(Hinted).view.pile == (None, Card("QC"))


def test_answers_that_do_not_fit_are_asked_again_with_nothing_lost():
    talk = table("join", "2", "", "7H 8H", "4C 4D", "", "", "", "", "", "", "4C 5D", "", "", "")
    assert talk.refusals.count("4♦ would have captured") == 1
    assert entered(talk)[0]["snapshot"]["hand"] == ["7H", "8H"]


def scores(talk):
    return talk.dialogue.match.standing.scores


def test_points_round_after_round_keep_the_score():
    talk = table("points 12,4", "points 3,23", "points 16,0", seat=1)
    assert (talk.last(MatchScore).match.scores, talk.last(MatchScore).number) == ((31, 27), 3)
    assert scores(resumed(talk, "puan 1 1")) == (32, 28)
    assert scores(table(*OPENING, "points 12,4", "points 22,4")) == (34, 8)


def test_points_are_corrected_by_the_number_of_their_round():
    talk = table("points 12,4", "points 3,23", "points round 1 22,4")
    assert (scores(talk), talk.all(Note)[-2].text) == ((25, 27), "Round 1 had us 12, them 4.")
    assert talk.last(Note).text.startswith("Round 3.")
    assert scores(talk.say("puan 2. tur 3,13")) == (25, 17)
    assert "from 1 to 3" in talk.say("points round 4 1,1").refusals
    assert "already over" in talk.say("points round 1 160,4").refusals
    assert scores(talk.say("undo 2")) == (15, 27)
    assert talk.say("undo", "points round 1 160,4").question.text == "Match over"


def test_points_after_a_rounds_last_card_ask_which_round_is_meant():
    game = finished_game(3)
    talk = table(*typed(game, 1), "points 9,7", seat=1)
    assert "Round 1 has us {}, them {}.".format(*game.points()) in talk.question.text
    assert scores(talk.say("y")) == (9, 7)
    assert scores(talk.say("points 1,2", "n", "points 1,1")) == (11, 10)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("score 80,65", "before round 1 was us 0, them 0, and is now us 80, them 65"),
        ("seat 2", "in round 1 was 4, and is now 2"),
    ],
)
def test_a_new_score_or_seat_says_what_it_replaced(line, said):
    assert said in table(*OPENING).say(line).all(Note)[0].text


def test_a_new_bottom_or_hidden_card_says_what_it_replaced_and_a_bare_command_wipes_none():
    talk = table(*OPENING, "3C 3D", "AC AD ?")
    before = talk.saved
    assert (talk.say("bottom", "hidden").refusals.count("must follow"), talk.saved) == (2, before)
    assert not talk.say("hidden AC AD 6H").all(Corrected)
    assert talk.say("hidden ? ? 6H").last(Corrected).wrong == parse_cards("AC AD 6H")
    assert talk.say("bottom QH").last(Corrected) == (parse_cards("KH"), parse_cards("QH"))
    assert "has not been entered" in talk.say("fix KH KD").refusals


def test_fix_says_which_of_several_alike_it_took():
    assert "was #3, the latest" in table(*OPENING, "8 3 8").say("fix 8 6").all(Note)[0].text


def test_mending_the_round_before_keeps_a_score_seat_and_newcomer_given_since():
    talk = table(*OPENING, "3C", "points 12,4", "score 50,40", "seat 1", "forget left")
    given = talk.saved["rounds"][1]
    assert talk.say("fix 3C 4C", "points round 1 13,4").saved["rounds"][1] == given
    assert not talk.refusals
    assert scores(resumed(talk, "undo")) == (13, 4)


@pytest.mark.parametrize("reopen", [lambda talk: talk, resumed])
def test_the_end_of_a_match_can_be_undone_or_corrected(reopen):
    talk = reopen(table("points 112,4", seat=1, score="80,65"))
    assert (talk.question.text, len(talk.all(MatchScore))) == ("Match over", 1)
    assert "already over" in talk.say("points 12,4", "n").refusals
    assert scores(talk.say("points 12,4", "y")) == (92, 69)
    assert scores(talk.say("undo", "fix points 11,4")) == (91, 69)
    assert scores(talk.say("undo 2")) == (80, 65)

    game = finished_game(3)
    talk = reopen(table(*typed(game, 1), seat=1, target=1))
    assert talk.say("review").all(Reviewed)
    assert talk.say("fix #48 -").question.text == "Left"


words = ["undo", "undo 9", "set", "list", "show", "hint", "y", "n", "", "?", "-", "1", "2", "4"]
words += ["10", "7", "J", "K", "2C", "TD", "3C 3D", "? ?", "9D", "fix ? 7", "fix 7 ?", "fix #1 -"]
words += ["fix 2 10", "fix K 2C", "seat 1", "points 9,7", "hidden A A A", "bottom 2", "A 2 3 4"]
words += [
    "points 99,0",
    "points round 1 99,3",
    "score 9,9",
    "5339",
    "lacks right 7",
    "holds left J",
]


@settings(max_examples=40)
@given(st.integers(0, 54), st.lists(st.sampled_from(words), min_size=10, max_size=30))
def test_whatever_is_typed_the_match_can_be_saved_and_read(sound, lines):
    talk = table(*typed(finished_game(2), 4)[:sound], *lines)
    assert read_match(talk.saved) == talk.dialogue.match


def test_a_card_out_of_turn_suggests_a_missed_one():
    talk = table(*OPENING, "3C", "7H")
    assert 'Partner to play. Type "? ?" and then your card' in talk.refusals
    assert played(talk.say("? ? 7H", "n", "n", "n")) == ["3C", "?", "?", "7H"]
    assert "enter your own first" in table(*OPENING, "3C 4C 6C 8C").refusals
    assert "missed" not in table(*OPENING, "3C 3C").refusals


def test_a_known_bottom_card_may_be_a_jack_where_none_is_shown():
    assert "--no-show-bottom" in table("5C", "JH").refusals
    talk = resumed(table("5C", "7H JS 2D 9D", "bottom JH", seat=1, show_bottom=False))
    view = talk.last(Hinted).view
    assert view.bottom == read_view(view.to_position()).bottom == Card("JH")
    keys = {"hand": "7H JS 2D 9D", "start": "5C", "bottom": "JH", "bottom_known": True}
    assert table(seat=1, show_bottom=False, **keys).last(Hinted).view.bottom == Card("JH")


def test_a_record_that_no_world_fits_is_kept_but_gets_no_hint():
    talk = table("5C", "KH", "JC JD JH JS", "5D 8C ?", "n")
    assert talk.all(Hinted)
    keys = talk.saved
    keys["rounds"][0]["entries"][2:] = [
        {"hand": ["JC", "JD", "JH", "JS"]},
        {"played": "5D"},
        {"played": "8C"},
        {"played": "?", "took": True},
        {"hidden": ["8D", "8H", "8S"]},
    ]
    talk = Talk(table_dialogue({}, read_match(keys)))
    assert not talk.all(Hinted)
    assert "Play 3 was missed and captured" in talk.refusals
    assert talk.say("hidden 8D 8H ?").all(Hinted)


def test_shorthand_is_read_at_every_prompt():
    talk = table("m7", "p", "5339", "1 qq", "düzelt 1 v", "var sağ v", "out 44")
    assert entered(talk)[:3] == [{"start": ["7S"]}, {"bottom": "K"}, {"hand": list("5339")}]
    assert (played(talk), talk.refusals) == (["J", "Q", "Q"], "")
    talk = table("join", "1", "4", "qqq", "45", "", "", "")
    assert entered(talk)[0]["snapshot"]["hand"] == list("QQQ")


def test_a_position_that_leaves_the_seat_or_deal_open_is_asked_about():
    keys = {"hand": "7H JS", "pile": "4C 5D"}
    talk = Talk(table_dialogue(keys))
    assert (talk.question.text, talk.all(Hinted)) == ("Your seat", [])
    assert talk.say("3").question.text.startswith("Which deal")
    view = talk.say("2").last(Hinted).view
    assert (view.seat, view.deal_number) == (3, 2)
    assert Talk(table_dialogue(keys, read_match(talk.saved))).last(Hinted).view == view
    assert table("2", seat=3, **keys).saved == talk.saved


def test_line_is_that_of_the_view_that_was_searched():
    talk = table(*OPENING, "3C 4C", "points 5,5", "6C", "KH", "7H JS 2D 9D", "3C ?", "n", "out TD")
    view = talk.last(Hinted).view
    assert (len(view._history), talk.say("line").last(Note).text) == (1, view.to_line())
