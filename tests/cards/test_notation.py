"""Cards as people type them."""

import pickle
import unicodedata
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pisti_fast import Card, CardError, InputError, parse_cards, read_round, read_view
from pisti_fast._cards.words import RANKS, SUITS
from tests.reference import DECK, card_points

RANK_WORDS = {
    "A": "A ace as ası birli birlisi 1'li",
    "2": "2 two iki ikili ikilisi 2'li 2'lisi",
    "3": "3 three üç üçlü üçlüsü 3'lü 3'lüsü",
    "4": "4 four dört dörtlü dörtlüsü 4'lü dördü",
    "5": "5 five beş beşli beşlisi 5'li beşi",
    "6": "6 six altı altılı altılısı 6'lı 6'sı",
    "7": "7 seven yedi yedili yedilisi 7'li 7li",
    "8": "8 eight sekiz sekizli sekizlisi 8'li",
    "9": "9 nine dokuz dokuzlu dokuzlusu 9'lu",
    "T": "T 10 ten on onlu onlusu onluyu 10'lu 10'lusu",
    "J": "J jack vale valesi valesini bacak bacağı oğlan oğlanı joker",
    "Q": "Q queen kız kızı kız'ı",
    "K": "K king papaz papazı papazını K'si",
}
SUIT_WORDS = {
    "C": "C ♣ ♣️ ♧ club clubs sinek sineğin",
    "D": "D ♦ ♦️ ♢ diamond diamonds karo karonun",
    "H": "H ♥ ♥️ ♡ ❤️ heart hearts kupa kupanın",
    "S": "S ♠ ♠️ ♤ spade spades maça maçanın",
}
MANNERS = [
    str,
    str.lower,
    str.upper,
    str.title,
    lambda text: text.replace("i", "İ").upper(),
    lambda text: text.translate(str.maketrans("çğıöşü", "cgiosu")),
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.replace("'", "’"),
    lambda text: text.replace(" ", "\xa0"),
]


def read(text):
    return " ".join(map(str, parse_cards(text)))


@st.composite
def spelled(draw, card):
    rank = draw(st.sampled_from(RANK_WORDS[card[0]].split()))
    suit = draw(st.sampled_from(SUIT_WORDS[card[1]].split()))
    layouts = ["{r} {s}", "{s} {r}", "{r} of {s}", "{r}-{s}", "{s}_{r}", "{r}:{s}", "{r}_of_{s}"]
    if (len(rank) == 1 or rank == "10") and (len(suit) == 1 or not suit.isalpha()):
        layouts += ["{r}{s}", "{s}{r}"]
    text = draw(st.sampled_from(layouts)).format(r=rank, s=suit)
    return draw(st.sampled_from(MANNERS))(text)


@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=6, unique=True), st.data())
def test_any_card_in_any_form_reads_back_as_itself(cards, data):
    texts = [data.draw(spelled(card)) for card in cards]
    assert [str(Card.parse(text)) for text in texts] == cards
    assert read(texts) == read(data.draw(st.sampled_from([", ", ",", ";", "\r\n"])).join(texts))
    assert read(texts) == " ".join(cards)


@given(st.lists(st.sampled_from(DECK), min_size=2, max_size=5, unique=True), st.data())
def test_cards_parted_by_spaces_are_read_rightly_or_refused_as_ambiguous(cards, data):
    text = " ".join(data.draw(spelled(card)) for card in cards)
    try:
        outcome = read(text)
    except CardError as error:
        outcome = error.code
    assert outcome in (" ".join(cards), "ambiguous_card")


def codes(card):
    number = "A23456789TJQK".index(card[0]) + 1
    return [str(number), f"{number:02}", *{1: ["14"], 10: ["0"]}.get(number, [])]


@pytest.mark.parametrize("joiner", ["", " ", *"-_:./+"])
def test_all_cards_as_programs_write_them(joiner):
    for card in DECK:
        suits = SUIT_WORDS[card[1]].split()
        for rank in (card[0], *codes(card)):
            for suit in (*suits[:3], *suits[4:7]):
                for text in (rank + joiner + suit, suit + joiner + rank):
                    assert {str(Card(manner(text))) for manner in MANNERS[:3]} == {card}, text
            assert read(joiner.join(["card", suits[5].title(), rank])) == card


def test_all_cards_as_objects():
    for card in DECK:
        for rank in (card[0], float(codes(card)[0]), *RANK_WORDS[card[0]].split()[:3]):
            for suit in SUIT_WORDS[card[1]].split():
                objects = [{"suit": suit, "rank": rank}], {"Value": rank, "SUIT": suit.upper()}
                assert [read(written) for written in objects] == [card, card]
    view = read_view({"hand": {"rank": 7}, "pile": [{"rank": None, "suit": "?"}, "5C"]})
    assert (view.label(view.hand[0]), view.pile) == ("7", (None, Card("5C")))


@pytest.mark.parametrize(
    "keys",
    [{"rank": 0}, {"rank": True}, {"rank": "7H"}, {"rank": None}, {"suit": 2}, {"value": 10}],
)
def test_an_object_that_may_mean_something_else_is_refused(keys):
    with pytest.raises(CardError, match="An object is not a card"):
        parse_cards([{"rank": "K", "suit": "hearts"} | keys])


def test_no_form_can_mean_two_cards():
    assert not RANKS.keys() & SUITS.keys()
    meanings = {}
    for (rank, r), (suit, s) in product(RANKS.items(), SUITS.items()):
        for text in (rank + suit, suit + rank, f"{rank}of{suit}"):
            assert meanings.setdefault(text, (r, s)) == (r, s), text
    # Nor is the form of one card also that of two.
    cut = (text for text in meanings for at in range(len(text)) if text[:at] in meanings)
    for text in set(cut):
        if any(text[:at] in meanings and text[at:] in meanings for at in range(len(text))):
            with suppress(CardError):
                assert len(parse_cards(text)) == 1, text


@given(
    st.lists(st.sampled_from(DECK), min_size=2, max_size=5, unique=True),
    st.integers(0, 48),
    st.sampled_from(["{}. {}", "{}) {}", "{}){}", "({}) {}", "{}: {}"]),
    st.sampled_from([" ", ", ", "\n"]),
    st.data(),
)
def test_numbering_is_skipped(cards, first, item, separator, data):
    items = [item.format(n, data.draw(spelled(card))) for n, card in enumerate(cards, first)]
    assert read(separator.join(items)) == read(items) == " ".join(cards)


@pytest.mark.parametrize("text", ["2. 3D 4. 4S", "3) 7H 2) JS", "1 kupa 7"])
def test_figures_that_may_or_may_not_be_cards_are_refused(text):
    with pytest.raises(CardError) as caught:
        parse_cards(text)
    assert caught.value.code == "ambiguous_card"


@pytest.mark.parametrize("text", ["neden", "incele", "hello", "table", "7Q", "7K", "S15", "78H"])
def test_no_suggestion_unless_it_is_likely(text):
    with pytest.raises(CardError, match=r"is not a card\. Write"):
        parse_cards(text)


def test_every_pairing_of_words():
    for card in DECK:
        for rank in RANK_WORDS[card[0]].split():
            for suit in SUIT_WORDS[card[1]].split():
                assert read(f"{suit} {rank}") == read(f"{rank} {suit}".upper()) == card


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("SİNEK İKİLİSİ", "2C"),
        ("maca kizi", "QS"),
        ("güzel ikili güzel onlu", "2C TD"),
        ("GÜZEL 10'LU", "TD"),
        ("karo 10 lu", "TD"),
        ("karo10 kupavalesi", "TD JH"),
        ("the Jack of Spades and ten-of-diamonds.", "JS TD"),
        ("karo 10 sinek 2", "TD 2C"),
        ("7 karo 10 kupa", "7D TH"),
        ("7 of hearts 10", "7H TC"),
        ("7♥8♠", "7H 8S"),
        ("KUPA AS", "AH"),
        ("🂡 🃊 🂽", "AS TD QH"),
        ("１０Ｄ", "TD"),
        ('["7H", "JS"]', "7H JS"),
        ("", ""),
        ("QueenOfSpades kingH H-ace", "QS KH AH"),
        ("kupa 1 karo 13", "AH KD"),
        ("S1-1H-H107S", "AS AH TH 7S"),
        ("1.7H 2.10♦", "7H TD"),
        ("2. 7 3. 8", "7C 8C"),
        ("1. kupa 7. 2. karo 8.", "7H 8D"),
        ("5. 7H 8S 7. 2C 9D 9.", "7H 8S 2C 9D"),
        ("7H 2. 8S 3. 9D", "7H 8S 9D"),
        ("kupa 7. karo 8.", "7H 8D"),
        ("7. karo", "7D"),
        ("7H. 5. K. 6.", "7H 5C KC 6C"),
        ("7. K. 9S", "7C KC 9S"),
        ("7. 8. 9. 10", "7C 8C 9C TC"),
        ("7H 8. 9S", "7H 8C 9S"),
        ("(7) (8H) (9)", "7C 8H 9C"),
    ],
)
def test_examples(text, cards):
    assert read(text) == cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("7 7C", "7D 7C"),
        ("2 10", "2D TC"),
        ("2 2 2 2", "2D 2H 2S 2C"),
        ("10 TC TH TS", "TD TC TH TS"),
        ("as", "AS"),
        ("as AS", "AC AS"),
        ("vale K", "JC KC"),
    ],
)
def test_a_rank_alone_is_a_card_named_nowhere_else(text, cards):
    assert read(text) == cards


def test_people_see_just_the_rank_that_they_gave():
    view = read_view({"hand": [7, "TD", "K"], "pile": "7C", "bottom": "KC"})
    assert view.to_position()["hand"] == ["7D", "TD", "KD"]
    assert [view.label(card) for card in view.hand] == ["7", "10♦", "K"]
    assert view.label(Card("TD"), symbols=False) == "10D"


def test_a_rank_alone_in_played_is_found_in_the_hand():
    assert read_round({"deck": DECK, "played": "2 3"}).played == (Card("2D"), Card("3C"))


def test_a_bottom_card_given_by_rank_is_found_in_the_dealers_last_hand():
    view = read_view({"hand": "ac as 2c 2d", "bottom": "as", "seat": 4, "deal": 3})
    assert view.bottom == Card("AS")


def test_two_readings_are_both_given():
    with pytest.raises(CardError, match="commas") as caught:
        parse_cards("7 karo 10")
    assert caught.value.code == "ambiguous_card"
    assert "[7♦, 10]" in caught.value.localized()
    assert "[7, 10♦]" in caught.value.localized()
    assert read("7 karo, 10") == "7D TC"


@pytest.mark.parametrize(
    ("typo", "nearest"),
    [
        ("1OD", "10D"),
        ("VH", "JH"),
        ("7J", "7H"),
        ("7HH", "7H"),
        ("kupaa 7", "kupa"),
        ("karo onlo", "onlu"),
        ("maça papas", "papaz"),
        ("ten of dimonds", "diamonds"),
        ("kings", "king"),
    ],
)
def test_a_typo_gets_the_nearest_card(typo, nearest):
    with pytest.raises(CardError, match=f"Did you mean {nearest}\\?"):
        parse_cards(typo)


@pytest.mark.parametrize("text", ["karo", "7H kupa", "güzel 7", "of", "77", "1", "7 of", "?"])
def test_what_is_no_card(text):
    with pytest.raises(CardError):
        parse_cards(text)


@pytest.mark.parametrize(
    "text", ["11", "0", "15S", "S10D", "S12H", "1-1H", "7-8", "7hearts8", "son", "has", "spades: A"]
)
def test_a_near_miss_is_no_card(text):
    with pytest.raises(CardError):
        parse_cards(text)


def test_a_lost_suit_symbol_is_explained():
    with pytest.raises(CardError, match="UTF-8"):
        parse_cards("10? 7?")


words = " ".join([*RANK_WORDS.values(), *SUIT_WORDS.values(), "of güzel , ? x - '"]).split()


@given(st.text() | st.lists(st.sampled_from([*words, " ", " "])).map("".join))
def test_any_text_gives_a_card_or_the_parsers_own_error(text):
    try:
        outcome = str(Card.parse(text))
    except InputError as error:
        outcome = error.code
    assert outcome in (*DECK, "bad_card", "ambiguous_card", "unseen_card", "duplicate_card")


def test_a_card_is_its_number():
    for number, name in enumerate(DECK):
        card = Card(name)
        assert card is Card(number) is pickle.loads(pickle.dumps(card))
        assert (4 * card.rank + card.suit, f"{card}", card.points) == (
            number,
            name,
            card_points(name),
        )
        assert card
    for wrong in (-1, 52, 1.5, None, True):
        with pytest.raises(CardError):
            Card(wrong)
