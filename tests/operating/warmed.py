"""What the commands of these tests would each import and work out, done once before they are forked."""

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
