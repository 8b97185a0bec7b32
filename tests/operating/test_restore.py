"""`crazy8 restore` puts a backup back safely, and forgets again."""

import os
import shutil

import pytest

from bot.model.person import Person
from bot.store.forgotten import ForgottenList
from bot.store.identities import pack
from tests.bot.released import RELEASE, SAVED
from tests.operating.host import DAY
from tests.wire.crowd import can_draw


async def test_a_restore_forgets_again_and_keeps_everyone_else(host):
    ann, bob = host.wire.person("Annika"), host.wire.person("Bobbie")
    async with host.running():
        hand, _ = await host.deal(ann), await host.deal(bob)
        await host.succeeds("backup", "copy.db")
        await host.forget(bob)
        assert "Another crazy8 process" in await host.fails("restore", "copy.db")
    copy = (host.folder / "copy.db").read_bytes()
    listed = (host.folder / "crazy8.db.forgotten").read_text()
    assert b"Bobbie" in copy
    assert str(bob.id) not in listed

    assert "forgotten again: 1" in await host.succeeds("restore", "copy.db")

    assert not host.holds(bob.id, "Bobbie")
    assert (host.folder / "copy.db").read_bytes() == copy
    assert host.database.stat().st_mode & 0o077 == 0
    async with host.running():
        assert await can_draw(ann, hand)


async def test_someone_who_came_back_keeps_what_they_played_since(host):
    bob = host.wire.person("Bobbie")
    async with host.running():
        await host.deal(bob)
        await host.succeeds("backup", "before.db")
        await host.forget(bob)
        hand = await host.deal(bob)
        await host.succeeds("backup", "after.db")

    await host.succeeds("restore", "before.db")
    assert not host.holds(bob.id, "Bobbie")
    assert "forgotten again: 0" in await host.succeeds("restore", "after.db")
    async with host.running():
        assert await can_draw(bob, hand)


async def test_a_backup_copied_into_place_by_hand_is_forgotten_again_at_the_start(host):
    bob = host.wire.person("Bobbie")
    async with host.running():
        await host.deal(bob)
        await host.succeeds("backup", "copy.db")
        await host.forget(bob)
    shutil.copy(host.folder / "copy.db", host.database)
    assert host.holds(bob.id, "Bobbie")

    async with host.running():
        assert not host.holds(bob.id, "Bobbie")


@pytest.mark.parametrize("had_a_secret", [True, False])
async def test_a_backup_from_before_the_upgrade_is_forgotten_again(host, had_a_secret):
    """Schema 2 made its secret at the first daily deal, so each upgrade of a file without one differs."""
    shutil.copy(RELEASE, host.database)
    if not had_a_secret:
        host.sql("DELETE FROM facts WHERE name = 'daily key'")
    stays, goes, *_ = (each for each in SAVED["people"] if host.holds(each["id"], each["name"]))
    (bob := host.wire.person(goes["name"])).id = goes["id"]
    async with host.running():
        await host.forget(bob)
    [old] = host.backups("schema-2")

    await host.succeeds("restore", old.name)

    assert not host.holds(goes["id"], goes["name"])
    assert host.holds(stays["id"], stays["name"])
    assert host.sql("SELECT count(*) FROM careers WHERE played_at < 1e9") == [(0,)]


async def test_the_backups_alone_are_enough_after_the_disk_is_lost(host):
    bob = host.wire.person("Bobbie")
    async with host.running():
        await host.until(host.backups)
        await host.deal(bob)
    host.wire.advance(DAY + 60)
    async with host.running():
        await host.until(lambda: len(host.backups()) == 2)
        await host.forget(bob)
    assert b"Bobbie" in host.backups()[-1].read_bytes()
    for name in ("crazy8.db", "crazy8.db.forgotten"):
        (host.folder / name).unlink()

    assert "forgotten again: 1" in await host.succeeds("restore")
    assert not host.holds(bob.id, "Bobbie")


async def test_every_name_in_a_large_backup_can_be_wiped(host):
    await host.create_database()
    people = [Person(key, 10**18 + key, f"Someone {key:04}") for key in range(1, 301)]
    for person in people:
        host.sql("INSERT INTO identities (person, scope, packed) VALUES (?, 1, ?)", person.key, pack(person))
    await host.succeeds("backup", "copy.db")
    for person in people:
        ForgottenList(host.database).add(person, 1_800_000_000_000 + person.key)

    await host.succeeds("restore", "copy.db")

    assert b"Someone" not in host.database.read_bytes()


def test_a_torn_line_in_the_list_loses_no_other(tmp_path):
    listed = ForgottenList(tmp_path / "crazy8.db")
    listed.add(Person(1, 11), 100)
    listed.add(Person(2, 22), 200)
    os.truncate(listed.path, listed.path.stat().st_size - 5)
    listed.add(Person(3, 33), 300)

    assert [entry.key for entry in listed.since(0)] == [1, 3]


async def test_with_no_name_it_takes_the_newest_good_backup_and_keeps_what_it_replaces(host):
    for count in (1, 2, 3):
        async with host.running():
            await host.until(lambda count=count: len(host.backups()) == count)
        host.wire.advance(DAY + 60)
    _, second, third = host.backups()
    assert "is sound, so nothing was changed" in await host.fails("restore")
    assert second.name in await host.succeeds("restore", "--list")
    host.zero_an_index(third)
    host.zero_an_index()
    damaged = host.database.read_bytes()

    said = await host.succeeds("restore")

    assert f"Cannot restore {third}" in said
    assert f"from {second}" in said
    assert [each.read_bytes() for each in host.backups("replaced-1")] == [damaged]


async def test_the_journal_of_a_killed_bot_goes_with_the_file_that_is_replaced(host):
    async with host.process():
        await host.until(host.backups)
        await host.deal(host.wire.person("Ann"))
    assert (host.folder / "crazy8.db-wal").stat().st_size

    await host.succeeds("restore", host.backups()[0])

    assert host.sql("SELECT count(*) FROM tables") == [(0,)]
    assert host.sql("SELECT count(*) FROM tables", path=host.backups("replaced-1")[0]) == [(1,)]


async def test_an_unfit_file_changes_nothing(host):
    await host.create_database()
    before = host.database.read_bytes()
    (host.folder / "half.db").write_bytes(before[: len(before) // 2])
    (host.folder / "empty.db").touch()
    (host.folder / "newer.db").write_bytes(before)
    host.sql("PRAGMA user_version = 99", path=host.folder / "newer.db")
    host.sql("CREATE TABLE recipes (name)", path=host.folder / "other.db")

    for name, said in {
        "half.db": "cut short",
        "empty.db": "is empty",
        "newer.db": "newer version",
        "other.db": "another program's",
        "typo.db": "does not exist",
        ".": "is a folder",
        "crazy8.db": "the database itself",
    }.items():
        assert said in await host.fails("restore", name)
    assert "another program's" in await host.fails("restore", "crazy8.db", CRAZY8_DATABASE="other.db")
    assert host.database.read_bytes() == before
    assert not host.backups()


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
async def test_after_a_restore_by_root_the_files_are_still_the_bots(host):
    await host.create_database()
    await host.succeeds("backup", "copy.db")
    os.chown(host.database, 10008, 10008)

    await host.succeeds("restore", "copy.db")

    assert {path.stat().st_uid for path in (host.database, host.backup_folder, *host.backups())} == {10008}
