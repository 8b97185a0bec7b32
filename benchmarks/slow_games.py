"""Slow games: what a turn costs, what many cost while they wait, and what follows a day's downtime."""

import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from random import Random
from statistics import mean, median
from typing import NamedTuple

import psutil

from benchmarks import stored
from benchmarks.load import with_card_pictures
from benchmarks.row import Row
from bot.model.pace import DAY, HOUR
from bot.publish.threads import A_WEEK
from tests.wire import BotProcess, StandIn
from tests.wire.crowd import move_on, tables_in
from tests.wire.forked import ForkedBot
from tests.wire.state import APPLICATION_ID
from tools.soak.requests import Requests, most_in_a_second

GAMES, GAMES_A_SERVER = stored.TABLES, 500
TURNS, REMINDERS, STARTS = 10, 300, 3
# Seconds with no request, after which the bot has nothing more to send.
QUIET = 1.5
# How long the bot has been back when the reminders fall due.
REMINDERS_AFTER = 30


class Start(NamedTuple):
    answers_after: float
    cpu: float
    megabytes: float


async def _quiet(wire, requests):
    await wire.until(lambda: wire.now() - requests.all[-1].at > QUIET, 60)


def _mention(thread):
    return next((message for message in reversed(thread.messages) if message.mentions), None)


async def _take_turn(person, message, chance):
    hand = await person.click(message, "My hand").private_reply()
    while sent := move_on(person, hand, chance):
        hand = await sent.private_reply()


async def _play(wire, requests, database):
    """One game's thread, and each turn's bot-token requests. Between turns the bot restarts and loses its tokens."""
    channel, ann, bob, costs, chance = wire.channel(), wire.person("Ann"), wire.person("Bob"), [], Random(1)
    async with ForkedBot(wire, database) as process:
        await with_card_pictures(wire)
        await ann.command(channel, "crazy8 start", pace="slow", seats=2, length="match").reply()
        [thread] = channel.threads
        await bob.click(tables_in(thread)[-1], "Join").reply()
        await ann.click(await ann.click(tables_in(thread)[-1], "Join").private_reply(), "Deal").reply()
        await _quiet(wire, requests)
        await _take_turn(ann, tables_in(thread)[-1], chance)
        for _ in range(TURNS):
            await _quiet(wire, requests)
            await process.terminate()
            wire.advance(2 * HOUR)
            await process.start()
            began, mention = wire.now(), _mention(thread)
            await _take_turn(ann if ann.id in mention.mentions else bob, mention, chance)
            await _quiet(wire, requests)
            costs.append(len(requests.by_bot_token(began)))
        await process.terminate()
    return thread, costs


def _open_threads(wire, parents, like, count):
    """Those that are to have a reminder hold copies of the messages that the game has left."""
    threads = [
        wire.thread(parents[number % len(parents)], like.name, owner_id=APPLICATION_ID, archive_after=A_WEEK)
        for number in range(count)
    ]
    for thread in threads[:REMINDERS]:
        for message in like.messages:
            thread.public[message.id] = replace(message, channel=thread)
    return threads


def _rows(database):
    with closing(sqlite3.connect(database)) as connection:
        [(moves,)] = connection.execute("SELECT count(*) FROM record_lines")
        return moves, {row[0]: hash(row) for row in connection.execute("SELECT * FROM tables")}


async def _after_downtime(wire, requests, database, threads):
    moves, rows = _rows(database)
    wire.advance(DAY)
    wire.pings.clear()
    began = wire.now()
    async with BotProcess(wire, database) as process:
        await wire.until(lambda: wire.pings, REMINDERS_AFTER + 60)
        await wire.until(lambda: len(wire.pings) >= REMINDERS, REMINDERS)
        await _quiet(wire, requests)
        await process.terminate()
    moves_now, rows_now = _rows(database)
    rewritten = {table for table, row in rows_now.items() if rows[table] != row}
    reminders, sent = [ping.message for ping in wire.pings], requests.by_bot_token(began)
    assert sorted(each.channel.id for each in reminders) == [thread.id for thread in threads[:REMINDERS]]
    assert all("still your turn" in each.text for each in reminders)
    left = [int(each.text.partition("<t:")[2].partition(":")[0]) - each.created for each in reminders]
    yield Row(
        f"After a day's downtime, turns lost in {GAMES:,} slow games",
        f"{moves_now - moves}",
        f"reminders give {min(left) / HOUR:.2f} to {max(left) / HOUR:.2f} hours, of the 6 that were left",
    )
    yield Row(
        "Rows rewritten, but for the games that were reminded",
        f"{len(rewritten - set(range(1, REMINDERS + 1)))}",
    )
    yield Row(
        f"{REMINDERS} reminders that fall due together",
        f"{reminders[-1].created - reminders[0].created:.0f} s, {len(sent) / REMINDERS:.1f} bot-token requests each",
        f"at most {most_in_a_second(sent)} a second, and {sum(each.status == 429 for each in sent)} got a 429",
    )


async def _start(wire, database, channel):
    began = time.monotonic()
    async with BotProcess(wire, database) as process:
        readies = process.output.count("Ready as")
        await wire.person("Cat").command(channel, "crazy8 rules").reply(60)
        answers_after = time.monotonic() - began
        await wire.until(lambda: process.output.count("Ready as") > readies, 60)
        await asyncio.sleep(1)
        bot = psutil.Process(process.pid)
        start = Start(answers_after, sum(bot.cpu_times()[:2]), bot.memory_info().rss / 1e6)
        await process.terminate()
    return start


async def _starts(wire, channel, threads, cases):
    """Each case is a database, and whether the threads are archived. They take turns, since machines vary."""
    starts = {case: [] for case in cases}
    for _ in range(STARTS + 1):
        for (database, archived), found in starts.items():
            for thread in threads:
                thread.archived = archived
            found.append(await _start(wire, database, channel))
    # The first may make a backup.
    return [Start(*map(median, zip(*found[1:], strict=True))) for found in starts.values()]


def _added(figure, many, none):
    return Row(
        figure,
        f"{many.megabytes - none.megabytes:+.1f} MB, {many.answers_after - none.answers_after:+.2f} s to the"
        f" first answer, {many.cpu - none.cpu:+.2f} s of CPU",
        f"with none {none.megabytes:.0f} MB, {none.answers_after:.2f} s, {none.cpu:.2f} s",
    )


async def slow_games(folder):
    database = folder / "slow.db"
    async with StandIn(seed=1) as wire:
        requests = Requests(wire)
        thread, costs = await _play(wire, requests, database)
        yield Row(
            "Bot-token requests for a slow turn, with every earlier token gone",
            f"{mean(costs):.1f}",
            f"{min(costs)} to {max(costs)} in {TURNS} turns",
        )
        parents = [wire.channel(wire.guild()) for _ in range(GAMES // GAMES_A_SERVER)]
        threads = _open_threads(wire, parents, thread, GAMES)
        # The others' come in the next hours, so a day's downtime would cost every game its turn.
        due_in = [REMINDERS_AFTER] * REMINDERS + [HOUR + number / 2 for number in range(REMINDERS, GAMES)]
        stored.copy_slow_game(database, threads, due_in)
        async for row in _after_downtime(wire, requests, database, threads):
            yield row
        cases = (folder / "no-slow.db", True), (database, False), (database, True)
        none, many, archived = await _starts(wire, parents[0], threads, cases)
        yield _added(f"{GAMES:,} waiting slow games in {len(parents)} servers, each thread open", many, none)
        yield _added("The same, with their threads archived", archived, none)
    assert wire.violations == []
