"""A damaged, emptied or half-copied database is noticed, and the message says how to restore."""

import os

import pytest

from bot.store.soundness import CHECKED_AT_A_GLANCE


def cut_to(size):
    return lambda host: os.truncate(host.database, size(host.database.stat().st_size))


def overwrite_the_header(host):
    with host.database.open("r+b") as file:
        file.write(bytes(100))


def enlarge(host):
    host.sql("INSERT INTO metadata VALUES ('ballast', zeroblob(?))", CHECKED_AT_A_GLANCE)


HARMS = {
    "an index page zeroed": lambda host: host.zero_an_index(),
    "emptied": cut_to(lambda size: 0),
    "cut in half": cut_to(lambda size: size // 2),
    "the header overwritten": overwrite_the_header,
}


@pytest.mark.parametrize("harm", HARMS)
async def test_run_health_and_doctor_all_notice(host, harm):
    await host.create_database()
    HARMS[harm](host)
    before = host.database.read_bytes()

    for command in ("run", "health", "doctor"):
        assert "run: crazy8 restore" in await host.fails(command)
    assert host.wire.gateway.identifies == 0
    assert host.database.read_bytes() == before


@pytest.mark.parametrize("lost", [100, CHECKED_AT_A_GLANCE // 4096 // 100 * 4096])
async def test_a_large_file_that_is_cut_short_does_not_start(host, lost):
    await host.create_database()
    enlarge(host)
    cut_to(lambda size: size - lost)(host)

    assert "cut short" in await host.fails("run")
    assert host.wire.gateway.identifies == 0


async def test_damage_deep_in_a_large_file_stops_the_bot_and_costs_no_backup(host):
    await host.create_database()
    enlarge(host)
    async with host.running():
        backups = await host.until(host.backups)
    host.zero_an_index()
    host.wire.advance(30 * 24 * 60 * 60)

    assert "run: crazy8 restore" in await host.fails("run")
    assert host.backups() == backups
    assert "run: crazy8 restore" in await host.fails("health")
    logins = host.wire.gateway.identifies
    assert "run: crazy8 restore" in await host.fails("run")
    assert host.wire.gateway.identifies == logins

    await host.succeeds("restore")
    async with host.running():
        await host.succeeds("health")


async def test_damage_that_a_click_runs_into_stops_the_bot(host):
    async with host.process() as process:
        await host.until(host.backups)
        host.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        host.zero_an_index()
        # A write from outside makes the bot drop the pages that it has in memory.
        host.sql("INSERT INTO metadata VALUES ('touched', '')")
        await host.wire.person("Ann").command(host.wire.channel(), "crazy8 start")

        assert await process.exited() == 1
    assert "run: crazy8 restore" in process.output


async def test_a_good_file_put_back_by_hand_clears_the_finding(host):
    await host.create_database()
    good = host.database.read_bytes()
    host.zero_an_index()
    await host.fails("doctor")
    host.database.write_bytes(good)

    async with host.running():
        await host.succeeds("health")


async def test_a_vanished_database_is_not_made_anew_over_its_backups(host):
    async with host.running():
        await host.until(host.backups)
    host.database.unlink()

    for command in ("run", "health", "doctor"):
        assert "is missing now" in await host.fails(command)
    assert not host.database.exists()


async def test_a_damaged_database_is_not_backed_up(host):
    await host.create_database()
    host.zero_an_index()

    assert "run: crazy8 restore" in await host.fails("backup", "copy.db")
    assert not (host.folder / "copy.db").exists()
