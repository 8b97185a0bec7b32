"""Every language as English with a mark, so that the oracles can read any screen and still tell its language."""

from functools import cache

from bot.i18n import CATALOGUES, ENGLISH, Language, language

# From Unicode's private use area, which no screen otherwise holds.
MARKS = {code: chr(0xE000 + number) for number, code in enumerate(sorted(CATALOGUES))}


class _Marked(Language):
    def __init__(self, code):
        super().__init__(ENGLISH)
        self.code = code

    def __call__(self, text, /, **values):
        return super().__call__(text, **values) + MARKS[self.code]

    def plural(self, one, many, count, /, **values):
        return super().plural(one, many, count, **values) + MARKS[self.code]


@cache
def marked_language(locale):
    return _Marked(locale) if locale in MARKS else language(locale)
