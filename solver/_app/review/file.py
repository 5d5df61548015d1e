"""A review as one file that needs nothing: the app's own pages, each rendered beforehand."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Sequence

from markupsafe import Markup

from pisti_fast._base.language import Message, _, current_language
from solver._app.rendering import REVIEW_STYLES, render, script, style
from solver._app.review.replay import Replay
from solver._app.review.report import Report, ReviewedRound
from solver._reviews.judge import Judged
from solver._reviews.summary import Summary
from solver._runtime.slices import Slices
from solver._service.review_requests import ListedRound

is_review_file = re.compile(r'<!doctype html>\s*<html data-by="pisti"').match

_OF_A_FILE = {"name": "", "subtitle": "", "back": None, "notice": None}


def file_slices(
    rounds: Sequence[tuple[ListedRound, Judged]],
    summary: Summary | None,
    left_out: Sequence[Message],
) -> Slices[bytes]:
    report, title = Report(rounds), _("Pişti review")
    packed = {}
    for done, round in enumerate(report.rounds):
        yield done / len(rounds)
        packed[round.id] = _packed(report, round)
    overview = render("review", _OF_A_FILE | {"title": title} | report.overview(summary, left_out))
    code, look = script("file"), style(REVIEW_STYLES)
    context = {
        "title": title,
        "language": current_language(),
        "overview": Markup(overview),
        "rounds": packed,
        "script": Markup(code),
        "style": Markup(look),
        "script_hash": _hash(code),
        "style_hash": _hash(look),
    }
    return render("review_file", context).encode("utf-8", "replace")


def _packed(report: Report, round: ReviewedRound) -> str:
    """The pages share most lines. So each is kept once, and a page as their indices."""
    replay, pages = Replay(report, round, reveals=True), {}
    lines: dict[str, int] = {}
    for step in replay.steps:
        page = render("replay", _OF_A_FILE | replay.page(step))
        pages[step] = [lines.setdefault(line, len(lines)) for line in page.split("\n")]
    held = {"lines": list(lines), "pages": pages}
    text = json.dumps(held, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace")
    return base64.b64encode(gzip.compress(text, mtime=0)).decode()


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
