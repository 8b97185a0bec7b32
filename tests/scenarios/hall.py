"""A tournament's channel and its threads, as its people see and use them."""

import asyncio
import re
from collections import Counter

from tests.scenarios.reading import labels, places, text
from tests.scenarios.table import A_MOMENT, Table

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim", "Lou")
BREAK = 60
_CALL = "your table is ready"


class Hall(Table):
    def __init__(self, club, people=4, channel=None):
        """`people` is a number or a list."""
        if isinstance(people, int):
            people = [club.wire.person(name) for name in NAMES[:people]]
        super().__init__(club, channel or club.wire.channel(), people)
        self.organiser = club.wire.person("Org", manage_events=True)

    @property
    def message(self):
        [only] = (message for message in self.channel.messages if "tournament" in message.text.lower())
        return only

    async def sign_up(self, **options):
        """By default for one round of one deal. None leaves an option out."""
        options = {"length": "single", "rounds": 1} | options
        given = {name: value for name, value in options.items() if value is not None}
        await self.type(self.organiser, "crazy8 tournament", **given)
        for person in self.people:
            await person.click(self.message, "Join").reply()
        await asyncio.sleep(A_MOMENT)
        return self

    async def start(self):
        await self.press(self.organiser, "Start")
        return self

    async def begun(self, **options):
        return await (await self.sign_up(**options)).start()

    def named(self, name):
        return next(person for person in self.people if person.name == name)

    @property
    def tables(self):
        """Those whose call is up, each with the people whom it mentions."""
        return [
            Table(self._club, thread, [person for person in self.people if person.id in message.mentions])
            for thread in self.channel.threads
            for message in thread.messages
            if _CALL in message.text
        ]

    def table_of(self, person):
        return next((table for table in self.tables if person in table.people), None)

    @property
    def seated(self):
        return {person for table in self.tables for person in table.people}

    def calls(self, person):
        return sum(ping.target == person.id and _CALL in ping.message.text for ping in self._club.wire.pings)

    async def come(self, *people):
        for person in people:
            call = next(each for each in self.table_of(person).channel.messages if _CALL in each.text)
            await person.click(call, "My hand").reply()

    async def play(self, *tables, without=()):
        """Everyone comes and then hands their seat to the AI, which finishes a table at once."""
        for table in tables or self.tables:
            await self.come(*(present := [person for person in table.people if person not in without]))
            for person in present:
                await person.command(table.channel, "crazy8 leave").reply()
        await asyncio.sleep(A_MOMENT)
        if without:
            await self.until_round_ends()

    async def until_round_ends(self):
        async with asyncio.timeout(3600):
            while "My hand" in labels(self.message):
                await asyncio.sleep(5)
        await asyncio.sleep(A_MOMENT)

    async def play_round(self, without=()):
        """And wait for the next to begin."""
        await self.play(without=without)
        await asyncio.sleep(BREAK)

    async def finish(self):
        while self.tables:
            await self.play_round()

    async def remove(self, person, by=None):
        """Returns the question that was answered."""
        by = by or self.organiser
        asked = await self.pick(by, person, await self.press(by, "Organise"))
        question = text(asked)
        await self.press(by, "Yes", asked)
        return question

    async def call_off(self):
        asked = await self.press(self.organiser, "Call it off", await self.press(self.organiser, "Organise"))
        await self.press(self.organiser, "Yes", asked)

    @property
    def points(self):
        """By name, best first."""
        found = re.findall(r"\*\*(.+?)\*\* · (\d+) point", self.message.text)
        return {name: int(points) for name, points in found}

    @property
    def places(self):
        return places(self.message)

    @property
    def winner(self):
        found = re.search("🏆 (.+) wins the tournament", self.text)
        return found and found[1]

    @property
    def earned(self):
        """The sum of what the results in the threads give each name."""
        total = Counter()
        for message in (message for thread in self.channel.threads for message in thread.messages):
            for name, points in re.findall(
                r"(\w+) \+(\d+)", text(message).partition("For the standings:")[2]
            ):
                total[name] += int(points)
        return dict(total)

    async def titles(self, person):
        return (await self.told(person, "crazy8 stats")).count("Tournament winner")
