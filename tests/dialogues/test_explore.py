"""--explore, and the same commands at the table."""

import pytest

import solver
from pisti_fast import Card, Round, read_round, read_view
from solver._dialogues.events import Analysed, Hinted, Note, Solved
from tests.cli.running import pisti
from tests.dialogues.talking import Talk, table_dialogue

OPEN = {"hands": "7H 2C / 8S 7S / 9D TD / JC 4H", "pile": "4C 7D", "captured": "20,22"}
SEEN = {"hand": "7H 2C", "unseen": "8S 7S 9D TD JC 4H", "pile": "4C 7D", "captured": "20,22"}


def explore(position, *lines, command="analyse"):
    quick = {"time": 0.01, "threads": 1} if command == "analyse" else {}
    return Talk(solver.explore_dialogue(position, command, **quick), *lines)


def test_open_cards_are_played_for_any_seat_swapped_and_taken_back():
    round = read_round(OPEN)
    talk = explore(round, "2C 8", command="solve")
    assert (talk.last(Solved).position, talk.question.text) == (
        round.play("2C", "8S"),
        "Seat 3",
    )
    assert {*talk.say("swap TD JC").last(Solved).position.hand} == {Card("9D"), Card("JC")}
    assert "in no hand" in talk.say("swap 2C 4H").refusals
    assert "then held" in talk.say("JC 9D").refusals
    assert talk.say("back 3").last(Solved).position == round
    assert "began" in talk.say("back").refusals
    solution = solver.solve(round)
    talk.say(" ".join(map(str, solution.line)))
    assert talk.last(Note).text.endswith(f"is {solution.value:+}.")


def test_one_seat_plays_on_with_what_it_has_seen_and_supposed():
    talk = explore(read_view(SEEN), "holds left J 4", "2C 8S")
    assert "Seat 3 plays one of" in talk.last(Note).text
    assert "cannot have 8♠" in talk.say("8S").refusals
    view = talk.say("TD 4").last(Analysed).view
    assert view.to_position()["holds"] == {"4": ["J"]}
    assert (view.hand, solver.analyse(view).layouts) == ((Card("7H"),), 2)
    assert talk.say("why").last(Analysed).why
    assert "No layout fits" in talk.say("lacks left J").refusals
    assert "holds" not in talk.say("clear").last(Analysed).view.to_position()
    end = read_round(OPEN).play("2C", "8S", "TD", "4H", "7H", "7S", "9D", "JC").points
    assert talk.say("7H 7S 9D JC").last(Note).text.endswith(f"is {end[0] - end[1]:+}.")
    assert talk.say("back 4").last(Analysed).view.ply == 44


@pytest.mark.parametrize("players", [4, 2])
def test_a_whole_round_can_be_followed_with_a_new_hand_each_deal(players):
    end = solver.play_out(Round.deal(2, players=players, hidden_seen_by="nobody"), "counter")
    talk = explore(end.rewind(1).view())
    for ply, card in enumerate(end.played[1:], 2):
        talk.say(str(card))
        if talk.question.text == "Your new hand":
            assert "four cards" in talk.say("7H").refusals
            talk.say(" ".join(map(str, end.rewind(ply).hand)))
        assert not talk.refusals
        for due in talk.all(Analysed):
            assert due.view.unseen == end.rewind(ply).view().unseen
    assert talk.last(Note).text.endswith(f"is {end.points[1] - end.points[0]:+}.")


def test_it_can_be_driven_from_a_pipe():
    flags = [f"--{key}={value}" for key, value in SEEN.items()]
    ran = pisti(
        "analyse", *flags, "--explore", stdin="help\nlacks next 7\n2C 8S 9D 4H\nline\nquit\n"
    )
    assert (ran.status, ran.err, ran.out.count("Exact over")) == (0, "", 3)
    assert "pisti:hand=7H/" in ran.out
    assert "Solved all 60 layouts" in pisti("solve", *flags, "--explore", stdin="yok sağ 7\n").out
    assert pisti("solve", "-", "--explore", stdin="hands: 7H / 8S").status == 2


def dropped(talk):
    said = (note.text.partition("no longer holds, and is dropped: ")[2] for note in talk.all(Note))
    return [claims.rstrip(".") for claims in said if claims]


def table(*lines, **options):
    return Talk(table_dialogue({"seat": 1, **options}), "5C", "KH", "7H JS 2D 9D", *lines)


def supposed(talk):
    keys = talk.last(Hinted).view.to_position()
    return {
        key: keys[key] for key in ("holds", "lacks", "out", "others", "read_plays") if key in keys
    }


def test_the_table_carries_a_what_if_through_the_deal_and_no_further():
    talk = table("holds right K Q", "lacks partner A", "others counter")
    assert supposed(talk) == {
        "holds": {"2": ["K", "Q"]},
        "lacks": {"3": ["A"]},
        "others": "counter",
    }
    assert supposed(talk.say("7H QC AC 3C")) == {"holds": {"2": ["K"]}, "others": "counter"}
    talk.say("2D KC 4C 6C", "out TD", "9D 8C 3D 4D", "JS", "3H 4H 6H", "6D 8D TC", "QD QH 8H 8S")
    assert supposed(talk) == {"others": "counter"}


def test_the_table_refuses_what_cannot_be_and_drops_what_turns_out_wrong():
    talk = table("holds right 7H")
    assert "your own hand" in talk.refusals
    talk.say("holds right TD", "7H QC TD 3C")
    assert dropped(talk) == ["seat 2 holds 10♦"]
    assert supposed(talk) == {}


def test_why_analyse_and_unseen_at_the_table():
    talk = table("neden")
    assert talk.last(Hinted).view == talk.say("analiz").last(Analysed).view
    assert "your turn" in talk.say("7H", "why").refusals
    joined = Talk(table_dialogue({"hand": "7H 2C", "pile": "4C 7D", "captured": "20,22"}))
    view = joined.say("unseen " + SEEN["unseen"]).last(Hinted).view
    assert view.unseen == read_view(SEEN).unseen
    assert len(joined.say("2C 8S 9D 4H").last(Hinted).view.unseen) == 3


CONTRADICTED = [
    ("lacks next J", "2C JC 8S 9D", "seat 2 lacks J"),
    ("holds left TD", "2C TD 8S 9D", "seat 4 holds 10♦"),
    ("holds left J", "2C JC 8S 9D", "seat 4 holds J"),
    ("holds next 9 J", "2C TD 8S 4H", "seat 2 holds 9, seat 2 holds J"),
]


@pytest.mark.parametrize(("what_if", "plays", "claims"), CONTRADICTED)
@pytest.mark.parametrize("is_table", [False, True])
def test_a_what_if_that_a_play_contradicts_is_named_and_dropped(what_if, plays, claims, is_table):
    talk = Talk(table_dialogue(SEEN)) if is_table else explore(read_view(SEEN))
    due = Hinted if is_table else Analysed
    before = talk.say("holds partner 7", what_if).last(due).view
    assert (dropped(talk.say(plays)), talk.refusals) == ([claims], "")
    keys = (view := talk.last(due).view).to_position()
    assert (keys["holds"], "lacks" in keys) == ({"3": ["7"]}, False)
    assert talk.say("line").last(Note).text == view.to_line()
    assert not dropped(talk.say("show"))
    assert talk.say("undo 4").last(due).view == before


def test_a_what_if_is_dropped_once_even_by_the_deals_last_card():
    talk = table("holds right K", "7H 3C 4C 6C 2D 8C QC TC 9D 3D 4D 6D")
    assert not dropped(talk)
    assert dropped(talk.say("JS 8H")) == ["seat 2 holds K"]
    talk = table("holds left Q", "7H QC QD 6C", "", "2D QH QS 8C")
    assert (dropped(talk), supposed(talk)) == (["seat 4 holds Q"], {})
    assert not dropped(talk.say("9D", "3D", "4D", "6D"))


def test_a_rank_alone_contradicts_no_what_if_about_one_suit():
    talk = table("lacks right 8C", "holds left 8D", "holds partner QH", "7H 8 Q 3C")
    assert (dropped(talk), "QH" in str(supposed(talk))) == ([], False)


def test_a_missed_card_or_another_seat_drops_a_what_if_aloud():
    assert dropped(table("holds right K", "7H ?", "n")) == ["seat 2 holds K"]
    assert dropped(table("holds right K", "seat 2")) == ["seat 2 holds K"]
    talk = Talk(table_dialogue({"hand": "7H 2C", "pile": "4C 7D", "captured": "20,22"}))
    assert dropped(talk.say("unseen " + SEEN["unseen"], "2C KS")) == [
        "your list of the unseen cards"
    ]


def test_undo_keeps_what_was_supposed_before():
    talk = table("holds right K", "7H 3C 4C 6C", "lacks left A", "undo 4")
    assert supposed(talk) == {"holds": {"2": ["K"]}}
