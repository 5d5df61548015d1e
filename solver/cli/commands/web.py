"""`pisti web`"""

from typing import Any

import click

from pisti_fast._base.language import _
from solver._runtime.interrupts import INTERRUPTED
from solver.cli.command import command, option
from solver.cli.flag_types import Whole
from solver.cli.options import given, hint_effort_options, search_options
from solver.cli.screens.terminal import print_json


@command("pisti web", "pisti web --port 8000 --no-browser", json_help="Print the address as JSON.")
@option(
    "--port",
    type=Whole(0, 65535),
    help="The port to listen on; 0 is any free one (default: 7484, if that is free).",
)
@option("--no-browser", is_flag=True, help="Only print the address.")
@search_options(hint_effort_options)
def web(port: int | None, no_browser: bool, as_json: bool, **flags: Any) -> int:
    """Open the app: play, follow a table, ask and review in your browser.

    It can be reached from this computer alone, and only by the address that it prints. Matches are
    kept where pisti play and pisti table keep theirs. Ctrl-C ends it.
    """
    # These load slowly, and pisti --help imports every command.
    import webbrowser
    from threading import Thread

    from pisti_fast._records.store import FileStore
    from solver._app.app import App
    from solver.cli.serving import Server

    server = Server(App(FileStore(click.get_app_dir("pisti")), given(flags)), port)
    if as_json:
        print_json({"address": server.address})
    else:
        print(_("Open this address: {address}").format(address=server.address), flush=True)
    if not no_browser:  # some browsers return only when they are closed
        Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.run()
    return INTERRUPTED  # the server keeps Ctrl-C to itself
