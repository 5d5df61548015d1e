"""Use the app without a browser: read its HTML, and send what its script would."""

from html.parser import HTMLParser
from itertools import count

from pisti_fast._records.format import match_text
from solver import MemoryStore
from solver._app.app import App

QUICK = {"iterations": 64, "threads": 1, "seed": 1}
_EMPTY = {"input", "use", "path", "polygon", "polyline", "line", "meta", "link", "circle"}
_showings = count()


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children = tag, attributes, parent, []

    def __getitem__(self, name):
        return self.attributes.get(name) or ""

    @property
    def text(self):
        parts = (each if isinstance(each, str) else f" {each.text} " for each in self.children)
        return " ".join("".join(parts).split())

    def all(self, *selectors):
        """Each selector, within the one before, is `tag`, `#id`, `.class` or `name=value`."""
        if not selectors:
            return [self]
        inner = [each for each in self._descendants() if each._fits(selectors[0])]
        return [found for each in inner for found in each.all(*selectors[1:])]

    def _descendants(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child._descendants()

    def _fits(self, selector):
        if selector[0] in "#.":
            return selector[1:] in self["id" if selector[0] == "#" else "class"].split()
        name, equals, value = selector.partition("=")
        return self.attributes.get(name, False) == value if equals else self.tag == name

    @property
    def is_enabled(self):
        return not self.attributes.keys() & {"disabled", "hidden"}

    def form_fields(self):
        form = self
        while form and form.tag != "form":
            form = form.parent
        if form is None or "data-alone" in self.attributes:
            return {}
        inputs = [e for e in form.all("input") if e["type"] != "radio" or "checked" in e.attributes]
        fields = {each["name"]: each["value"] for each in inputs}
        for select in form.all("select"):
            chosen = [each for each in select.all("option") if "selected" in each.attributes]
            fields[select["name"]] = (chosen or select.all("option"))[0]["value"]
        return fields


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = Element("", {}, None)

    def handle_starttag(self, tag, attributes):
        self.open.children.append(element := Element(tag, dict(attributes), self.open))
        self.open = self.open if tag in _EMPTY else element

    def handle_endtag(self, tag):
        if tag not in _EMPTY:
            assert self.open.tag == tag
            self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


def parsed(html):
    (parser := _Parser()).feed(html)
    assert parser.open.parent is None
    return parser.open


class Tab:
    """`replies` are all that it has been sent. Unless it `waits`, it does not ask for more work."""

    def __init__(self, app=None, store=None, search=QUICK, waits=True, **preferences):
        self.store = MemoryStore() if store is None else store
        self.app, self.preferences = app or App(self.store, search), preferences
        self.waits, self.replies = waits, []
        self.go("/")

    def keep(self, match, name="friday.json"):
        self.store.write(name, match_text(match).encode(), None)
        return self

    def go(self, address):
        return self._send({"address": address})

    def reload(self):
        return self.go(self.address)

    def post(self, fields, address=None):
        ask = {"address": address or self.address, "fields": fields}
        return self._send(ask | {"stamp": self.reply["stamp"], "once": self.once})

    def tap(self, *selectors, text="", **typed):
        found = [each for each in self.page.all(*selectors) if text in each.text]
        assert found, f"no {selectors} {text} in: {self.page.text}"
        return self.press(found[0], **typed)

    def press(self, control, **typed):
        assert control.is_enabled
        if control.tag == "a":
            return self.go(control["href"][1:])
        fields = control.form_fields() | typed | {control["name"]: control["value"]}
        return self.post(fields, control["data-to"])

    def keys(self, *cards):
        for card in cards:
            self.tap(".keypad", f"value={card if card in ('2C', 'TD') else card[0]}")
        return self

    def text(self, *selectors):
        return " ".join(each.text for each in self.page.all(*selectors))

    def cards(self, *selectors):
        found = (
            each for outer in self.page.all(*selectors) for each in (outer, *outer.all(".card"))
        )
        return [each["data-card"] for each in found if each._fits(".card")]

    @property
    def open_keys(self):
        return [key["value"] for key in self.page.all(".keypad", ".key")[:16] if key.is_enabled]

    @property
    def address(self):
        return self.reply["address"]

    def _send(self, ask):
        while True:
            self.reply = self.app.respond(ask | {"preferences": self.preferences})
            self.replies.append(self.reply)
            if self.reply["progress"] is None or not self.waits:
                self.page, self.once = parsed(self.reply["html"]), str(next(_showings))
                return self
            ask = {"address": self.address}
