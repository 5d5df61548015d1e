"""Setting up a match against the engine, or at a real table."""

from collections.abc import Callable
from typing import Any

from pisti_fast import InputError, Round, View, read_position
from pisti_fast._base.language import _
from pisti_fast._game.rules import rules_of_game
from pisti_fast._records.moments import moment_of
from solver._app.exchange import Context, Go, Page, Request, address, name_in, refused
from solver._app.preferences import GAME_NAMES, player_name, players, rules_of, with_defaults
from solver._app.screens.match import opened
from solver._app.screens.people import naming
from solver._app.state import State
from solver._dialogues import table_events
from solver._dialogues.events import Chair
from solver._dialogues.saving import new_name
from solver._progress.keeping import all_kept_rounds
from solver._reviews.rating import WINDOW, rating_of
from solver._service.requests import options as options_of


def play(state: State, request: Request) -> Page | Go:
    """A tap may name a position to start from: a line, or a play of a saved match."""

    def options() -> dict[str, Any]:
        start, chosen = _start(state, request), with_defaults(request.preferences)
        chosen |= options_of(request.fields, "opponents")
        rules = start["position"].rules if start else rules_of(request.preferences)
        chairs = ("opponents", "partner") if rules.players > rules.sides else ("opponents",)
        return (start or rules.to_position()) | {key: chosen[key] for key in chairs}

    page = Page(
        "new_play", _("A new match"), _choices(request) | {"players": players(), "suited": None}
    )
    if not request.fields:
        rating = rating_of(each.rated for each in all_kept_rounds(state.store)[-WINDOW:])
        suited = (
            rating and not rating.is_too_few and (rating.opponents, player_name(rating.opponents))
        )
        page.context["suited"] = suited
    return _begun(state, request, "play", options, page)


def table(state: State, request: Request) -> Page | Go:
    def options() -> dict[str, Any]:
        start = {"seat": request.fields.get("seat", ""), "score": request.figures("score") or None}
        start["names"] = request.figures("name") or None
        return rules_of(request.preferences).to_position() | start

    context = _choices(request)
    rules = context["rules"]
    context["seats"] = table_events.seats(rules, range(1, rules.players + 1)).data["rows"]
    context["sides"] = Chair(rules, 1).sides
    context |= naming(state.store, rules, [request.fields.get(f"name{at}", "") for at in range(3)])
    page = Page("new_table", _("Follow a real table"), context)
    return _begun(state, request, "table", options, page)


def _choices(request: Request) -> Context:
    chosen = with_defaults(request.preferences)
    rules = rules_of_game(chosen["game"])
    return {"chosen": chosen, "rules": rules, "games": {k: _(v) for k, v in GAME_NAMES.items()}}


def _start(state: State, request: Request) -> dict[str, Any]:
    fields = request.fields
    position: Round | View
    if "match" in fields:
        match = state.library.match(name_in(fields["match"]))
        position = moment_of(match, fields.get("round"), fields.get("play"))
    elif "position" in fields:
        position = read_position(fields["position"])
    else:
        return {}
    return {"position": position}


def _begun(
    state: State, request: Request, command: str, options: Callable[[], dict[str, Any]], page: Page
) -> Page | Go:
    if not request.fields:
        return page
    name = state.started.get(request.once) if request.once else None
    if name is None:
        name = new_name(command, state.store)
        try:
            opened(state, request, name, command, options())
        except InputError as error:
            notice = refused(
                error, error.field if error.field in ("target", "score", "names") else ""
            )
            return page._replace(context=page.context | {"notice": notice})
        state.started.put(request.once, name)
    return Go(address("match", name), is_step=not request.fields.keys() & {"chosen", "opponents"})
