"""The bot as an operator first meets it: a process, its exit status and what it prints."""

import pytest

from tests.wire import BotProcess
from tests.wire.crowd import can_draw


async def test_a_day_in_the_life_of_a_host(host):
    """Here each command has an interpreter of its own, as it has on a real host."""

    async def crazy8(*words):
        return await host.outcome(await host.spawn(*words))

    wire, database, copy = host.wire, host.database, host.folder / "copies" / "copy.db"
    ann = wire.person("Ann")
    async with BotProcess(wire, database, env={"CRAZY8_LOG_LEVEL": "debug"}) as process:
        await host.until(host.is_connected)
        assert (await crazy8("health")).status == 0
        assert (await crazy8("status")).status == 0
        assert "permissions=309237681152" in process.output
        assert database.stat().st_mode & 0o077 == 0
        hand = await host.deal(ann)

        assert "Another crazy8 process" in await host.fails("run")
        status, said = await crazy8("doctor")
        assert (status, "1 playing" in said, "oauth2/authorize" in said) == (0, True, True)
        assert (await crazy8("backup", copy)).status == 0
        assert "already exists" in await host.fails("backup", copy)

        assert await process.terminate() == 0
        assert not host.is_connected()
        assert not database.with_name("crazy8.db-wal").exists()
    assert process.output.count("Commands synced") == 1
    assert "Traceback" not in process.output
    assert wire.token not in process.output

    assert (await crazy8("restore", copy)).status == 0
    async with host.running() as restored:
        assert await can_draw(ann, hand)
        assert restored.output.count("Commands synced") == 2


async def test_the_health_check_follows_the_gateway(host):
    async with host.process():
        await host.until(host.is_connected)
        # With nothing listening, the bot cannot reconnect once its spare connections are cut too.
        await host.wire._runner.sites.copy().pop().stop()
        await host.until(lambda: host.wire.gateway.cut() or not host.is_connected())


@pytest.mark.parametrize(
    ("command", "settings", "said"),
    [
        ("run", {"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ("run", {"DISCORD_TOKEN": "wrong"}, "Discord rejected DISCORD_TOKEN"),
        ("run", {"CRAZY8_DATABASE": "/dev/null/crazy8.db"}, "Cannot use the database"),
        ("doctor", {"DISCORD_TOKEN": "wrong"}, "Discord rejected DISCORD_TOKEN"),
        ("doctor", {"CRAZY8_DATABASE": "/dev/null/crazy8.db"}, "not a writable folder"),
    ],
)
async def test_a_bad_setting_gets_a_short_message_and_a_failing_exit(host, command, settings, said):
    status, output = await host.crazy8(command, **settings)
    assert status == 1
    assert said in output
    assert len(output.splitlines()) <= 5
    assert host.wire.gateway.identifies == 0
