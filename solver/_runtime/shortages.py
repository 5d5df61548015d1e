"""Know an error that means the system has run out of threads or memory."""

from pisti_fast._base.language import N_

_NO_MEMORY = N_("There is not enough memory. Try fewer threads.")
_SIGNS = {  # Python has no classes for these, and any library may meet them
    "can't start new thread": N_("The system cannot start another thread. Try fewer threads."),
    "can't allocate": _NO_MEMORY,
    "failed to map segment": _NO_MEMORY,
}


def shortage(error: BaseException) -> str | None:
    """What to tell the user, untranslated; None for an error with another cause."""
    if isinstance(error, MemoryError):
        return _NO_MEMORY
    return next((text for sign, text in _SIGNS.items() if sign in str(error)), None)
