"""The names of the files in a user's store."""

from collections.abc import Iterable

DRILLS, PEOPLE = "drills.json", "people.json"


def match_names(names: Iterable[str]) -> list[str]:
    """A name that begins with a dot is a deleted match's, or a kept review's."""
    return [name for name in names if name not in (DRILLS, PEOPLE) and not name.startswith(".")]
