"""What the dialogues give a front end that draws the table and offers keys."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from pisti_fast import InputError, Round, Rules, read_view
from solver._dialogues.boards import as_seen, board_of, boards_along
from solver._dialogues.events import Chair
from tests.cli.running import pisti
from tests.dialogues.talking import table_dialogue

rules = st.builds(
    Rules,
    players=st.sampled_from([4, 3, 2]),
    hidden_seen_by=st.sampled_from(["team", "player", "all", "nobody"]),
)


@settings(max_examples=20)
@given(rules, st.integers(0, 999), st.integers(1, 2))
def test_at_a_seats_turn_its_board_is_its_view(rules, seed, seat):
    round = solver.play_out(Round.deal(seed, rules=rules), "random", seed=seed)
    boards = list(boards_along(as_seen(round, seat), Chair(rules, seat, frozenset()), 0, ()))
    for ply, board in enumerate(boards[:-1]):
        assert board.held == tuple(map(len, round.rewind(ply).hands))
        if board.turn == seat:
            assert board._replace(plays=()) == board_of(round.rewind(ply).view())._replace(plays=())
    assert (boards[-1].turn, any(boards[-1].held)) == (None, False)


def test_a_question_says_which_cards_are_left_and_how_many_it_wants():
    table = table_dialogue({"seat": 4})
    replies = [table.send(line) for line in ("7", "2C")]
    bottom, hand = (reply["question"] for reply in replies)
    assert ("J" in bottom["left"], bottom["left"]["7"], bottom["wanted"]) == (False, 3, 1)
    assert ("2C" in hand["left"], hand["left"]["2"], hand["wanted"]) == (False, 3, 4)
    assert table.send("7 7 7 T")["question"]["key"] == "suit"
    assert "7" not in table.send("n")["question"]["left"]


def test_a_card_of_the_hand_is_fixed_though_its_rank_has_fallen_since():
    table = table_dialogue({"seat": 4})
    replies = [table.send(line) for line in ("5", "K", "7 8 9 3", "7", "düzelt el 7 4")]
    board = replies[-1]["events"][-1]
    assert (board["hand"], board["pile"][-1]) == (["4", "8", "9", "3"], "7")


def test_a_table_that_just_records_gives_a_hint_only_when_asked(tmp_path):
    flags = tmp_path / "m.json", "--seat", 1, "--no-hints", "--iterations", 16, "--json"
    ran = pisti("table", *flags, stdin="5\nK\n7 8 9 3\nhint\n")
    assert [reply["events"][-1]["type"] for reply in ran.lines[-2:]] == ["board", "hint"]
    assert "--no-hints" in ran.err


def test_a_view_is_set_as_a_drill():
    view = read_view("pisti:hand=7H9S/pile=7C/seat=1/deal=3")
    drill = solver.drill_dialogue(view)
    assert drill.start()["question"]["options"] == ["7H", "9S"]
    reply = drill.send("7H")
    assert (reply["events"][0]["right"], reply["question"]["kind"]) == (True, "end")
    with pytest.raises(InputError, match="not both"):
        solver.drill_dialogue(view, "friday.json")


@pytest.mark.parametrize("is_file", [False, True])
def test_a_store_removes_only_what_has_not_changed(is_file, tmp_path):
    store = solver.FileStore(tmp_path) if is_file else solver.MemoryStore()
    store.write("a.json", b"new", None)
    assert (store.remove("a.json", b"old"), store.names()) == (False, ["a.json"])
    assert (store.remove("a.json", b"new"), store.names(), [*tmp_path.iterdir()]) == (True, [], [])
