"""Finds the texts for players in the source. As a script, it brings the .po files in line with them."""

import argparse
import ast
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

FOLDER = Path("bot/i18n")
# How many of each function's first arguments are text.
_MARKERS = {"say": 1, "mark": 1, "plural": 2}


def source_texts():
    """Babel's own extractor cannot see into f-strings, so this reads the syntax tree."""
    catalog = Catalog()
    for path in sorted([*Path("bot").rglob("*.py"), *Path("cogs").rglob("*.py")]):
        calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            texts = call.args[: _MARKERS.get(name, 0)]
            if texts and all(isinstance(text, ast.Constant) for text in texts):
                words = tuple(text.value for text in texts)
                catalog.add(words if len(words) > 1 else words[0], locations=[(path.as_posix(), None)])
    return catalog


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def main(*new_locales):
    texts = source_texts()
    catalogs = {path: read(path) for path in FOLDER.glob("*.po")}
    for code in new_locales:
        fresh = Catalog(Locale.parse(code, sep="-"), header_comment=f"# Crazy Eights in {code}.", fuzzy=False)
        catalogs.setdefault(FOLDER / f"{code}.po", fresh)
    for path, catalog in catalogs.items():
        catalog.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=110, ignore_obsolete=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.catalogue", description=__doc__)
    parser.add_argument(
        "new_locales", nargs="*", metavar="NEW_LOCALE", help="Discord's code for a language to add"
    )
    main(*parser.parse_args().new_locales)
