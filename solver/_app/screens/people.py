"""The people whom the user has named: the standings, and each of them."""

from collections.abc import Sequence
from contextlib import suppress

from pisti_fast import InputError, Rules
from pisti_fast._base.language import _
from pisti_fast._records.store import Store
from solver._app.exchange import Context, Go, Notice, Page, Request, address, refused
from solver._app.state import State
from solver._dialogues.events import Chair
from solver._dialogues.saving import PeopleSaver
from solver._habits.traits import trait_rows
from solver._people.changes import forgetting, merging, renaming
from solver._people.names import LONGEST_NAME
from solver._people.profiles import profile_of
from solver._texts.progress import profile_text, standing_text


def listing(state: State) -> Page:
    standings = [
        (each.name, standing_text(each)) for each in PeopleSaver(state.store).content.standings
    ]
    return Page("people", _("People"), {"standings": standings})


def person(state: State, request: Request, name: str) -> Page | Go:
    saver, fields = PeopleSaver(state.store), request.fields
    profile, new = profile_of(saver.content, name), fields.get("name", "")
    try:
        if "forget" in fields:
            saver.save_or_refuse(forgetting(name))
            said = _("{name} is forgotten.").format(name=profile.standing.name)
            return Go(address("people"), Notice(said, is_refusal=False))
        if fields.keys() & {"rename", "merge"}:
            saver.save_or_refuse(merging(name, new) if "merge" in fields else renaming(name, new))
            return Go(address("people", name=saver.content.called(new)))
    except InputError as error:
        return Go(request.address, refused(error))
    context = {
        "about": profile_text(profile),
        "traits": trait_rows(profile.sketch),
        "others": {other: other for other in saver.content.names if other != profile.standing.name},
        "longest": LONGEST_NAME,
    }
    return Page("person", profile.standing.name, context)


def naming(store: Store, rules: Rules, names: Sequence[str]) -> Context:
    """For the fields in which the others are named."""
    chair, known = Chair(rules, 1), []
    with suppress(InputError):  # the page of people says why
        known = PeopleSaver(store).content.names
    chairs = [(chair.person(on + 2), names[on]) for on in range(rules.players - 1)]
    return {"chairs": chairs, "known": known}
