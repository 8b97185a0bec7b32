"""`--version`, `status` and `doctor`."""

import json
import os
import sqlite3
import time
import tomllib

import pytest

from bot.cli import main
from bot.publish.permissions import LEAST_PERMISSIONS
from bot.runtime.health import read_pulse
from tests.wire import payloads
from tests.wire.process import ROOT


async def test_the_version_is_the_projects(host):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert await host.succeeds("--version") == f"crazy8 {version}\n"


async def test_status_tells_what_the_bot_is_doing(host):
    ann = host.wire.person("Ann")
    host.wire.guild()
    async with host.running():
        await ann.click(await host.deal(ann), "Draw").private_reply()
        await host.until(lambda: host.backups() and read_pulse(host.database).reading.median_answer)
        await host.until(lambda: read_pulse(host.database).servers == 2)
        said = await host.succeeds("status")
        figures = json.loads(await host.succeeds("status", "--json"))

    rows = {line[:15].strip(): line[16:] for line in said.splitlines()}
    assert (rows["Servers"], rows["Tables"]) == ("2", "1 live, 0 parked, 0 slow")
    assert rows["Bot"].startswith("connected")
    assert rows["Turns a minute"].isdecimal()
    assert rows["Answer times"].startswith("median")
    assert rows["Refused"].startswith("0 dropped clicks")
    assert "ago), in" in rows["Last backup"]
    assert (figures["live_tables"], figures["last_backup"]["path"]) == (1, str(host.backups()[0]))
    assert "not running" in await host.fails("status")


@pytest.mark.parametrize("written_in", [-60, 10**8])
async def test_a_killed_bot_is_unhealthy_even_if_the_clock_went_back(host, written_in):
    async with host.process():
        await host.until(host.is_connected)
    os.utime(host.folder / "crazy8.db.status", (0, time.time() + written_in))

    assert await host.fails("health") == "not connected\n"


def installs(scopes, permissions):
    defaults = {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}
    return {"integration_types_config": {"0": defaults, "1": {}}}


@pytest.mark.parametrize(
    ("settings", "status", "said"),
    [
        (installs(["applications.commands", "bot"], LEAST_PERMISSIONS.value), 0, "ok       application"),
        (installs(["applications.commands"], 0), 0, "Add the scope bot"),
        (installs(["bot"], LEAST_PERMISSIONS.value - (1 << 15)), 0, "does not ask for Attach Files."),
        ({"integration_types_config": {"1": {}}}, 1, "Tick Guild Install"),
        ({"bot_require_code_grant": True}, 1, "Code Grant"),
        ({"interactions_endpoint_url": "https://example.com"}, 1, "Interactions Endpoint URL"),
    ],
)
async def test_doctor_reads_the_install_settings(host, monkeypatch, settings, status, said):
    monkeypatch.setattr(payloads, "application", lambda wire: payloads.APPLICATION | settings)

    outcome = await host.crazy8("doctor")

    assert (outcome.status, said in outcome.said) == (status, True), outcome.said
    assert f"SQLite: {sqlite3.sqlite_version}" in outcome.said
    assert list(host.folder.iterdir()) == []


def with_old_sqlite():
    sqlite3.sqlite_version, sqlite3.sqlite_version_info = "3.34.1", (3, 34, 1)
    main()


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_an_old_sqlite_is_named(host, command):
    said = await host.fails(command, CRAZY8_STAND_IN_MAIN=f"{__name__}:with_old_sqlite")
    assert "SQLite 3.34.1, and 3.35 is needed" in said
