from pisti_fast._core.handles import ViewState

NO_BOTTOM: int
TOO_FEW: int

def misfit(view: ViewState) -> int | None: ...
