"""The bot as an operator meets it: a process, its exit status and what it prints."""

import pytest

from bot.runtime.health import is_healthy
from tests.wire import BotProcess, StandIn
from tests.wire.crowd import can_draw


@pytest.fixture
async def wire():
    async with StandIn.unhurried() as wire:
        yield wire
    assert wire.violations == []


async def crazy8(wire, database, *args, **env):
    process = BotProcess(wire, database, args=args, env=env)
    printed_before = len(process.output) if database.with_suffix(".db.log").exists() else 0
    await process.start(wait=False)
    status = await process.exited()
    assert "Traceback" not in process.output
    assert wire.token not in process.output
    return status, process.output[printed_before:]


async def test_a_day_in_the_life_of_a_host(wire, database, tmp_path):
    channel, ann, copy = wire.channel(), wire.person("Ann"), tmp_path / "copies" / "copy.db"
    async with BotProcess(wire, database, env={"CRAZY8_LOG_LEVEL": "debug"}) as process:
        await wire.until(lambda: is_healthy(database))
        assert (await crazy8(wire, database, "health"))[0] == 0
        assert "permissions=309237681152" in process.output
        assert database.stat().st_mode & 0o077 == 0
        lobby = await ann.command(channel, "crazy8 start").reply()
        hand = await ann.click(lobby, "Deal").private_reply()

        status, said = await crazy8(wire, database, "run")
        assert (status, "Another crazy8 process" in said) == (1, True)
        status, said = await crazy8(wire, database, "doctor")
        assert (status, "1 playing" in said, "oauth2/authorize" in said) == (0, True, True)
        assert (await crazy8(wire, database, "backup", str(copy)))[0] == 0
        status, said = await crazy8(wire, database, "backup", str(copy))
        assert (status, "already exists" in said) == (1, True)

        assert await process.terminate() == 0
        assert not is_healthy(database)
        assert not database.with_name("crazy8.db-wal").exists()
    assert process.output.count("Commands synced") == 1

    async with BotProcess(wire, copy) as restored:
        assert await can_draw(ann, hand)
        assert "Commands synced" in restored.output


async def test_the_health_check_follows_the_gateway(wire, database):
    async with BotProcess(wire, database):
        await wire.until(lambda: is_healthy(database))
        # With nothing listening, the bot cannot reconnect once its spare connections are cut too.
        await wire._runner.sites.copy().pop().stop()
        await wire.until(lambda: wire.gateway.cut() or not is_healthy(database))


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
async def test_a_bad_setting_gets_a_short_message_and_a_failing_exit(wire, database, command, settings, said):
    status, output = await crazy8(wire, database, command, **settings)
    assert status == 1
    assert said in output
    assert len(output.splitlines()) <= 5
    assert wire.gateway.identifies == 0
