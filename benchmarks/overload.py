"""Clicks that keep arriving whether or not they are answered, at up to four times what the bot can serve."""

import asyncio
import time
from collections import Counter
from itertools import cycle, pairwise
from random import Random
from typing import NamedTuple

import psutil

from benchmarks.load import with_card_pictures
from benchmarks.players import turn_on
from benchmarks.row import Row, percentile
from tests.wire import BotProcess, StandIn
from tests.wire.crowd import card_buttons, suit_menu

TABLES = 4_000
SECONDS = 120
STEP, SECONDS_A_STEP = 150, 10
CLICKS_TO_MIX = 10
HEARTBEAT_EVERY = 2
PROMPT = 0.1


class Offered(NamedTuple):
    clicks_a_second: float
    answered_a_second: float
    turns_a_second: float
    latencies: list
    megabytes: float
    connections: int


class Solo:
    """One person's hand, and the click that they would make on it."""

    def __init__(self, person, hand, chance):
        self.person, self.hand, self._chance = person, hand, chance
        self._read()

    def _read(self):
        self.turn = turn_on(self.hand)
        enabled = [button for button in self.hand.buttons if not button.disabled]
        cards = card_buttons(self.hand)
        # An eight is kept until no other card fits.
        self._menu = None if cards else suit_menu(self.hand)
        self._next = (cards or enabled)[0].custom_id

    def redrawn(self):
        """Whether that ended a turn."""
        before = self.turn
        self._read()
        return before is not None and before != self.turn

    def click(self):
        if self._menu:
            return self.person.pick(self.hand, self._chance.choice(list(self._menu.options.values())))
        return self.person.click(self.hand, custom_id=self._next)


class Flood:
    def __init__(self, wire, process):
        self._wire, self._process = wire, psutil.Process(process.pid)
        self._solos, self._counts = {}, Counter()
        self.heartbeats = []
        wire.on_write.append(self._saw)

    def _saw(self, write):
        if write.kind == "edit" and (solo := self._solos.get(write.message.id)):
            self._counts["turns"] += solo.redrawn()

    async def open_tables(self, tables):
        wire, chance = self._wire, Random(1)
        # No match may end, since an overloaded bot opens no rematch.
        manager = wire.person("Manager", manage_guild=True)
        settings = await manager.command(wire.channel(), "crazy8 settings").reply()
        await manager.pick(await manager.click(settings, "Length").reply(), "Points to win: 500")

        async def open_one():
            person = wire.person(f"Player{len(self._solos)}")
            lobby = await person.command(wire.channel(), "crazy8 start").reply()
            hand = await person.click(lobby, "Deal").private_reply()
            self._solos[hand.id] = Solo(person, hand, chance)

        for _ in range(0, tables, 8):
            await asyncio.gather(*(open_one() for _ in range(8)))
        self._in_turn = cycle(self._solos.values())

    async def offer(self, rate, seconds):
        began, turns, sent, megabytes, connections = time.monotonic(), self._counts["turns"], [], 0, 0
        sampled, beats = 0, self._wire.gateway.heartbeats
        while (elapsed := time.monotonic() - began) < seconds:
            sent += [next(self._in_turn).click() for _ in range(min(int(rate * elapsed) - len(sent), 100))]
            if self._wire.gateway.heartbeats != beats:
                beats = self._wire.gateway.heartbeats
                self.heartbeats.append(time.monotonic())
            if elapsed >= sampled:
                sampled += 1
                megabytes = max(megabytes, self._process.memory_info().rss / 1e6)
                connections = max(connections, self._process.num_fds())
            await asyncio.sleep(0.002)
        latencies = [click.latency for click in sent if click.acknowledged]
        rates = (count / elapsed for count in (len(sent), len(latencies), self._counts["turns"] - turns))
        return Offered(*rates, latencies, megabytes, connections)

    async def seconds_to_recover(self, rate):
        """Until a whole second of ordinary load is answered promptly, and a new table opens."""
        began = time.monotonic()
        while time.monotonic() - began < 60:
            second = await self.offer(rate, 1)
            start = await self._wire.person("Newcomer").command(self._wire.channel(), "crazy8 start")
            prompt = second.answered_a_second > 0.95 * second.clicks_a_second
            if prompt and percentile(second.latencies, 0.99) < PROMPT and start.replies and not start.private:
                break
        return time.monotonic() - began


async def overload(folder):
    async with StandIn(rate_limits=False) as wire:
        wire.gateway.heartbeat_seconds = HEARTBEAT_EVERY
        async with BotProcess(wire, folder / "overload.db") as process:
            await with_card_pictures(wire)
            flood = Flood(wire, process)
            await flood.open_tables(TABLES)
            # New deals take fewer clicks a turn than a mix of old and new ones, which would flatter the peak.
            await flood.offer(4 * STEP, TABLES * CLICKS_TO_MIX / (4 * STEP))
            steps = [await flood.offer(STEP, SECONDS_A_STEP)]
            while steps[-1].answered_a_second > 0.8 * steps[-1].clicks_a_second:
                steps.append(await flood.offer(STEP * (len(steps) + 1), SECONDS_A_STEP))
            capacity, peak = (
                max(step.answered_a_second for step in steps),
                max(s.turns_a_second for s in steps),
            )
            yield Row(
                f"Peak, {TABLES:,} tables", f"{peak:.0f} turns a second", f"{capacity:.0f} clicks a second"
            )
            for times in (2, 4):
                await flood.seconds_to_recover(capacity / 4)
                flood.heartbeats.clear()
                late = wire.traffic.error_codes[10062]
                result = await flood.offer(times * capacity, SECONDS)
                gap = max(after - before for before, after in pairwise(flood.heartbeats))
                yield Row(
                    f"Offered {result.clicks_a_second / capacity:.1f} times that for {SECONDS} s",
                    f"{result.turns_a_second:.0f} turns a second ({result.turns_a_second / peak:.0%} of the peak), "
                    f"99% of answers within {percentile(result.latencies, 0.99):.2f} s, "
                    f"{wire.traffic.error_codes[10062] - late} too late",
                    f"at most {result.megabytes:.0f} MB and {result.connections} open files, "
                    f"heartbeats at most {max(0, gap - HEARTBEAT_EVERY):.2f} s late, "
                    f"normal again in {await flood.seconds_to_recover(capacity / 4):.0f} s",
                )
    assert wire.violations == []
