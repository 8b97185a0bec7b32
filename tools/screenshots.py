"""Photographs screens in simcord's preview: the README's picture, or with a folder named, sheets of them all."""

import argparse
import asyncio
from pathlib import Path

from PIL import Image

from bot.i18n import CATALOGUES, ENGLISH, language
from bot.ui.formatter import Formatter
from tools.camera import DESKTOP, PHONE, camera
from tools.gallery import gallery

README_PICTURE, README_SCREENS = Path("docs/screens.png"), ("table", "suit-menu", "match-over")
SHEET_WIDTH = 2000


def side_by_side(pictures, gap=12):
    size = sum(picture.width + gap for picture in pictures) - gap, max(picture.height for picture in pictures)
    sheet = Image.new("RGB", size, pictures[0].convert("RGB").getpixel((0, 0)))
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + gap
    return sheet


async def photograph(asked):
    width, wanted = DESKTOP if asked.desktop else PHONE, asked.screens if asked.folder else README_SCREENS
    async with camera("message") as made:
        screens = {
            name: shown for name, *shown in gallery(made.formatter(asked.language, pictures=not asked.text))
        }
        return {
            name: await made.photograph(*screens[name], width, light=asked.light)
            for name in wanted or screens
        }


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("screens", nargs="*", help="names from tools/gallery.py (default: all)")
    parser.add_argument("--language", default=ENGLISH, choices=[ENGLISH, *sorted(CATALOGUES)])
    for switch in ("--text", "--light", "--desktop"):
        parser.add_argument(switch, action="store_true")
    asked = parser.parse_args()
    if asked.screens:
        known = [name for name, *_ in gallery(Formatter(language(ENGLISH), {}))]
        if unknown := [name for name in asked.screens if name not in known]:
            parser.error(f"there is no screen {', '.join(unknown)}. Choose from {', '.join(known)}")
    names, pictures = zip(*asyncio.run(photograph(asked)).items(), strict=True)
    if asked.folder is None:
        side_by_side(pictures).save(README_PICTURE, optimize=True)
        return
    asked.folder.mkdir(parents=True, exist_ok=True)
    each = SHEET_WIDTH // pictures[0].width
    for start in range(0, len(pictures), each):
        path = asked.folder / f"{asked.language}-{start // each + 1:02}.png"
        side_by_side(pictures[start : start + each]).save(path)
        print(path, *names[start : start + each])


if __name__ == "__main__":
    main()
