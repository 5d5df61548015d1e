"""The choices that the browser keeps, and sends with every request."""

from collections.abc import Mapping

from pisti_fast import Rules
from pisti_fast._base.language import N_, _
from pisti_fast._game.rules import GAMES, STANDARD, rules_of_game
from solver._players.people import LADDER
from solver._strategies.registry import LEVELS

_HOUSE_RULES = ("target", "jack_pisti", "last_card_pisti", "hidden_seen_by", "show_bottom")
_DEFAULTS = {
    **{key: str(getattr(STANDARD, key)).lower() for key in _HOUSE_RULES},
    "game": "4",
    "opponents": "level:3",
    "partner": "level:3",
    "tutor": "false",
    "hints": "true",
    "remember": "everything",
}
GAME_NAMES = {
    "4": N_("Four, in teams"),
    "2": N_("Two players"),
    "3": N_("Three players"),
    "4-alone": N_("Four, each alone"),
}
_STRENGTHS = (N_("Beginner"), N_("Casual"), N_("Regular"), N_("Strong"), N_("Master"))


def with_defaults(preferences: Mapping[str, str]) -> dict[str, str]:
    known = {key: value for key, value in preferences.items() if key != "game" or value in GAMES}
    return _DEFAULTS | known


def is_on(preferences: Mapping[str, str], key: str) -> bool:
    return with_defaults(preferences)[key] == "true"


def rules_of(preferences: Mapping[str, str]) -> Rules:
    chosen = with_defaults(preferences)
    return rules_of_game(chosen["game"], **{key: chosen[key] for key in _HOUSE_RULES})


def players() -> dict[str, dict[str, str]]:
    """Those on offer, in groups, each by the name that the dialogue takes."""
    levels = [f"level:{level}" for level in range(1, len(LEVELS) + 1)]
    return {
        _("The engine"): {name: player_name(name) for name in levels},
        _("With people's habits"): {name: player_name(name) for name in LADDER},
    }


def player_name(player: str) -> str:
    kind, _colon, number = player.partition(":")
    if kind == "level":
        return _("Level {level}").format(level=number)
    return _(_STRENGTHS[list(LADDER).index(player)]) if player in LADDER else player
