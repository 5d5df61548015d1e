"""Matches against the engine."""

import json
import random
import re

import pytest

import solver
from pisti_fast import read_round
from solver._app.app import App
from tests.app.client import QUICK, Tab, parsed
from tests.dialogues.test_python import FullDisk
from tests.dialogues.test_unseen import cards_in, seen_by
from tests.reference import Game

EASY = {"opponents": "counter", "partner": "greedy"}


def begun(**how):
    return Tab(**EASY | how).tap("#play")


def saved(tab):
    return json.loads(tab.store.read(tab.store.names()[-1]))


def game_of(tab, **rules):
    game = Game((round := saved(tab)["rounds"][-1])["deck"], **rules)
    for card in round["played"]:
        game.play(card)
    return game, round["seat"]


def play(tab):
    return tab.tap(".hand", "button")


@pytest.mark.parametrize(("game", "sides"), [("4", 2), ("2", 2), ("3", 3), ("4-alone", 4)])
def test_a_match_is_played_at_every_kind_of_table(game, sides):
    tab = begun(game=game, target="1", jack_pisti="10")
    assert len(tab.page.all(".scores", "li")) == sides
    while not tab.page.all(".result"):
        play(tab) if tab.page.all(".hand") else tab.tap("#go-on")
    rules = saved(tab)["rules"]
    assert (rules["players"], rules["jack_pisti"], rules["target"]) == (int(game[0]), 10, 1)
    del rules["target"]
    reference, seat = game_of(tab, **rules)
    points, first = reference.points(), (seat - 1) % sides
    assert tab.text(".total", "td").split() == [*map(str, points[first:] + points[:first])]
    assert len(tab.tap("#undo").cards(".hand")) == 1


def test_each_play_has_a_frame_that_says_who_made_it_and_what_it_took():
    tab = begun()
    while tab.page.all(".hand"):
        play(tab)
    felts = [parsed(frame).all("#felt")[0] for reply in tab.replies for frame in reply["frames"]]
    round = saved(tab)["rounds"][0]
    plays = read_round({"deck": round["deck"], "played": round["played"]}).plays()
    felts = [felt for felt in felts if felt["data-step"] != "0"]
    assert [felt["data-card"] for felt in felts] == round["played"]
    for felt, made in zip(felts, plays, strict=True):
        place = ("you", "right", "top", "left")[(made.seat - round["seat"]) % 4]
        assert (felt["data-from"], felt["data-to"]) == (place, place if made.captured else "")
        assert bool(felt.all(".pisti")) == bool(made.pisti)


def test_a_hint_is_the_dialogues_own_and_stays_until_the_play():
    tab = begun()
    [name] = tab.store.names()
    (copy := solver.MemoryStore()).files = dict(tab.store.files)  # a hint is noted in the match
    hint = solver.play_dialogue(store=copy, name=name, **QUICK).send("hint")["events"][1]
    tab.tap("#hint").reload()
    assert tab.cards(".hand", ".best") == [hint["best"]]
    value = float(tab.text(".moves", ".best", "td").split()[0])
    assert value == pytest.approx(hint["moves"][0]["value"], abs=0.051)
    assert not play(tab).page.all("#advice")


def test_the_tutor_warns_before_a_pisti_is_passed_up():
    tab = Tab(tutor="true", **EASY)
    tab.post({"position": "pisti:hand=7H9S/pile=7C/seat=1/deal=3"}, "/new/play")
    assert "Play it anyway?" in tab.tap(".hand", "value=9S").text("#tutor")
    assert tab.tap("value=n").cards(".hand") == ["7H", "9S"]
    assert tab.tap(".hand", "value=9S").tap("value=y").cards(".hand") == ["7H"]


def test_a_tap_on_an_outdated_page_plays_nothing():
    first = begun()
    second = Tab(first.app, first.store, **EASY).go(first.address)
    held = saved(play(first))
    assert "out of date" in second.tap(".hand", f"value={first.cards('.hand')[0]}").text("#notice")
    assert (saved(first), second.cards(".hand")) == (held, first.cards(".hand"))


def test_a_repeated_tap_starts_one_match():
    tab = Tab(**EASY)
    ask = {"address": "/new/play", "fields": {"start": ""}, "once": "1", "preferences": EASY}
    assert tab.app.respond(ask)["address"] == tab.app.respond(ask)["address"]
    assert len(tab.store.names()) == 1


def test_a_page_outlives_a_restart_and_the_terminal_can_take_turns():
    tab = begun()
    tab.app = App(tab.store, QUICK)
    assert len(play(tab).cards(".hand")) == 3
    terminal = solver.play_dialogue(store=tab.store, resume=True)
    hand = terminal.send(terminal.start()["question"]["options"][0])["question"]["options"]
    assert "out of date" in play(tab).text("#notice")
    assert tab.cards(".hand") == hand
    assert len(tab.store.names()) == len(play(tab).cards(".hand")) == 1


def test_a_play_that_cannot_be_saved_is_kept_and_said():
    tab = begun(store=(store := FullDisk()))
    store.is_full = True
    play(play(tab))
    tab.preferences["language"] = "tr"
    assert (len(tab.reload().cards(".hand")), "disk" in tab.text("#warning")) == (2, True)
    store.is_full = False
    assert not play(tab).page.all("#warning")
    assert game_of(tab)[0].hands[game_of(tab)[1] - 1] == tab.cards(".hand")


def test_a_long_search_shows_progress_and_stops():
    tab = begun(search=QUICK | {"iterations": 10**10})
    tab.waits = False
    assert 0 <= tab.tap("#hint").reload().reply["progress"] < 1
    tab.waits = True
    assert "best so far" in tab.tap("name=stop").text("#advice")


def test_a_bad_house_rule_is_refused_beside_its_field():
    tab = begun(target="5000")
    assert "from 1 to 1000" in tab.text("#house-rules", "#notice")
    assert not tab.store.names()


def named_in(replies):
    """In sentences, lines and attributes; and as the symbols that a small card is drawn with."""
    html = "".join(html for reply in replies for html in (*reply["frames"], reply["html"]))
    html = re.sub(r'(10|\w)<svg[^>]*><use href="#([CDHS])"', r" \1\2 ", html)
    html = re.sub(
        r'<button id="key.*?</button>|<table class="tally">.*?</table>', "", html, flags=re.S
    )
    return cards_in(re.sub(r"%\w\w", " ", html))


@pytest.mark.parametrize(("seed", "hidden_seen_by"), [*enumerate(["nobody", "player", "team"])])
def test_no_page_has_a_card_that_the_seat_has_not_seen(seed, hidden_seen_by):
    chance = random.Random(seed)
    rules = {"hidden_seen_by": hidden_seen_by, "show_bottom": bool(seed % 2)}
    tab = begun(search=QUICK | {"seed": seed}, **{k: str(v).lower() for k, v in rules.items()})
    here, name = tab.address, tab.address.rpartition("/")[2]
    while True:
        if tab.page.all("#hint") and chance.random() < 0.3:
            tab.tap("#hint").go(f"{here}/menu").go(f"/matches/{name}").go(here)
        game, seat = game_of(tab, **rules)
        assert {*tab.cards(".hand")} <= named_in(tab.replies[1:]) <= seen_by(game, seat)
        if game.is_over:
            break
        del tab.replies[1:]
        tab.press(chance.choice(tab.page.all(".hand", "button")))
    for place in ("", "/1-1", "/1-end", *(f"/1-{n}" for n in chance.sample(range(2, 49), 5))):
        tab.go(f"/review/{name}{place}?all=1")
    assert named_in(tab.replies[1:]) <= seen_by(game, seat)
