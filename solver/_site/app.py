"""The app, for the site's worker. Its store is a copy of the browser's, which the worker saves."""

import gc
import json
import random
from importlib import import_module
from pathlib import Path

from pisti_fast import Round
from pisti_fast._base.language import LANGUAGES, translated
from pisti_fast._records.store import MemoryStore
from solver._app.app import App
from solver._app.rendering import load_templates
from solver._hints.hint import hint

_AS_IS = "surrogateescape"  # an imported file need not be UTF-8

_store = MemoryStore()
_app: App


def prepare(_nothing: str) -> str:
    """What a snapshot spares every later visit. Nothing here may keep a time or a seed."""
    for name in json.loads(Path(__file__).with_name("modules.json").read_bytes()):
        import_module(name)
    load_templates()
    for language in LANGUAGES:  # which loads each catalogue, the usual network and its equities
        translated(hint(Round.deal(0, score=(0, 0)), iterations=64, seed=0).to_json(), language)
    gc.collect()
    gc.freeze()
    return "null"


def begin(search: str) -> str:
    global _app
    random.seed()  # or each visit would draw the snapshot's numbers
    _app = App(_store, json.loads(search))
    return "null"


def respond(text: str) -> str:
    """`files` are all of them, oldest first; or None if they are as this left them."""
    message = json.loads(text)
    if (files := message["files"]) is not None:
        _store.files = {each["name"]: each["text"].encode(errors=_AS_IS) for each in files}
    before = dict(_store.files)
    reply = _app.respond(message["ask"])
    written = [
        {"name": name, "text": data.decode(errors=_AS_IS)}
        for name, data in _store.files.items()
        if data is not before.get(name)
    ]
    removed = [name for name in before if name not in _store.files]
    return json.dumps({"reply": reply, "written": written, "removed": removed})
