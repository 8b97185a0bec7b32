"""A crash loop cannot use up the day's gateway logins."""

import configparser
from types import SimpleNamespace

import pytest
from discord import SessionStartLimits

from bot.cli import login_guard
from bot.cli.login_guard import LoginGuard
from bot.runtime.health import read_pulse
from tests.operating.host import DAY
from tests.wire.process import ROOT


@pytest.mark.parametrize("shards", [1, 16])
async def test_three_days_of_crashing_every_second_never_run_out_and_never_give_up(monkeypatch, shards):
    now, logins = 0.0, [0, 0, 0, 0]

    async def sleep(seconds):
        nonlocal now
        now += seconds

    async def limits():
        left, reset_after = 1000 - logins[int(now // DAY)], 1000 * (DAY - now % DAY)
        return SessionStartLimits(total=1000, remaining=left, reset_after=reset_after, max_concurrency=1)

    monkeypatch.setattr(login_guard, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(login_guard, "asyncio", SimpleNamespace(sleep=sleep))
    while now < 3 * DAY:
        await LoginGuard(limits).wait_for_turn()
        logins[int(now // DAY)] += shards
        now += 1

    assert all(900 < count < 1000 for count in logins[:3])


async def test_a_start_waits_until_discord_has_logins_again(host):
    gateway, process = host.wire.gateway, host.process()
    gateway.identifies = 990
    await process.start(wait=False)
    try:
        await host.until(lambda: "Only 10 of today's 1000 gateway logins" in process.output)
        await host.until(lambda: (pulse := read_pulse(host.database)) and pulse.login_in)
        assert "gateway logins" in await host.fails("health")
        assert "gateway logins" in await host.fails("status")
        assert "warning  token: only 10" in await host.succeeds("doctor")
        assert gateway.identifies == 990

        gateway.identifies = 0
        await host.until(host.is_connected)
    finally:
        await process.kill()


async def test_a_running_bot_that_loses_its_session_waits_too_and_can_be_stopped(host):
    async with host.running() as process:
        host.wire.gateway.identifies = 990
        host.wire.gateway.disconnect(resumable=False)
        await host.until(lambda: "gateway logins are left" in process.output)
    assert host.wire.gateway.identifies == 990


def test_the_unit_starts_at_boot_and_never_gives_up():
    unit = configparser.ConfigParser()
    unit.read(ROOT / "deploy" / "crazy8.service")

    assert unit["Install"]["WantedBy"] == "multi-user.target"
    assert (unit["Service"]["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == ("always", "0")
