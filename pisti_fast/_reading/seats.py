"""The other seats, by number or by where they sit."""

# How many chairs on from ours. Play passes to the right.
_AMONG_FOUR = {
    1: ("next", "right", "sonraki", "sağ", "sağdaki"),
    2: ("partner", "ortak", "eş"),
    3: ("previous", "left", "önceki", "sol", "soldaki"),
}
_OF_TWO = {1: ("opponent", "rakip", "next", "previous", "sonraki", "önceki")}
_EVERYONE = ("all", "everyone", "hepsi", "herkes")


def chairs_named(text: str, seat: int, players: int) -> tuple[int, ...]:
    """The people that a word or a number names, as seen from `seat`, or none. 1 is the next."""
    from pisti_fast._cards.words import fold  # its tables take milliseconds to make

    word, names = fold(text.strip()[:40]), _AMONG_FOUR if players == 4 else _OF_TWO
    return tuple(
        chair
        for chair in names
        if word in (*map(fold, names[chair]), *_EVERYONE, str((seat - 1 + chair) % players + 1))
    )
