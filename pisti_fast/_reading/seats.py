"""The other seats, by number or by where they sit."""

from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._game.rules import Rules

# By game, from the next chair on. Play passes to the right.
_NEXT = ("next", "right", "sonraki", "sağ", "sağdaki")
_PREVIOUS = ("previous", "left", "önceki", "sol", "soldaki")
_ACROSS = ("across", "opposite", "karşı", "karşıdaki")
_PARTNER = ("partner", "ortak", "eş")
_CHAIRS = {
    "4": (_NEXT, _PARTNER + _ACROSS, _PREVIOUS),
    "2": (("opponent", "rakip", "next", "previous", "sonraki", "önceki"),),
    "3": (_NEXT, _PREVIOUS),
    "4-alone": (_NEXT, _ACROSS, _PREVIOUS),
}
_EVERYONE = ("all", "everyone", "hepsi", "herkes")


def chairs_named(key: str | None, text: str, seat: int, rules: Rules) -> tuple[int, ...]:
    """The people that a word or a number names, as seen from `seat`, or none. 1 is the next."""
    from pisti_fast._cards.words import fold  # its tables take milliseconds to make

    word = fold(text.strip()[:40])
    if rules.players == rules.sides and word in map(fold, _PARTNER):
        message = Message(
            "Nobody has a partner in this game. Name one of: {names}.",
            names=[names[0] for names in _CHAIRS[rules._game]],
        )
        raise PositionError(message, "bad_value", key)
    return tuple(
        chair
        for chair, names in enumerate(_CHAIRS[rules._game], 1)
        if word in (*map(fold, names), *_EVERYONE, str((seat - 1 + chair) % rules.players + 1))
    )
