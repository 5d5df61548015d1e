"""The user's progress, for which rounds without a review get one, and the counting drill."""

from pisti_fast._base.language import _, current_language
from solver._app.conversation import Conversation
from solver._app.exchange import Context, Go, Notice, Page, Request, address
from solver._app.preferences import rules_of
from solver._app.scenes import scene_of
from solver._app.state import State
from solver._dialogues.events import Note, Shown
from solver._dialogues.public import counting_dialogue
from solver._progress.report import Report, Step
from solver._progress.reporting import report_slices
from solver._reviews.rating import STEPS
from solver._service.requests import options
from solver._service.review_requests import judge_for
from solver._texts.figures import plus_minus
from solver._texts.progress import habit_rows, period_name, report_rows


def progress(state: State, request: Request) -> Page | Go:
    work, state.reporting = state.reporting, None  # and so it stays, if the slice raises
    if "stop" in request.fields:
        return Go(address())
    work = work or report_slices(state.store, (), judge_for(dict(state.search)))
    try:
        done = next(work)
    except StopIteration as end:
        return Page("progress", _("Your progress"), _shown(end.value))
    state.reporting = work
    return Page("progress", _("Your progress"), {"rows": ()}, progress=done)


def _shown(report: Report) -> Context:
    def place(value: float) -> float:
        return round(100 * min(max(value, 0), len(STEPS)) / len(STEPS), 1)

    periods = [
        (period_name(each), f"{value:.1f} {plus_minus(ci95)}", *map(place, ends))
        for each in report.periods
        for value, ci95 in [(each.rating.value, each.rating.ci95 or 0)]
        for ends in [(value, value - ci95, value + ci95)]
    ]
    return {
        "rows": list(report_rows(report)),
        "periods": periods if periods[1:] else (),
        "habits": list(habit_rows(report)),
        "step": report.next_step.text,
        "begins": _address_of(report.next_step),
        "fields": report.next_step.options if report.next_step.command == "play" else {},
        "left_out": report.left_out,
    }


def _address_of(step: Step) -> str:
    places = {"drill": ("drill", "new"), "count": ("count",), "play": ("new", "play")}
    return address(*places[step.command], **({} if step.command == "play" else step.options))


def counting(state: State, request: Request) -> Page | Go:
    key = current_language(), request.address
    if "begin" in request.fields:
        state.conversations.drop(key)
        return Go(request.address, is_step=True)
    if (talk := state.conversations.get(key)) is None:
        keys = rules_of(request.preferences).to_position() | options(state.search, "seed")
        talk = Conversation(
            counting_dialogue(store=state.store, language=current_language(), **keys)
        )
        talk.send(None)
        state.conversations.put(key, talk)
    notice = talk.serve(request) or (talk.refusal and Notice(talk.refusal.text))
    title, watch = talk.latest(Note, "drill"), talk.latest(Note, "heading")
    context = {
        "notice": notice,
        "question": talk.question,
        "watch": watch and watch.text,
        "answers": talk.notes("answer"),
        "notes": [note.text for note in talk.notes("result", "warning")],
        "scene": None,
    }
    # The cards go by once: only in answer to the tap, and never on a reload.
    frames = [
        {"scene": scene_of(board), "beat": 500 * shown.seconds, "question": None}
        for shown in (talk.all(Shown) if request.fields and not notice else ())
        for board in shown.boards
    ]
    return Page(
        "counting", title.text if title else _("Counting"), context, talk.stamp, frames=frames
    )
