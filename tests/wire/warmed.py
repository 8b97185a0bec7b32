"""What every `crazy8` process would import and work out, done once in the process that they are forked from."""

import gc
from functools import cache
from importlib import import_module

from bot.i18n import CATALOGUES, language
from bot.pictures import deck

for name in ("backup", "doctor", "health", "restore", "status"):
    import_module(f"bot.cli.{name}")
for code in CATALOGUES:
    language(code)
deck.draw = cache(deck.draw)
for key in deck.KEYS:
    deck.draw(key)
gc.freeze()
