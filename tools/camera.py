"""Shows screens in simcord's preview, to photograph or measure them."""

from contextlib import asynccontextmanager
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
from PIL import Image
from playwright.async_api import BrowserType, Page

from bot.demo.simulation import simulated
from bot.i18n import language
from bot.publish.reply import Reply
from bot.ui.formatter import Formatter
from tools.chromium import launch_options

PHONE, DESKTOP = 390, 900
# The preview shows the last 50 messages.
AT_ONCE = 50
# The preview has only a dark theme, so the light one is an approximation made by recolouring it.
_LIGHT = """:root { background: #fff; color: #313338; --discord-bg: #fff; --discord-text: #313338;
--discord-muted: #5c5e66; --discord-subtle: #4e5058; --component-surface: #f2f3f5; --component-border: #dcdde1;
--button-alt: #6d6f78; }
code, [class*=select-trigger] { background: #e3e5e8 !important; color: #313338 !important; }"""
# The command that shows a screen here is not one of the bot's.
_NO_COMMAND = ".message-interaction-header { visibility: hidden; }"
_RECOLOUR = "css => { const s = new CSSStyleSheet(); s.replaceSync(css); document.adoptedStyleSheets = [s] }"
_HEIGHTS = """() => [...document.querySelectorAll('.message-components')].map(part =>
    part.lastElementChild.getBoundingClientRect().bottom
    - part.parentElement.querySelector('.message-header').getBoundingClientRect().top)"""


class Camera:
    def __init__(self, world):
        self._world = world
        self.preview = self._next = None

        @world.bot.tree.command()
        async def show(interaction: discord.Interaction):
            screen, private = self._next
            reply = Reply(interaction)
            await (reply.private if private else reply.public)(screen)

    def formatter(self, code, *, pictures=True):
        return Formatter(language(code), self._world.bot.art if pictures else {})

    async def _show(self, screen, private):
        self._next = screen, private
        return (await self._world.people[0].slash(self._world.channel, "show")).response.id

    async def _capture(self, target, width, first):
        """Take a picture, after doing something to the page."""
        screenshot = Page.screenshot

        async def prepared(page, **options):
            await first(page)
            return await screenshot(page, **options)

        await self.preview.refresh()
        with patch.object(Page, "screenshot", prepared):
            return await self.preview.screenshot(
                viewer=self._world.people[0], target=target, viewport=(width, 1400)
            )

    async def photograph(self, screen, private, width=PHONE, *, light=False):
        target = await self._show(screen, private)
        shot = await self._capture(
            target, width, lambda page: page.evaluate(_RECOLOUR, _NO_COMMAND + _LIGHT * light)
        )
        return Image.open(BytesIO(shot.png))

    async def heights(self, screens):
        """Of each screen and whether it is private, in pixels from its header to its end."""
        found = []

        async def measure(page):
            found.extend((await page.evaluate(_HEIGHTS))[-len(batch) :])

        for start in range(0, len(screens), AT_ONCE):
            batch = [await self._show(*screen) for screen in screens[start : start + AT_ONCE]]
            await self._capture(batch[-1], PHONE, measure)
        assert len(found) == len(screens)
        return found


@asynccontextmanager
async def camera(layout):
    """A "message" layout is for photographs, and a "channel" for heights."""
    launch = partialmethod(BrowserType.launch, **launch_options())
    with TemporaryDirectory() as folder, patch.object(BrowserType, "launch", launch):
        async with simulated(Path(folder, "screens.db"), ("Ann",)) as world:
            made = Camera(world)
            await world.bot.tree.sync()
            async with world.preview(layout=layout) as made.preview:
                yield made
