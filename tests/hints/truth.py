"""Whether a cause is true of a round, worked out afresh from its cards. The text is checked too."""

import re

from pisti_fast import Card

RANKS = "A23456789TJQK"
PLURALS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings".split()  # noqa: SIM905
PEOPLE = {
    2: ["your opponent"],
    3: ["the next player", "the previous player"],
    4: ["the next player", "your partner", "the previous player"],
}


def rank(card):
    return str(card)[0]


def is_true(cause, round, best, rival):
    """`round` was dealt from a deck, and stands at the turn that was asked about."""
    view, players, text = round.view(), round.rules.players, cause.text
    plays, laid = round.plays(), (*round.start, *round.played)[-round.ply - 1 :]
    named = [Card(card) for card in re.findall(r"\b[A2-9TJQK][CDHS]\b", text)]
    seen = {*view.hand, *round.start, *round.played, *view.hidden}
    out = [rank(card) for card in map(Card, range(52)) if card not in seen]
    shown = [card for card in view.pile if card]
    is_last_deal = round.deal_number == round.rules.deals

    def under(number):
        return rank(laid[number - 1]) if number == 1 or not plays[number - 2].captured else None

    def tell(holds):
        person = PEOPLE[players][(cause.seat - view.seat) % players - 1]
        said = re.match(rf"At play (\d+) ({person}|the player across) ", text)
        return int(said[1]) in cause.plays and all(
            plays[n - 1].seat == cause.seat
            and (n - 1) // (4 * players) + 1 == round.deal_number
            and holds(n, plays[n - 1])
            for n in cause.plays
        )

    def counts():
        stated = re.findall(r"(\d) of the (\w+)", text) + re.findall(r"No ()(\w+) are out", text)
        fallen = [number for number, card in enumerate(round.played, 1) if rank(card) == cause.rank]
        return list(cause.plays) == fallen and all(
            out.count(RANKS[PLURALS.index(word)]) == int(count or 0) for count, word in stated
        )

    def safer(number, card):
        before = [rank(each) for each in (*round.start, *round.played[: number - 1])]
        return before.count(cause.rank) > before.count(rank(card)) or card.points

    def laid_it(_number, play):
        return rank(play.card) == cause.rank and not play.captured

    checks = {
        "none_out": lambda: cause.rank not in out and counts(),
        "few_out": lambda: 0 < out.count(cause.rank) < 3 and counts(),
        "live_rank": lambda: cause.rank == rank(rival) in out and counts(),
        "own_pair": lambda: [*map(rank, view.hand)].count(cause.rank) > 1,
        "bottom_card": lambda: (
            named == [round.bottom]
            and rank(round.bottom) == cause.rank
            and round.bottom in (round.hands[-1] if is_last_deal else round.stock)
            and ("nobody holds" in text) != is_last_deal
        ),
        "let_lie": lambda: (
            rank(named[0]) == cause.rank
            and tell(lambda n, play: under(n) == cause.rank and not play.captured)
        ),
        "riskier_laid": lambda: tell(lambda n, play: not play.captured and safer(n, play.card)),
        "pair_implied": lambda: tell(laid_it),
        "partner_takes": lambda: tell(laid_it) and "your partner" in text,
        "jack_denied": lambda: tell(lambda n, play: under(n) and not play.captured),
        "jack_shown": lambda: tell(
            lambda n, play: rank(play.card) == "J" and cause.rank in ("J", under(n))
        ),
        "match": lambda: (
            named[0] == view.pile[-1]
            and rank(best) == rank(named[0]) == cause.rank
            and ("pişti" in text) == bool(round.play(best).last_play.pisti)
        ),
        "pile_points": lambda: (
            f"worth {sum(card.points for card in shown)}," in text
            and all(card in named for card in shown if card.points)
        ),
        "poor_pile": lambda: named[:-1] == [card for card in shown if card.points],
        "bare_table": lambda: not view.pile and rank(rival) == "J",
        "card_points": lambda: re.search(rf"(scores?|worth) {named[0].points}\b", text),
        "most_cards": lambda: (
            " to ".join(map(str, view.captured)) in text
            and max(view.captured) - sorted(view.captured)[-2] <= 52 - sum(view.captured)
        ),
        "last_capture": lambda: is_last_deal,
        "match_score": lambda: " to ".join(map(str, view.score)) in text,
    }
    return bool(checks[cause.kind]())
