"""The gettext catalogue. Each language is one .po file in this folder, named for its Discord locale."""

import gettext
from collections.abc import Sequence
from datetime import date
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
CATALOGUES = {
    file.name.removesuffix(".po"): file for file in files(__name__).iterdir() if file.name.endswith(".po")
}


def mark(text: str) -> str:
    """Put a text in the catalogue now, to be translated when its reader is known."""
    return text


def own_name(code: str) -> str:
    """What a language's speakers call it."""
    return (Locale.parse(code, sep="-").language_name or code).capitalize()


class Language:
    """Called as ``say("{name} passed", name=name)``."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._locale = Locale.parse(code, sep="-")
        self._translations = gettext.NullTranslations()
        if code in CATALOGUES:
            compiled = BytesIO()
            with CATALOGUES[code].open("rb") as source:
                write_mo(compiled, read_po(source))
            compiled.seek(0)
            self._translations = gettext.GNUTranslations(compiled)

    def __call__(self, text: str, /, **values: object) -> str:
        return self._translations.gettext(text).format_map(values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        return self._translations.ngettext(one, many, count).format(count=count, **values)

    def month(self, start: date) -> str:
        return format_date(start, "LLLL y", locale=self._locale)

    def listing(self, items: Sequence[str]) -> str:
        return format_list(items, locale=self._locale)


@cache
def language(locale: str) -> Language:
    """The catalogue for a Discord locale: its own, one for the same language, or else English."""
    if locale in CATALOGUES or locale == ENGLISH:
        return Language(locale)
    spoken = locale.split("-")[0]
    return language(next((code for code in sorted(CATALOGUES) if code.split("-")[0] == spoken), ENGLISH))
