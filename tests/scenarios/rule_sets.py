"""Saved rule sets, as someone with Manage Server handles them."""

import asyncio

from engine.effects import Effect
from engine.groups import Group
from engine.presets import CLASSIC, PRESETS
from engine.rule_code import write_code
from tests.scenarios.table import A_MOMENT

JACKS_SKIP = write_code(CLASSIC.with_effects({Group.JACK: Effect.SKIP}))
PESTEN = write_code(PRESETS["pesten"])


class Manager:
    def __init__(self, club, channel=None):
        self.place, self.person = club.at(channel), club.moderator

    async def open(self, *steps):
        """Go to the saved sets, then press or pick each step."""
        return await self.place.follow(self.person, "crazy8 settings", "Saved rule sets", *steps)

    async def fill_in(self, opened, *, forged=False, **fields):
        answer = await self.person.submit(opened, fields, forged=forged).reply()
        await asyncio.sleep(A_MOMENT)
        return answer

    async def form(self, label, on):
        return await self.person.click(on, label)

    async def paste(self, name, code=JACKS_SKIP, *, forged=False):
        opened = await self.form("Paste a code", await self.open())
        return await self.fill_in(opened, Name=name, Code=code, forged=forged)

    async def rename(self, old, new):
        return await self.fill_in(await self.form("Rename", await self.open(old)), Name=new)

    async def edit(self, name, *choices):
        return await self.fill_in(await self.form("Save", await self.open(name, "Edit", *choices)))

    async def delete(self, name):
        return await self.open(name, "Delete", "Yes")

    async def suggested(self, typed=""):
        asked = await self.person.type_into(self.place.channel, "crazy8 start", "rules", typed)
        return asked.suggestions

    async def saved(self):
        """The ids of the server's sets, by name."""
        return {name: key for name, key in (await self.suggested()).items() if key not in PRESETS}
