"""The review of a saved match. It fills in as its rounds are judged."""

from functools import partial

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _
from solver._app.exchange import Context, Download, Go, Page, Request, address
from solver._app.library import stem_of, title_of
from solver._app.review.file import file_slices
from solver._app.review.judging import Found
from solver._app.review.replay import Replay
from solver._app.review.report import Report
from solver._app.scoring import sheet_of
from solver._app.state import State
from solver._progress.keeping import keep
from solver._reviews.summary import Summary


def review(state: State, request: Request, name: str, place: str) -> Page | Go:
    """`place` is empty, a round's number, or that and a play's: `2-17`."""
    match, query = state.library.match(name), request.query
    everyone, is_stopped = "all" in query, "stopped" in query
    whose = {"all": 1} if everyone else {}
    here = address("review", name, *filter(None, [place]), **whose)
    if "stop" in request.fields:
        state.files.drop(here)
        return Go(address("review", name, *filter(None, [place]), **whose, stopped=1))
    number, _dash, step = place.partition("-")
    first = int(number) if number.isdecimal() and len(number) < 9 else 0
    found = state.judging.found(
        match,
        everyone=everyone,
        first=first,
        works=not is_stopped,
        keep=partial(keep, state.store, name, match),
    )
    report = Report(found.rounds, address("review", name, ""), "?all=1" * everyone)
    progress = None if is_stopped else found.progress
    context: Context = {
        "name": name,
        "subtitle": title_of(name),
        "back": address("matches" if match.standing.is_over else "match", name),
        "everyone": everyone,
        "is_stopped": is_stopped and found.progress is not None,
        "here": here,
    }
    if round := next((each for each in report.rounds if each.id == number), None):
        replay = Replay(report, round, reveals=False)
        if step not in replay.steps:
            return Go(round.link(replay.steps[0]))
        context |= replay.page(step) | {"round": first}
        return Page("replay", context["title"], context, progress=progress)
    if place and found.progress is None:
        raise InputError(Message("That round is not finished, or has no play to review."))
    if place:
        return Page("waiting", _("Review"), context | {"back": report.link}, progress=progress)
    summary = _summary(found)
    context |= report.overview(summary, found.left_out)
    context["sources"] = context["sources"] or [("", sheet_of(match), None)]
    page = Page("review", _("Review"), context, progress=progress)
    if "export" in request.fields and found.rounds:
        state.files.put(here, file_slices(found.rounds, summary, found.left_out))
    return _with_file(state, here, page, f"{printable(stem_of(name))}.html")


def _summary(found: Found) -> Summary:
    summary = Summary(found.left_out)
    for listed, judged in found.rounds:
        summary.add(judged, listed.you, listed.place)
    return summary


def _with_file(state: State, here: str, page: Page, name: str) -> Page:
    """If the review is being written as a file, one more round of that."""
    if (work := state.files.get(here)) is None:
        return page
    try:
        return page._replace(progress=next(work))
    except StopIteration as end:
        state.files.drop(here)
        return page._replace(download=Download(name, end.value))
