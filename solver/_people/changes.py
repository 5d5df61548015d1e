"""What the user may do to a person. Each change is checked against the file as it then stands."""

from collections.abc import Callable

from pisti_fast import InputError
from pisti_fast._base.language import Message
from solver._people.meetings import People
from solver._people.names import folded, read_name

Change = Callable[[People], People]


def renaming(name: str, new: str) -> Change:
    def change(people: People) -> People:
        old, wanted = people.called(name), read_name(new)
        if any(folded(other) == folded(wanted) for other in people.names if other != old):
            message = Message(
                "Somebody is called {name}. Merge the two, if they are one.", name=wanted
            )
            raise InputError(message, "conflict", "name")
        return people.renamed(old, wanted)

    return change


def merging(name: str, into: str) -> Change:
    return lambda people: people.renamed(people.called(name), people.called(into))


def forgetting(name: str) -> Change:
    return lambda people: people.renamed(people.called(name), "")
