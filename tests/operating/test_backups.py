"""Automatic backups are made, rotate and expire, by Discord's time."""

import asyncio
import os
import shutil
import time
from contextlib import closing

import pytest

from bot.runtime.health import read_pulse
from bot.store.connections import connect
from bot.store.database import Database
from tests.bot.released import RELEASE
from tests.operating.host import DAY, Host
from tests.wire import StandIn

YEAR = 365 * DAY


async def days_later(host, days):
    """The running bot learns the time from a command, and then makes that day's backup."""
    before = host.backups("daily")
    host.wire.advance(days * DAY + 60)
    await host.wire.person("Tim").command(host.wire.channel(), "crazy8 rules").reply()
    await host.until(lambda: set(host.backups("daily")) - set(before))


async def test_one_is_made_each_day_and_each_expires(host):
    async with host.running(CRAZY8_BACKUP_DAYS="2"):
        [first] = await host.until(host.backups)
        (mine := host.backup_folder / "crazy8-mine.db").write_bytes(first.read_bytes())
        assert first.stat().st_mode & 0o077 == 0
        await days_later(host, 1)
        assert first.exists()
        await days_later(host, 1)
        await host.until(lambda: not first.exists())
    assert len(host.backups()) == 2
    assert mine.exists()


@pytest.mark.parametrize("host_is_ahead", [5 * YEAR, -5 * YEAR])
async def test_a_wrong_host_clock_and_restarts_lose_no_backup(tmp_path, host_is_ahead):
    async with StandIn.unhurried(time.time() - host_is_ahead) as wire:
        host = Host(wire, tmp_path)
        async with host.running():
            [first] = await host.until(host.backups)
        os.utime(first, (0, 0))
        (draft := host.backup_folder / ".crazy8.db.draft-left-by-a-crash").mkdir()

        async with host.running():
            await host.until(lambda: not draft.exists())
            assert host.backups() == [first]
            await days_later(host, 1)
        assert len(host.backups()) == 2


async def test_an_upgrade_is_backed_up_first_and_that_backup_expires_too(host):
    shutil.copy(RELEASE, host.database)
    tables = host.sql("SELECT * FROM tables")
    async with host.running():
        [old] = await host.until(
            lambda: [each for each in host.backups("schema-2") if "undated" not in each.name]
        )
        assert host.sql("PRAGMA user_version", path=old) == [(2,)]
        assert host.sql("SELECT * FROM tables", path=old) == tables
        await days_later(host, 7)
        await host.until(lambda: not old.exists())


async def test_an_upgrade_that_cannot_be_backed_up_is_not_made(host):
    shutil.copy(RELEASE, host.database)

    assert "has not been upgraded" in await host.fails("run", CRAZY8_BACKUP_FOLDER="/dev/null/backups")
    assert host.sql("PRAGMA user_version") == [(2,)]


async def test_failing_backups_are_reported_and_play_goes_on(host):
    folder = {"CRAZY8_BACKUP_FOLDER": "/dev/null/backups"}
    async with host.running(**folder) as process:
        await host.until(lambda: "Cannot write the backup" in process.output)
        await host.deal(ann := host.wire.person("Ann"))
        await host.forget(ann)
        await host.until(lambda: read_pulse(host.database).backup_problem)
        assert "FAILING" in await host.succeeds("status", **folder)
        assert "CRAZY8_BACKUP_FOLDER" in await host.fails("doctor", **folder)


async def test_turned_off_none_is_made_and_the_old_ones_go(host):
    async with host.running():
        await host.until(host.backups)
    host.wire.advance(2 * DAY)
    async with host.running(CRAZY8_BACKUP_DAYS="0"):
        await host.until(lambda: not host.backups())


async def test_forgetting_waits_for_the_bots_own_backup_and_then_empties_the_journal(tmp_path):
    await (database := Database(tmp_path / "crazy8.db")).open()
    try:
        async with database.reading_it_all:
            with closing(connect(database.path)) as reader:
                reader.executescript("BEGIN; SELECT * FROM metadata;")
                await database.write("INSERT INTO metadata VALUES ('newer', '')")
                emptying = asyncio.create_task(database.empty_journal())
                await asyncio.sleep(0)
                # Moves are not held up meanwhile.
                await database.write("DELETE FROM metadata WHERE name = 'newer'")
        assert await emptying
    finally:
        await database.close()
