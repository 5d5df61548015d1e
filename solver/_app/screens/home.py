"""The first screen, the rules and the settings."""

from pisti_fast._base.language import _
from solver._app.exchange import Page, Request
from solver._app.preferences import GAME_NAMES, player_name, with_defaults
from solver._app.scoring import sheet_of
from solver._app.state import State

_LATEST = 3  # matches, among which an unfinished one is offered


def home(state: State, request: Request) -> Page:
    chosen, names = with_defaults(request.preferences), state.library.names()
    latest = map(state.library.kept, names[:_LATEST])
    kept = next((each for each in latest if each.match and not each.match.standing.is_over), None)
    setup = (_(GAME_NAMES[chosen["game"]]), player_name(chosen["opponents"]))
    context = {
        "kept": kept,
        "sheet": kept and kept.match and sheet_of(kept.match),
        "setup": " · ".join(setup),
        "has_matches": bool(names),
    }
    return Page("home", "Pişti", context, is_idle=not kept)


def rules() -> Page:
    return Page("rules", _("How to play"), {})


def settings(request: Request) -> Page:
    return Page("settings", _("Settings"), {"chosen": with_defaults(request.preferences)})
