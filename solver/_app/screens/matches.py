"""The saved matches: their list, and what can be done with one."""

import base64
import binascii
from datetime import date

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _
from pisti_fast._reading.files import MOST_FILE_BYTES
from solver._app import archive
from solver._app.exchange import Download, Go, Notice, Page, Request, address, name_in, refused
from solver._app.library import LONGEST_NAME, stem_of, title_of
from solver._app.scoring import sheet_of
from solver._app.state import State
from solver._texts.progress import day_text

_A_PAGE = 30


def listing(state: State, request: Request) -> Page | Go:
    library = state.library
    for field in request.fields.keys() & {"upload", "restore", "erase"}:
        try:
            return _changed(state, request, field)
        except InputError as error:
            return Go(address("matches"), refused(error, "upload" if field == "upload" else ""))
    names, start = library.names(), request.query.get("from", "")
    first = int(start) if start.isdecimal() and len(start) < 9 else 0
    kept = [library.kept(name) for name in names[first : first + _A_PAGE]]
    context = {
        "matches": [(each, each.match and sheet_of(each.match)) for each in kept],
        "older": first + _A_PAGE if names[first + _A_PAGE :] else 0,
        "deleted": [(name, title_of(name)) for name in library.names(deleted=True)],
        "erasing": name_in(request.query.get("erase", "")),
        "most_bytes": archive.MOST_ZIP_BYTES,
    }
    page = Page("matches", _("Your matches"), context)
    if "export" not in request.fields:
        return page
    name = f"pisti-{date.today()}.zip"
    return page._replace(download=Download(name, archive.zipped(library, state.store)))


def _changed(state: State, request: Request, field: str) -> Go:
    library, value = state.library, request.fields[field]
    if field == "erase":
        library.erase(name_in(value))
        return Go(address("matches"))
    if field == "restore":
        said = _('"{name}" is back.').format(name=title_of(library.restore(name_in(value))))
        return Go(address("matches"), Notice(said, is_refusal=False))
    try:
        data = base64.b64decode(value, validate=True)
    except (binascii.Error, ValueError):
        raise InputError(Message("The request cannot be read. Reload the page.")) from None
    return _imported(state, request.fields.get("filename", ""), data)


def _imported(state: State, file: str, data: bytes) -> Go:
    library = state.library
    if archive.is_zip(data) or archive.holds_drills(data) or archive.holds_people(data):
        files = archive.unzipped(data) if archive.is_zip(data) else [(file, data)]
        matches, has_drills, has_people, problems = archive.add_all(files, library, state.store)
        said = [_("Matches imported: {count}.").format(count=matches)] * archive.is_zip(data)
        said += [_("The drills are imported.")] * has_drills
        said += [_("The people are imported.")] * has_people
        if problems:
            said += [_("Files left out: {count}.").format(count=len(problems)), *problems[:3]]
        is_refusal = bool(problems) or not files
        return Go(address("matches"), Notice(" ".join(said), "upload", is_refusal))
    if len(data) > MOST_FILE_BYTES:
        raise InputError(Message("That file is larger than 1 MiB, so it is no saved match."))
    name = library.add(file, data, library.by_content())
    return Go(address("matches", name), Notice(_("It is among your matches."), "", False), True)


def one(state: State, request: Request, name: str) -> Page | Go:
    library, fields = state.library, request.fields
    data = library.data(name)
    try:
        if (talk := state.matches.get(name)) and talk.is_unsaved and fields:
            raise InputError(Message("The latest cards could not be saved."))
        if "rename" in fields:
            new = library.rename(name, fields.get("name", ""))
            return Go(address("matches", new), Notice(_("It is renamed."), "name", False))
        if "delete" in fields:
            said = _('"{name}" is deleted.').format(name=title_of(name))
            return Go(address("matches"), Notice(said, "", False, undo=library.delete(name)))
    except InputError as error:
        return Go(request.address, refused(error, "name" if "rename" in fields else ""))
    kept = library.kept(name)
    first = kept.match and kept.match.rounds[0].conditions
    context = {
        "kept": kept,
        "sheet": kept.match and sheet_of(kept.match),
        "date": day_text(first.date) if first else "",
        "stem": printable(stem_of(name)),
        "longest": LONGEST_NAME,
        "file": printable(state.store.label(name)),
    }
    download = Download(printable(name), data) if "export" in fields else None
    return Page("match", kept.title, context, download=download)
