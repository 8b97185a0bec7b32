"""A few people who use every command and button once, and time each answer."""

import asyncio
import time
from random import Random

from bot.ui.custom_ids import YES
from tests.wire.crowd import move_on, shows, tables_in
from tests.wire.interaction import AUTOCOMPLETE

TYPING = "typing in rules"
# Erasing a large server's records is deferred, and takes long.
LONGEST_ANSWER = 300
# After a busy moment, a public table may be half a minute behind.
LONGEST_LAG = 35


class Tour:
    """It starts at stored tables. A step that only sets the scene for another is not timed."""

    def __init__(self, wire, timings, number):
        self._wire, self._timings, self._chance = wire, timings, Random(1)
        self.channel = wire.channel()
        self.ann, self.bob = wire.person("Ann", manage_guild=True), wire.person("Bob")
        self._number = number
        # Each with a channel, where a Catch or a Last card awaits them.
        self.catcher, self.caller = [(wire.person(name), wire.channel()) for name in ("Fay", "Gus")]
        wire.on_send.append(self._name)

    def _name(self, interaction, data):
        if "custom_id" in data:
            _, action, *rest = data["custom_id"].split(":")
            self._sent = f"{action} {YES}" if YES in rest else action
        elif interaction.type == AUTOCOMPLETE:
            self._sent = TYPING
        else:
            self._sent = " ".join(
                [f"/{data['name']}", *(option["name"] for option in data.get("options", ()))]
            )

    async def _answer(self, sent, timed=True, name=None):
        name, screen = name or self._sent, await sent.reply(LONGEST_ANSWER)
        if timed:
            self._timings[name].append(time.monotonic() - sent.sent)
        # Let the other messages catch up, as they do before a person's next click.
        await asyncio.sleep(0.015)
        return screen

    def type(self, command, who=None, channel=None, *, timed=True, **options):
        return self._answer((who or self.ann).command(channel or self.channel, command, **options), timed)

    def press(self, screen, label, who=None, *, timed=True):
        return self._answer((who or self.ann).click(screen, label), timed)

    async def _acknowledged(self, sent):
        """For a form, suggestions, and a reaction, whose screen is the table's next edit and waits its turn."""
        name = self._sent
        self._timings[name].append((await sent).latency)
        return sent

    async def fill_in(self, screen, label, values):
        opened = await self._acknowledged(self.ann.click(screen, label))
        return await self._answer(self.ann.submit(opened, values))

    def pick(self, screen, label, who=None, *, timed=True):
        return self._answer((who or self.ann).pick(screen, label), timed)

    async def table_with(self, label):
        return await self._wire.until(
            lambda: next((t for t in tables_in(self.channel)[-1:] if shows(t, label)), None), LONGEST_LAG
        )

    async def play_until(self, hand, label):
        while not shows(hand, label):
            hand = await self._answer(move_on(self.ann, hand, self._chance))
        return hand

    async def _dealt(self, options, *guests, choice=None):
        lobby = await self.type("crazy8 start", timed=False, **options)
        if choice:
            menus = await self.press(await self.press(lobby, "Options", timed=False), "Players", timed=False)
            await self.pick(menus, choice, timed=False)
        for guest in guests:
            await self.press(lobby, "Join", guest, timed=False)
        await self.press(await self.press(lobby, "Join", timed=False), "Deal", timed=False)
        return await self.table_with("Pause" if guests else "My hand")

    async def match(self):
        await self.type("crazy8 resume")
        await self.press(await self.table_with("My hand"), "Rules")
        hand = await self.type("hint")
        await self.type("score")
        await self.type("crazy8 rules")
        hand = await self.press(await self.press(await self.press(hand, "More"), "My hand"), "Hint")
        await self.press(await self.play_until(hand, "Review"), "Review")
        await self.press(hand, "Details")
        await self.press(await self.play_until(hand, "Rematch"), "Rematch")
        await self.press(await self.type("crazy8 leave"), "Resume")
        await self.type("crazy8 leave")

    async def rated(self, options):
        await self.type("crazy8 start", **options)
        lobby = await self.table_with("Deal")
        await self.pick(await self.press(await self.press(lobby, "Options"), "Length"), "Seconds a turn: 300")
        await self.press(await self.press(lobby, "Join", self.bob), "Leave", self.bob)
        await self.press(await self.press(lobby, "Join", self.bob), "My hand", self.bob)
        await self.press(await self.press(lobby, "Join"), "Deal")
        await self._acknowledged(self.ann.click(await self.table_with("Pause"), "👏"))
        await self.press(await self.table_with("Pause"), "Pause")
        ways = await self.press(await self.type("crazy8 end", timed=False), "Vote to call it off")
        await self.press(await self.press(ways, "Resign"), "Yes")
        await self.press(await self.table_with("Play on"), "Play on", self.bob)
        await self.press(await self.type("crazy8 end", self.bob, timed=False), "Yes", self.bob)

    async def voting(self, options):
        await self._dealt(options, self.bob)
        for who in (self.bob, self.ann):
            ways = await self.type("crazy8 end", who, timed=False)
            answer = await self.press(ways, "Vote to call it off", who, timed=False)
        await self.press(answer, "Yes")

    async def moderating(self, options):
        await self._dealt(options, self.bob)
        dan = self._wire.person("Dan", manage_messages=True)
        question = await self.press(await self.type("crazy8 end", dan, timed=False), "Call the match", dan)
        await self.press(question, "Cancel", dan)
        question = await self.pick(await self.type("crazy8 end", dan, timed=False), "Bob", dan)
        await self.press(question, "Yes", dan)

    async def alone(self, options):
        await self.press(await self._dealt(options), "Join", self.bob, timed=False)
        await self.press(await self.table_with("Accept"), "Accept")
        await self.type("crazy8 leave", self.bob, timed=False)
        await self.press(await self.press(await self.type("crazy8 leave", timed=False), "End"), "Yes")

    async def hosting(self, options):
        table = await self._dealt(options, self.bob, choice="Rated: off")
        question = await self.pick(await self.press(await self.press(table, "Options"), "Close"), "Bob")
        await self.press(question, "Yes")
        await self.type("crazy8 leave")
        await self.pick(menu := await self.type("crazy8 resume"), next(iter(menu.selects[0].options)))
        await self.press(await self.type("crazy8 start"), "New table in a thread")
        await self.press(await self.type("crazy8 end"), "Yes")

    async def shouting(self):
        for (who, channel), label, game in (
            (self.catcher, "Catch", "Pesten"),
            (self.caller, "Last card", "Countdown"),
        ):
            await self.type("crazy8 resume", who, channel, timed=False)
            hand = await self._answer(who.command(channel, "hint"), name=f"/hint in {game}")
            hand = await self.press(hand, label, who)
            await self._answer(move_on(who, hand, self._chance), name=f"move in {game}")

    async def saved_sets(self):
        sets = await self.press(await self.type("crazy8 settings", timed=False), "Saved rule sets")
        draft = await self.pick(await self.pick(await self.press(sets, "New set"), "Kings"), "Kings: skip")
        sets = await self.fill_in(draft, "Save", {"Name": "Ours"})
        sets = await self.fill_in(await self.pick(sets, "Ours"), "Rename", {"Name": "Still ours"})
        for text in ("", "our"):
            await self._acknowledged(self.ann.type_into(self.channel, "crazy8 start", "rules", text))
        await self._changing_rules()
        await self.press(await self.press(sets, "Delete"), "Yes")

    async def _changing_rules(self):
        """Each tour comes to rules that the bot has not met, since it keeps what it works out about a set."""
        lobby = await self.type("crazy8 start", channel=self._wire.channel(), timed=False)
        page = await self.press(lobby, "Options")
        page = await self._answer(self.ann.pick(page, "Still ours"), name="choose a saved set")
        page = await self._answer(self.ann.pick(page, rank := f"{3 + self._number}:"), name="choose a rule")
        await self._answer(self.ann.pick(page, f"{rank} draw 3"), name="choose a rule's value")
        await self.press(lobby, "Leave", timed=False)

    async def records(self):
        await self.type("crazy8 stats", player=self.bob)
        await self.press(await self.type("crazy8 stats"), "Share")
        await self.press(await self.press(await self.type("crazy8 leaderboard"), "Next page"), "Share")
        settings = await self.press(await self.type("crazy8 settings"), "Length")
        await self.press(await self.pick(settings, "Seconds a turn: 120"), "Server")
        await self.press(await self.play_until(await self.type("crazy8 daily"), "Share"), "Share")
        guest = self._wire.person("Cat", use_external_apps=False)
        elsewhere = self._wire.channel(self._wire.guild(has_bot=False))
        await self.press(await self.type("crazy8 start", guest, elsewhere), "Play solo", guest)
        await self.press(await self.type("crazy8 forget"), "Cancel")
        await self.press(await self.type("crazy8 forget"), "Yes, forget me")

    async def learning(self):
        eve = self._wire.person("Eve")
        await self.press(screen := await self.type("crazy8 help", eve), "Tips", eve)
        await self.press(screen, "Practice deal", eve)

    async def everything(self, options):
        typed = {"seats": options.seats, "ai": options.ai, "rules": options.rules}
        await self.match()
        for part in (self.rated, self.voting, self.moderating, self.alone, self.hosting):
            await part(typed)
        await self.shouting()
        await self.saved_sets()
        await self.learning()
        await self.records()
