"""Paths mean what they do in a shell, and no path or flag ends in a traceback."""

import os

import pytest


async def test_a_database_in_a_folder_named_after_a_variable_is_not_left_behind(host):
    (host.folder / "$HOME").mkdir()
    (host.folder / "$HOME" / "crazy8.db").touch()

    assert "move that folder's files" in await host.fails("run", CRAZY8_DATABASE="$HOME/crazy8.db")


@pytest.mark.parametrize("path", ["~typo/x.db", ":memory:", "folder", "loop", "pipe", "x" * 300])
async def test_every_command_explains_a_path_that_cannot_be_a_database(host, path):
    (host.folder / "folder").mkdir()
    (host.folder / "loop").symlink_to("loop")
    os.mkfifo(host.folder / "pipe")

    for words in (["run"], ["doctor"], ["health"], ["status"], ["backup", "b.db"], ["restore"]):
        assert 1 <= len((await host.fails(*words, CRAZY8_DATABASE=path)).splitlines()) <= 8


async def test_a_backup_goes_where_a_shell_would_put_it(host):
    await host.create_database()
    (host.folder / "there").mkdir()

    for typed, pattern in {
        "b/": "b/crazy8-*.db",
        "there": "there/*.db",
        "~/a#b?%41.db": "home/a#b?%41.db",
    }.items():
        await host.succeeds("backup", typed)
        [copy] = host.folder.glob(pattern)
        assert host.sql("PRAGMA application_id", path=copy) == host.sql("PRAGMA application_id")
    for typed in ("", "~typo/b.db", "/dev/null/b.db", "crazy8.db", "crazy8.db-wal", "x" * 300):
        assert (await host.fails("backup", typed)).startswith("crazy8: ")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "usage"),
        ("train --seed -1", "whole number"),
        ("train --workers 99999999999", "whole number"),
        ("train --out ~typo/x", "home folder"),
        ("demo --port 70000", "not a port"),
        ("arena --players mine:nothing,first --deals 2", "illegal move (None)"),
        ("arena --players mine:five,first", "not a function"),
        ("arena --players mine:fails,first --deals 2", "mine.py, line 3: ZeroDivisionError"),
        ("arena --players mine:dies,first --deals 2", "was stopped"),
        ("arena --players broken:player,first", "SyntaxError"),
    ],
)
async def test_a_bad_flag_is_explained(host, words, said):
    (host.folder / "mine.py").write_text(
        "five = 5\ndef nothing(*_): pass\ndef fails(*_): 1 / 0\ndef dies(*_): __import__('os')._exit(3)"
    )
    (host.folder / "broken.py").write_text("def")

    assert said in await host.fails(*words.split())


async def test_output_that_nobody_reads_is_no_error_worth_showing(host):
    reading, writing = os.pipe()
    os.close(reading)
    process = await host.spawn("restore", "--list", stdout=writing)
    os.close(writing)

    assert await host.outcome(process) == (1, "")
