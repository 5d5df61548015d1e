"""What the page shows, in the user's language. Its script only draws this, and always as text."""

import base64
import hashlib
import os
import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pisti_fast import InputError, Round
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _, card_count
from pisti_fast._base.outputs import write_output
from pisti_fast._cards.numbers import RANK_LABELS
from pisti_fast._game.position import Position
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import side_of
from solver._reviews.grades import GRADES
from solver._reviews.judge import Judged, Verdict
from solver._reviews.kinds import KINDS
from solver._reviews.summary import Summary
from solver._service.review_requests import ListedRound
from solver._texts import summary as summary_texts
from solver._texts.figures import for_people, percent, signed
from solver._texts.reviews import Names, result_text
from solver.cli.failures import check_flag_output
from solver.cli.reviewing import Rounds
from solver.cli.screens.terminal import tell

MOST_ROUNDS = 200
_FOLDER = Path(__file__).parent

_is_page = re.compile(r'<!doctype html>\s*<html data-by="pisti"').match


def through_page(
    rounds: Rounds, path: str, count: int, summary: Summary | None, left_out: list[Message]
) -> Rounds:
    """Pass the rounds on, and write the page after the last."""
    check_flag_output(path, _is_page)
    if count > MOST_ROUNDS:
        message = Message("A page holds at most {limit} rounds. Name fewer.", limit=MOST_ROUNDS)
        raise InputError(message, "too_large", "html")
    shown: list[dict[str, Any]] = []
    places = {}
    for listed, judged in rounds:
        places[listed.place] = len(shown)
        shown.append(_round(listed, judged))
        yield listed, judged
    page = _page(rounds=shown, places=places, summary=summary, left_out=left_out)
    write_output(path, _is_page, page)
    tell(_("The page is written. Open it in a browser: {file}").format(file=os.path.abspath(path)))


def _page(**contents: object) -> bytes:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    script, style = ((_FOLDER / name).read_text("utf-8") for name in ("page.js", "page.css"))
    page = templates.get_template("page.html").render(
        _=_,
        ranks=RANK_LABELS,
        kinds=KINDS,
        texts=summary_texts,
        **contents,
        script=Markup(script),
        style=Markup(style),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode("utf-8", "replace")


def _round(listed: ListedRound, judged: Judged) -> dict[str, Any]:
    rules, whole = judged.transcript.rules, judged.transcript.whole
    names, side = Names(rules, listed.you, listed.is_saved), side_of(rules, listed.you)
    graph: list[tuple[int, float]]
    if judged.values:
        first = PLAYS + 1 - len(judged.values)
        graph = [(ply, side.sign * value) for ply, value in enumerate(judged.values, first)]
        caption = _("Exact value after each play ({team})")
    else:
        ours = (v for v in judged.verdicts if v.advice and side_of(rules, v.play.seat) == side)
        graph = [(v.play.number, round(v.advice.moves[0].value or 0, 1)) for v in ours if v.advice]
        caption = _("Estimated value at each choice ({team})")
    return {
        "title": printable(listed.title),
        "result": result_text(judged, names),
        "assumed": [for_people(each) for each in judged.assumed],
        "you": listed.you,
        "names": [names.seat(seat) for seat in range(1, rules.players + 1)],
        "graph": graph,
        "caption": caption.format(team=names.sides[0]),
        "steps": [_step(verdict, names, whole) for verdict in judged.verdicts],
    }


def _labels(position: Position, cards: Any) -> str:
    return " ".join(map(position.label, cards))


def _step(verdict: Verdict, names: Names, whole: Round | None) -> dict[str, Any]:
    """The table just before a play. Lists of cards are labels parted by spaces."""
    play, view, advice = verdict
    rules, since = view.rules, view.ply - (whole.ply - len(whole.played) if whole else PLAYS)
    hands = [
        _labels(view, [None] * (len(view.hand) - (seat < view.seat)))
        for seat in range(1, rules.players + 1)
    ]
    hands[view.seat - 1] = _labels(view, sorted(view.hand))
    step: dict[str, Any] = {"pile": _labels(view, view.pile)}
    if whole and since >= 0:
        now = whole.rewind(since)
        hands = [_labels(now, sorted(hand)) for hand in now.hands]
        step |= {"open_pile": _labels(now, now.pile)} if None in view.pile else {}
    table = view._state.record.table  # without the points of cards that lay face down
    you = side_of(rules, names.you)
    won = zip(names.sides, *map(you.ours_first, (table["points"], table["cards"])), strict=True)
    step |= {
        "number": play.number,
        "seat": play.seat,
        "card": view.label(play.card),
        "hands": hands,
        "won": " · ".join(f"{name}: {points} ({card_count(n)})" for name, points, n in won),
        "heading": names.heading(play),
        "grade": play.grade,
        "said": _("forced") if play.forced else _(GRADES[play.grade]),
    }
    if advice is None:
        return step
    if play.kind:
        kind, lesson = KINDS[play.kind]
        step["best"] = view.label(play.best)
        better = _("{card} is better.").format(card=step["best"])
        step["reason"] = f"{better} {for_people(play.reason or '')}"
        step |= {"lesson": f"{_(kind)}. {_(lesson)}"} if lesson else {}
    else:
        advised = _("Play {card}.").format(card=view.label(advice.best))
        step["reason"] = f"{advised} {for_people(advice.reason)}"
    moves = [
        [
            view.label(move.card),
            "" if move.value is None else signed(move.value, 1),
            "" if move.win is None else percent(move.win, 1),
            "" if move.next_takes is None else percent(move.next_takes),
        ]
        for move in advice.moves
    ]
    beliefs = {
        seat: [_whole_percent(p) for p in b.values()] for seat, b in (advice.beliefs or {}).items()
    }
    return step | {"moves": moves, "beliefs": beliefs, "line": view._in_order().to_line()}


def _whole_percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    return 0 if not chance else 100 if chance > 1 - 1e-9 else max(1, min(99, round(100 * chance)))
