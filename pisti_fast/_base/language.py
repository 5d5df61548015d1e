"""The language of what is shown to people. Each thread and each task has its own."""

import gettext
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, Self

LANGUAGES = ("en", "tr")
_LOCALE_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")


class _Languages(NamedTuple):
    for_people: str = "en"
    in_json: str = "en"


_ENGLISH = _Languages()
_chosen = ContextVar("language", default=_ENGLISH)


def set_language(language: str, *, in_json: bool = False) -> None:
    """Choose one of LANGUAGES from here on. Sentences in JSON stay English, unless `in_json`."""
    _chosen.set(_Languages(language, language if in_json else "en"))


@contextmanager
def using_language(language: str) -> Iterator[None]:
    """One of LANGUAGES within this block, for people and in JSON."""
    token = _chosen.set(_Languages(language, language))
    try:
        yield
    finally:
        _chosen.reset(token)


def current_language() -> str:
    return _chosen.get().for_people


def json_language() -> str:
    return _chosen.get().in_json


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("pisti", _LOCALE_FOLDER, [language], fallback=True)


def _(text: str) -> str:
    return _catalogue(_chosen.get().for_people).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(_chosen.get().for_people).ngettext(one, many, count)


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def N_(text: str) -> str:
    """Mark a constant for translation; pass it through `_` when it is shown."""
    return text


class Localized:
    """A field of a message that people see otherwise than JSON writes it."""

    __slots__ = ()

    def _for_people(self) -> str:
        raise NotImplementedError


class Message(Localized, str):
    """A sentence whose text is English. It can be `localized` for people, or `translated`.

    A field may be a card, another message, or several: a tuple is parted by spaces, and a list
    by commas.
    """

    template: str
    fields: dict[str, object]

    def __new__(cls, template: str, /, **fields: object) -> Self:
        message = super().__new__(cls, _fill(template, fields, str))
        message.template = template
        message.fields = fields
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.fields

    def localized(self) -> str:
        """The sentence in the chosen language, with cards as people see them."""
        return _fill(_(self.template), self.fields, lambda field: field._for_people())

    _for_people = localized


def translated(answer: Any, language: str | None = None) -> Any:
    """An answer for JSON with each Message in `language`, or in JSON's. Cards stay canonical."""
    language = language or json_language()
    if language == "en":
        return answer
    if isinstance(answer, Message):
        template = _catalogue(language).gettext(answer.template)
        return _fill(template, answer.fields, lambda field: str(translated(field, language)))
    if isinstance(answer, dict):
        return {key: translated(value, language) for key, value in answer.items()}
    if isinstance(answer, list | tuple):
        return [translated(item, language) for item in answer]
    return answer


def _fill(template: str, fields: dict[str, object], write: Callable[[Localized], str]) -> str:
    def written(field: object) -> object:
        if isinstance(field, Localized):
            return write(field)
        if type(field) is tuple or type(field) is list:
            separator = " " if isinstance(field, tuple) else ", "
            return separator.join(str(written(item)) for item in field)
        return "?" if field is None else field

    return template.format_map({name: written(field) for name, field in fields.items()})
