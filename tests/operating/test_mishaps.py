"""What can befall a running bot, and the slips of whoever runs it."""

import os
import shutil
from types import SimpleNamespace

import discord
import pytest

from bot.cli.login import login_explained
from bot.runtime.settings import Settings
from bot.runtime.setup_error import SetupError
from bot.store.backups import Backups
from bot.store.failures import explained
from tests.bot.released import RELEASE
from tests.wire.crowd import can_draw


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_database_lost_under_the_bot_is_rescued(host, replaced):
    ann = host.wire.person("Ann")
    async with host.process() as process:
        [daily] = await host.until(host.backups)
        hand = await host.deal(ann)
        if replaced:
            shutil.copy(daily, host.folder / "other.db").replace(host.database)
        else:
            host.database.unlink()
        assert await process.exited() == 1
    [rescued] = host.backups("rescued")
    assert f"Every move is saved in {rescued}" in process.output
    if replaced:
        assert host.sql("SELECT count(*) FROM tables") == [(0,)]

    said = await host.succeeds("restore", *([rescued.name] if replaced else []))

    assert "You can start the bot now" in said
    async with host.running():
        assert await can_draw(ann, hand)


async def test_the_bot_holds_on_to_a_deleted_database_until_it_can_save_it(host):
    async with host.process() as process:
        # The file appears before its draft's folder is cleared away.
        await host.until(lambda: "Backed up" in process.output)
        shutil.rmtree(host.backup_folder)
        host.backup_folder.touch()
        host.database.unlink()
        await host.until(lambda: "Do not stop the bot" in process.output)
        await host.deal(host.wire.person("Ann"))
        host.backup_folder.unlink()
        assert await process.exited() == 1
    assert host.sql("SELECT count(*) FROM tables", path=host.backups("rescued")[0]) == [(1,)]


async def test_a_token_reset_under_the_bot_is_named(host):
    async with host.process() as process:
        host.wire.token = "reset"
        host.wire.gateway.cut()
        assert await process.exited() == 1
    assert "Discord rejected DISCORD_TOKEN" in process.output


@pytest.mark.parametrize(("status", "said"), [(401, "rejected DISCORD_TOKEN"), (503, "Cannot reach")])
def test_a_refused_gateway_address_is_explained_by_its_cause(status, said):
    cause = discord.HTTPException(SimpleNamespace(status=status, reason=""), "")
    with pytest.raises(SetupError, match=said), login_explained():
        raise discord.GatewayNotFound from cause


@pytest.mark.skipif(os.name == "nt", reason="there the pulse has to go stale")
async def test_a_killed_bot_is_not_running_though_its_pulse_is_fresh(host):
    async with host.process():
        await host.until(host.is_connected)
    os.utime(host.folder / "crazy8.db.status")

    assert await host.fails("health") == "not connected\n"
    assert "not running" in await host.fails("status")


async def test_a_move_to_a_new_machine_asks_for_the_list_of_the_forgotten(host):
    await host.create_database()
    (host.folder / "crazy8.db.forgotten").write_text("junk")
    assert "crazy8.db.forgotten along" in await host.succeeds("backup", "copy.db")

    said = await host.succeeds("restore", "copy.db", CRAZY8_DATABASE="new/")

    assert "before you start the bot" in said
    assert "You can start the bot now" not in said
    for words in (["doctor"], ["restore", "copy.db"]):
        assert "not a readable list" in await host.succeeds(*words)


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
async def test_a_failed_restore_by_root_leaves_nothing_of_roots(host):
    os.chown(host.folder, 10008, 10008)
    await host.fails("restore")
    assert [path for path in host.folder.iterdir() if path.stat().st_uid == 0] == []


def test_a_lock_that_may_not_be_written_is_named(tmp_path):
    (lock := tmp_path / "crazy8.db.lock").touch()
    with pytest.raises(SetupError, match=r"write to .*crazy8\.db\.lock"), explained(tmp_path / "crazy8.db"):
        raise PermissionError(13, "Permission denied", str(lock))


async def test_what_a_restore_replaced_is_described_truly(host):
    await host.create_database()
    await host.succeeds("backup", "copy.db")

    assert "deleted at the next start" in await host.succeeds("restore", "copy.db", CRAZY8_BACKUP_DAYS="0")
    assert "may be damaged" in await host.succeeds("restore", "--list")


async def test_status_notices_a_damaged_page(host):
    await host.create_database()
    host.zero_an_index()
    assert "run: crazy8 restore" in await host.fails("status")


@pytest.mark.parametrize("command", ["health", "restore"])
async def test_the_wrong_folder_is_suspected(host, command):
    assert "Is this the bot's folder?" in await host.fails(command)


def test_a_daily_backup_is_newer_than_the_upgrades_of_the_same_second(tmp_path):
    backups = Backups(Settings(tmp_path / "crazy8.db"))
    backups.folder.mkdir()
    for reason in ("daily", "schema-2"):
        (backups.folder / f"crazy8.db.20270101T000000Z.{reason}.db").touch()
    assert [backup.reason for backup in backups.restorable()] == ["daily", "schema-2"]


async def test_doctor_explains_an_old_database(host):
    shutil.copy(RELEASE, host.database)
    said = await host.succeeds("doctor")
    assert "set aside as unreadable" in said
    assert "next start will upgrade it" in said


async def test_doctor_warns_of_a_misspelt_setting_and_of_a_list_left_alone(host):
    (host.folder / "crazy8.db.forgotten").touch()
    said = await host.succeeds("doctor", CRAZY8_DATABSE="x.db")
    assert "CRAZY8_DATABSE is ignored. Did you mean CRAZY8_DATABASE?" in said
    assert "without its database" in said
