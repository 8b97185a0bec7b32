"""No signal ends in a traceback."""

import asyncio
import os
import signal
from contextlib import suppress

import pytest

from tests.operating.host import PATIENCE
from tests.wire import BotProcess


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
async def test_signal_after_signal_while_commands_keep_arriving(host, number):
    if signal.getsignal(number) == signal.SIG_IGN:
        pytest.skip("the bot would inherit that it is turned off")
    async with BotProcess(host.wire, host.database) as process:
        await host.deal(host.wire.person("Ann"))
        exiting = asyncio.create_task(process.exited())
        while not exiting.done():
            for _ in range(20):
                host.wire.person("Bob").command(host.wire.channel(), "crazy8 start")
            await asyncio.sleep(0.02)
            with suppress(ProcessLookupError):
                os.kill(process.pid, number)

    assert exiting.result() in (0, -number)
    assert "Traceback" not in process.output
    assert "is sound" in await host.succeeds("doctor")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("to_workers_too", [True, False])
async def test_the_arena_stops_with_its_workers(host, number, to_workers_too):
    if signal.getsignal(number) == signal.SIG_IGN:
        pytest.skip("the arena would inherit that it is turned off")
    (host.folder / "mine.py").write_text(
        "from pathlib import Path\ndef player(view, _):\n    Path('playing').touch()\n    return view.legal[0]"
    )
    process = await host.spawn("arena", "--players", "mine:player,first", "--deals", 100_000)
    await host.until((host.folder / "playing").exists)

    (os.killpg if to_workers_too else os.kill)(process.pid, number)

    # The output ends only when the workers have gone too.
    assert await host.outcome(process) == (128 + number, "")


async def test_the_demo_stops_and_leaves_nothing(host):
    (scratch := host.folder / "scratch").mkdir()
    process = await host.spawn("demo", "--no-browser", TMPDIR=str(scratch))
    await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C stops."), PATIENCE)

    process.terminate()

    assert (await host.outcome(process)).status == 0
    assert list(scratch.iterdir()) == []


async def test_doctor_stops_while_discord_is_slow(host):
    host.wire.faults.add("GET", "/users/@me", delay=PATIENCE)
    process = await host.spawn("doctor")
    await host.until(lambda: host.wire.faults.struck)

    process.terminate()

    assert (await host.outcome(process)).status == 128 + signal.SIGTERM
