"""The page of strategy. benchmarks/strategy.py measures it, and writes it into the docs."""

import json
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pisti_fast._base.language import N_, Message

FIGURES_FILE = Path(__file__).with_name("data") / "rules-of-thumb.json"


class Finding(NamedTuple):
    """In the sentence, `gain` is what `better` gains on `worse`, and `share` how often it errs."""

    sentence: str
    flags: str  # of the study
    better: str
    worse: str

    @property
    def keys(self) -> dict[str, str]:
        words = shlex.split(self.flags)
        return {
            flag[2:].replace("-", "_"): v for flag, v in zip(words[::2], words[1::2], strict=True)
        }

    @property
    def command(self) -> str:
        return f"pisti study {self.flags}"

    @property
    def text(self) -> Message:
        gain, ci95, share = _figures()[self.flags]
        return Message(self.sentence, gain=f"{gain:.1f} ± {max(ci95, 0.1):.1f}", share=share)


class Rule(NamedTuple):
    title: str
    worth: tuple[Finding, ...]
    exceptions: tuple[Finding, ...]
    wrong_advice: str = ""  # that is often heard


@cache
def _figures() -> dict[str, tuple[float, float, int]]:
    figures: dict[str, tuple[float, float, int]] = json.loads(FIGURES_FILE.read_text("utf-8"))
    return figures


INTRODUCTION = N_(
    "A gain is in points a round, each time that the choice comes up, for four players in teams. A "
    "card is out if you have not seen it."
)

RULES = (
    Rule(
        N_("Take the pile with a match, and keep your jack"),
        (
            Finding(
                N_(
                    "On a pile of two or more, the match gains {gain} on a plain card. Of two "
                    "matches, use the one that scores."
                ),
                '--hand "y x ..." --pile "... ? y"',
                better="y",
                worse="x",
            ),
        ),
        (
            Finding(
                N_(
                    "With a match and a jack as your last two cards, the match gains {gain}, yet "
                    "the jack is best {share}% of the time, as it may have nothing to take later."
                ),
                '--hand "y J" --pile "... ? y"',
                better="y",
                worse="J",
            ),
        ),
    ),
    Rule(
        N_("On a bare table, lay the rank with the fewest cards out"),
        (
            Finding(
                N_("A rank with one card out gains {gain} on a rank with two."),
                '--hand "x:1 x:2" --pile -',
                better="x:1",
                worse="x:2",
            ),
            Finding(
                N_("A rank with none out gains {gain} on it."),
                '--hand "x:0 x:2" --pile -',
                better="x:0",
                worse="x:2",
            ),
        ),
        (
            Finding(
                N_("On a pile no pişti is at stake: one card out gains only {gain} on three."),
                '--hand "x:1 x:3" --pile-size 1+ --matches 0',
                better="x:1",
                worse="x:3",
            ),
        ),
    ),
    Rule(
        N_("A rank that the next player let lie is safe until the next deal"),
        (
            Finding(
                N_(
                    "Count it as half a card out. On a bare table it gains {gain} even on a rank "
                    "with only one out."
                ),
                '--hand "x:2:lie x:1 ..." --pile -',
                better="x:2:lie",
                worse="x:1",
            ),
        ),
        (
            Finding(
                N_("On a pile it gains just {gain} on an equal rank, so it can as well wait."),
                '--hand "x:2:lie x:2" --pile-size 2+ --matches 0',
                better="x:2:lie",
                worse="x:2",
            ),
        ),
    ),
    Rule(
        N_("Count the bottom card as gone"),
        (
            Finding(
                N_("Nobody holds it before the last deal. On a bare table its rank gains {gain}."),
                '--hand "x:2:bottom x:2 ..." --pile - --deal 1-2',
                better="x:2:bottom",
                worse="x:2",
            ),
        ),
        (
            Finding(
                N_(
                    "In the last deal the dealer holds it. If the dealer plays after you, another "
                    "rank gains {gain}."
                ),
                '--hand "x:bottom x ..." --pile - --deal 3 --seat 3',
                better="x",
                worse="x:bottom",
            ),
        ),
    ),
    Rule(
        N_("On a pile, lay from a pair"),
        (
            Finding(
                N_("You may take it back with the other. It gains {gain} on an equal rank."),
                '--hand "y:2 y x:2" --pile-size 1+ --matches 0',
                better="y:2",
                worse="x:2",
            ),
        ),
        (
            Finding(
                N_(
                    "On a bare table a pair only breaks a tie: a single card with one fewer out "
                    "gains {gain} on it."
                ),
                '--hand "y:2 y x:1" --pile -',
                better="x:1",
                worse="y:2",
            ),
        ),
        N_("Always lead from a pair."),
    ),
    Rule(
        N_("Spend a jack on a pile with points, or with five cards"),
        (
            Finding(
                N_("With any points in the pile, taking it gains {gain}."),
                '--hand "J x ..." --pile-points 1+ --matches 0',
                better="J",
                worse="x",
            ),
            Finding(
                N_("On two worthless cards, keeping the jack gains {gain}."),
                '--hand "J x ..." --pile "x x" --jacks 1 --matches 0 --deal 1-2',
                better="x",
                worse="J",
            ),
        ),
        (
            Finding(
                N_("The round's first pile has three cards face down: taking it gains {gain}."),
                '--hand "J x ? ?" --deal 1 --pile-size 4+ --pile-points 0 --matches 0',
                better="J",
                worse="x",
            ),
            Finding(
                N_("Right after the dealer, with two cards left, taking even those gains {gain}."),
                '--hand "J x" --pile "x x" --deal 1-2 --seat 1',
                better="J",
                worse="x",
            ),
            Finding(
                N_("With two jacks, spend one on any pile. That gains {gain}."),
                '--hand "J J x ..." --pile-size 1-4 --pile-points 0 --matches 0',
                better="J",
                worse="x",
            ),
        ),
        N_("Take whatever a jack can take."),
    ),
    Rule(
        N_("Do not lay a jack on a bare table"),
        (
            Finding(
                N_("It takes nothing there. A plain card gains {gain} on it."),
                '--hand "J x ..." --pile -',
                better="x",
                worse="J",
            ),
        ),
        (
            Finding(
                N_(
                    "When no other jack is out, nobody can take it. With two cards left it is then "
                    "best {share}% of the time, though the other card gains {gain} on the whole."
                ),
                '--hand "J x" --pile - --jacks-out 0',
                better="x",
                worse="J",
            ),
        ),
    ),
    Rule(
        N_("Keep back 10♦ and 2♣: on a pile, count each point as half a card out"),
        (
            Finding(
                N_("A plain card with as many out gains {gain} on 10♦."),
                '--hand "TD:2 x:2 ..." --pile-size 1+ --jacks 0 --matches 0',
                better="x:2",
                worse="TD:2",
            ),
            Finding(
                N_("On 2♣ it gains {gain}."),
                '--hand "2C:2 x:2 ..." --pile-size 1+ --jacks 0 --matches 0',
                better="x:2",
                worse="2C:2",
            ),
        ),
        (
            Finding(
                N_(
                    "On a bare table a pişti costs more than they do, so points only break a tie. "
                    "With one card fewer out, 10♦ gains {gain}."
                ),
                '--hand "TD:1 x:2 ..." --pile - --jacks 0',
                better="TD:1",
                worse="x:2",
            ),
        ),
        N_("Never lead 10♦."),
    ),
    Rule(
        N_("In the last deal, take with your jack when two cards are left"),
        (
            Finding(
                N_(
                    "The dealer gains {gain} by it, even on a pile without points: the next player "
                    "must lay a last card alone, before the dealer's partner."
                ),
                '--hand "J x" --deal 3 --seat 4 --pile-size 1+ --pile-points 0 --matches 0',
                better="J",
                worse="x",
            ),
        ),
        (
            Finding(
                N_("With three cards left it is too soon: to wait gains {gain}."),
                '--hand "J x x" --deal 3 --seat 4 --pile-size 1-4 --pile-points 0 --matches 0',
                better="x",
                worse="J",
            ),
        ),
        N_("The dealer keeps a jack for the very last card."),
    ),
    Rule(
        N_("When you are behind, play the same cards"),
        (
            Finding(
                N_(
                    "At about 110 to 130, the safer card on a bare table still gains {gain}, here "
                    "in percent of the match."
                ),
                '--hand "x:1 x:2" --pile - --score 100-120,125-135',
                better="x:1",
                worse="x:2",
            ),
        ),
        (
            Finding(
                N_(
                    "Far behind, little matters: at about 70 to 140 it gains {gain}, and the "
                    "riskier card is best {share}% of the time."
                ),
                '--hand "x:1 x:2" --pile - --score 60-80,135-145',
                better="x:1",
                worse="x:2",
            ),
        ),
        N_("When behind, take risks for a pişti."),
    ),
)
