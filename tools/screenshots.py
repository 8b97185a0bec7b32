"""Photographs the bot in simcord's preview: the README's picture, or with a folder named, every screen.

python -m tools.screenshots [FOLDER [SCREEN ...]]
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType, Page

from bot.demo.simulation import simulated
from tests.bot.harness import Croupier, Room

README_PICTURE = Path("docs/screens.png")
PHONE, DESKTOP = 390, 900
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# The preview has only a dark theme, so the light one is an approximation made by recolouring it.
LIGHT = """:root { background: #fff; color: #313338; --discord-bg: #fff; --discord-text: #313338;
--discord-muted: #5c5e66; --discord-subtle: #4e5058; --component-surface: #f2f3f5; --component-border: #dcdde1;
--button-alt: #6d6f78; }
code, [class*=select-trigger] { background: #e3e5e8 !important; color: #313338 !important; }"""
HANDS = ["4C QH 8S 9D KD", "5C KS JS 7S 6S", "8C 6C JD 7D 2D", "3S 2S 10D 3H 9H"]


async def scenes(room):
    """Yields a name, a viewer and a message for each screen."""
    ann, bob, *_ = room.players
    room.croupier.stack(HANDS, "QC", "AH")
    await ann.type("crazy8 start")
    yield "waiting", bob, await bob.press_table("Join")
    yield "lobby", ann, room.table()
    yield "options", ann, await ann.press_table("Options")
    yield "first-hand", ann, await ann.press_table("Deal")
    await ann.press("4♣")
    yield "not-your-turn", ann, ann.screen
    await bob.press("5♣")
    yield "table", ann, room.table()
    yield "hand", ann, ann.screen
    yield "hint", ann, await ann.press("Hint")
    yield "drawn", ann, await ann.press("Draw")
    yield "suit", ann, await ann.press("8♠")
    await ann.pick("♦")
    await room.wait(21)
    yield "nudge", bob, room.nudges()[0]
    yield "called", bob, room.table()
    yield "rules", bob, await bob.press_table("Rules")
    await bob.press_table("My hand")
    await room.play_out(ann, bob, until="Next deal")
    yield "result", ann, await ann.press("Next deal")
    await room.play_out(ann, bob)
    yield "match-over", ann, room.table()
    yield "score", ann, await ann.type("score")
    yield "review", ann, await ann.press_table("Review")
    yield "stats", ann, await ann.type("crazy8 stats")
    yield "leaderboard", ann, await ann.type("crazy8 leaderboard")
    yield "settings", ann, await ann.type("crazy8 settings")
    yield "daily", ann, await ann.type("crazy8 daily")
    await room.play_out(ann, until="Share")
    yield "daily-over", ann, ann.screen
    yield "daily-shared", ann, await ann.press("Share")
    await room.deal(hands=["2C 3H 4H 5H 6H", "KS JS 7S 6S 5S"], starter="QC", rules="bicycle")
    for size in (20, 35):
        while len((await room.game()).view_for(room.person(ann)).hand) < size:
            await ann.press("Draw")
        yield f"hand-of-{size}", ann, ann.screen
    yield "busy", bob, await bob.type("crazy8 start")
    await ann.type("crazy8 leave")
    yield "parked", ann, room.table()
    async for scene in newcomer_scenes(room):
        yield scene
    async for scene in rated_scenes(room):
        yield scene


async def newcomer_scenes(room):
    ann, bob, _ = room.players
    await room.deal(choose=["Points to win: 500"])
    yield "asking", bob, await bob.press_table("Join")
    yield "asked", ann, ann.screen
    yield "asked-table", ann, room.table()
    await ann.press("Accept")
    yield "joining", bob, bob.screen
    await room.play_out(ann, until="Next deal")
    await ann.press("Next deal")
    yield "late-score", bob, await bob.type("score")
    await ann.press_table("Options")
    yield "remove", ann, await ann.pick("Bob")
    await ann.press("Yes")
    yield "removed", ann, room.table()
    yield "end", ann, await ann.type("crazy8 end")
    yield "ended", ann, await ann.press("Yes")


async def rated_scenes(room):
    ann, bob, cat = await room.deal(3, choose=["Points to win: 500"])
    await room.play_out(ann, bob, cat, until="Next deal")
    for player in (ann, bob, cat):
        await player.press("Next deal")
    yield "left", cat, await cat.type("crazy8 leave")
    await bob.type("crazy8 end")
    yield "ways-to-end", bob, await bob.press("Vote to continue later")
    await ann.press_table("Pause")
    yield "vote-and-pause", ann, room.table()
    await ann.type("crazy8 leave")
    await bob.type("crazy8 leave")
    yield "parked-rated", ann, room.table()
    await ann.press_table("Resume")
    yield "recalling", ann, room.table()
    yield "recall", bob, room.nudges()[0]
    await cat.type("crazy8 end")
    yield "resign", cat, await cat.press("Resign")
    await cat.press("Yes")
    yield "forget", bob, await bob.type("crazy8 forget")
    await room.wait(7 * 24 * 3600 + 1)
    yield "last-one-in", ann, room.table()
    yield "last-one-in-score", bob, await bob.type("score")
    yield "played-on", ann, await ann.press_table("Play on")


async def photograph(wanted, widths, *, pictures=True):
    shots = {}
    with TemporaryDirectory() as folder:
        croupier = Croupier(3)
        async with (
            simulated(
                Path(folder, "screens.db"), ("Ann", "Bob", "Cat"), croupier, pictures=pictures
            ) as world,
            world.preview(layout="message") as preview,
        ):
            async for name, player, seen in scenes(Room(world, croupier)):
                for width in widths if wanted is None or name in wanted else ():
                    shot = await preview.screenshot(
                        viewer=player.actor, target=seen.id, viewport=(width, 1400)
                    )
                    shots[name, width] = Image.open(BytesIO(shot.png))
    return shots


def side_by_side(pictures, gap=12):
    size = sum(picture.width + gap for picture in pictures) - gap, max(picture.height for picture in pictures)
    sheet = Image.new("RGB", size, pictures[0].convert("RGB").getpixel((0, 0)))
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + gap
    return sheet


def in_light(screenshot):
    async def recoloured(page, **options):
        await page.evaluate(
            "css => { const s = new CSSStyleSheet(); s.replaceSync(css); document.adoptedStyleSheets = [s] }",
            LIGHT,
        )
        return await screenshot(page, **options)

    return recoloured


def main(folder=None, *names):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        sys.exit("Screenshots need Chromium on the PATH, and a colour emoji font.")
    with patch.object(
        BrowserType, "launch", partialmethod(BrowserType.launch, executable_path=chromium, args=QUIET)
    ):
        if folder is None:
            shots = asyncio.run(photograph(("table", "hint", "match-over"), (PHONE,)))
            side_by_side(list(shots.values())).save(README_PICTURE, optimize=True)
            return
        Path(folder).mkdir(parents=True, exist_ok=True)
        for theme, screenshot in (("dark", Page.screenshot), ("light", in_light(Page.screenshot))):
            with patch.object(Page, "screenshot", screenshot):
                for (name, width), picture in asyncio.run(
                    photograph(names or None, (PHONE, DESKTOP))
                ).items():
                    picture.save(Path(folder, f"{name}-{width}-{theme}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
