"""No reply of `play` gives away a card that the user's seat has not seen."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from tests.reference import Game

QUICK = {"iterations": 16, "threads": 1, "seed": 1}
# As JSON writes one, as people see one, and within a position's line.
CARD = re.compile(r"(?<![a-z])(10|[A2-9TJQK])([CDHS♣♦♥♠])(?![a-z])")
SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))

house_rules = st.fixed_dictionaries(
    {
        "players": st.sampled_from([4, 2, 3]),
        "hidden_seen_by": st.sampled_from(["nobody", "player", "team", "all"]),
        "show_bottom": st.booleans(),
    }
)


def cards_in(reply):
    found = CARD.findall(json.dumps(reply, ensure_ascii=False))
    return {rank.replace("10", "T") + SUITS.get(suit, suit) for rank, suit in found}


def replayed(store, rules):
    saved = json.loads(store.files["match"])
    game = Game(saved["rounds"][-1]["deck"], **rules)
    for card in saved["rounds"][-1]["played"]:
        game.play(card)
    return saved, game


def seen_by(game, seat):
    hidden = game.hidden if game.has_seen_hidden(seat - 1) else []
    bottom = game.deck[-1:] if game.rules["show_bottom"] else []
    return {*game.start, *game.played, *game.hands[seat - 1], *hidden, *bottom}


def begun(rules, seed, seat):
    store = solver.MemoryStore()
    options = QUICK | rules | {"seed": seed, "seat": seat, "level": 1, "target": 500}
    return store, solver.play_dialogue(store=store, name="match", **options)


@settings(max_examples=10)
@given(house_rules, st.integers(0, 999), st.integers(1, 2), st.randoms())
def test_no_event_names_an_unseen_card(rules, seed, seat, chance):
    store, play = begun(rules, seed, seat)
    replies = [play.start()]
    while True:
        game, question = replayed(store, rules)[1], replies[-1]["question"]
        asides = ["list", "review", "show", *chance.sample(["hint", "why", "line"], 1)]
        replies += [play.send(line) for line in asides]
        assert cards_in(replies) <= seen_by(game, seat)
        if game.is_over:
            break
        replies = [play.send(chance.choice(question["options"]))]
    assert {"tally", "review"} <= {event["type"] for reply in replies for event in reply["events"]}


@settings(max_examples=10)
@given(house_rules, st.integers(0, 999), st.integers(0, 24), st.randoms())
def test_replies_do_not_depend_on_where_the_unseen_cards_are(rules, seed, turns, chance):
    """So an analysis's examples, which must name unseen cards, give nothing away either."""
    store, play = begun(rules, seed, 2)
    reply = play.start()
    for _turn in range(turns):
        reply = play.send(reply["question"]["options"][0])
    saved, game = replayed(store, rules)
    seat = saved["rounds"][-1]["seat"]
    unseen = [card for card in game.deck if card not in seen_by(game, seat)]
    # A jack can be neither the bottom card nor turned up, so the jacks stay where they are.
    free = [card for card in unseen if card[0] != "J"]
    moved = dict(zip(free, chance.sample(free, len(free)), strict=True))
    saved["rounds"][-1]["deck"] = [moved.get(card, card) for card in game.deck]
    other = solver.MemoryStore()
    other.write("match", json.dumps(saved).encode(), None)

    def said(store):
        play = solver.play_dialogue(store=store, name="match", **QUICK | {"seed": seed})
        replies = [play.send(line) for line in ("show", "hint", "why", "line", "list", "review")]
        replies += [play.send("analyse")] if game.stock or len(game.hands[seat - 1]) < 3 else []
        return re.sub(r'"seconds": [^,}]*', "", json.dumps(replies))

    if not game.is_over:
        assert said(store) == said(other)
