"""pisti's own folder."""

import click

from pisti_fast._records.store import FileStore


def own_store() -> FileStore:
    return FileStore(click.get_app_dir("pisti"))
