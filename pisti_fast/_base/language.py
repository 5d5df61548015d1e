"""The language of what is shown to people."""

import gettext
import os
from typing import Any, Self

LANGUAGES = ("en", "tr")
_LOCALE_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")
_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    """Choose one of LANGUAGES, for the whole process."""
    global _catalogue
    _catalogue = gettext.translation("pisti", _LOCALE_FOLDER, [language], fallback=True)


def _(text: str) -> str:
    return _catalogue.gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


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
    """A sentence whose text is English, for JSON, and that can also be `localized` for people.

    A field may be a card, another message, or several: a tuple is parted by spaces, and a list
    by commas.
    """

    template: str
    fields: dict[str, object]

    def __new__(cls, template: str, /, **fields: object) -> Self:
        message = super().__new__(cls, _fill(template, fields, for_people=False))
        message.template = template
        message.fields = fields
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.fields

    def localized(self) -> str:
        """The sentence in the chosen language, with cards as people see them."""
        return _fill(_(self.template), self.fields, for_people=True)

    _for_people = localized


def _fill(template: str, fields: dict[str, object], *, for_people: bool) -> str:
    def written(field: object) -> object:
        if isinstance(field, Localized):
            return field._for_people() if for_people else str(field)
        if type(field) is tuple or type(field) is list:
            separator = " " if isinstance(field, tuple) else ", "
            return separator.join(str(written(item)) for item in field)
        return "?" if field is None else field

    return template.format_map({name: written(field) for name, field in fields.items()})
