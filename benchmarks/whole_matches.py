"""Bot-token requests from the first command until a table is left alone, in virtual time.

A minute misses what is paid once a table or every few minutes, such as a check for burial or a move to a new token.
"""

import asyncio

import pytest

from benchmarks.load import USUAL, Load, table_of
from benchmarks.row import Row
from bot.model.pace import HOUR, MINUTE
from tests.bad_days.clock import Clock
from tests.bad_days.day import Day
from tests.wire import StandIn

TABLES = 8
# Parties press Rematch for this long, and then finish their match.
SITTING = 25 * MINUTE
CHAT_EVERY = 30


async def _sitting(database, people, chatty):
    with pytest.MonkeyPatch.context() as patch:
        clock = Clock(patch)
        async with StandIn(clock=clock.now) as wire:
            await (day := Day(wire, clock, database)).start()
            await asyncio.sleep(MINUTE)
            routes, requests, began = wire.traffic.routes.copy(), wire.traffic.bot_requests, clock.now()
            await (load := Load(wire, people=people, pace=USUAL)).grow_to(TABLES, over=USUAL)
            while playing := [party for party in load.parties.values() if not party.done]:
                load.rematches = clock.now() - began < SITTING
                for party in playing * chatty:
                    party.people[0].say(party.channel)
                await load.play_for(CHAT_EVERY)
            await load.play_for(HOUR)
            await day.stop()
    assert wire.violations == []
    turns, routes = len(load.turns), wire.traffic.routes - routes
    return Row(
        f"Bot-token requests a turn over whole matches, {table_of(people)}, "
        + (f"with chat every {CHAT_EVERY} s" if chatty else "in a quiet channel"),
        f"{(wire.traffic.bot_requests - requests) / turns:.4f}",
        f"{turns:,} turns, {load.counts['deals']} deals and {load.games} matches, "
        f"{sum(not turn.counts for turn in load.turns)} turns late"
        + "".join(f"; {count} of `{route}`" for route, count in routes.items() if " /channels/" in route),
    )


async def requests(folder):
    for people in (1, 2, 4):
        for chatty in (False, True):
            sitting = _sitting(folder / f"sitting-{people}-{chatty}.db", people, chatty)
            # The fake clock needs asyncio's own loop.
            yield await asyncio.to_thread(asyncio.run, sitting)
