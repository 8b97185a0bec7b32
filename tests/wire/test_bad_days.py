"""Rate limits, faults, reconnections and crashes."""

import asyncio
import signal
import socket
import time
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from tests.wire import BotProcess, StandIn
from tests.wire.faults import Faults
from tests.wire.loopback import API, only_loopback, pointed_at
from tests.wire.rates import Rate
from tests.wire.scene import refused
from tests.wire.toy_bot import ToyBot


async def replies(wire, method, paths):
    """Status, body and headers, from a client that neither waits nor retries."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {wire.token}"}) as session:
        made = []
        for path in paths:
            async with session.request(method, wire.address + API + path, json={"content": "x"}) as reply:
                made.append((reply.status, await reply.json(), reply.headers))
        return made


async def test_the_sixth_post_in_a_channel_and_the_fifty_first_request_are_limited(clock):
    async with StandIn(clock=lambda: 1_800_000_000) as wire:
        *allowed, (status, body, _) = await replies(
            wire, "POST", [f"/channels/{wire.channel().id}/messages"] * 6
        )
        assert [headers["X-RateLimit-Remaining"] for *_, headers in allowed] == list("43210")
        assert (status, body["global"]) == (429, False)
        wire.advance(5)
        *allowed, (status, body, _) = await replies(wire, "GET", ["/users/@me"] * 51)
        assert ({status for status, *_ in allowed}, status, body["global"]) == ({200}, 429, True)


async def test_edits_to_a_message_over_an_hour_old_have_a_cap_of_their_own(scene):
    sent = await scene.route().send("old")
    scene.wire.rates.enabled = True
    scene.wire.advance(3601)
    made = await replies(scene.wire, "PATCH", [f"/channels/{scene.channel.id}/messages/{sent.id}"] * 4)
    assert [(status, body.get("code")) for status, body, _ in made] == [(200, None)] * 3 + [(429, 30046)]


async def test_discord_py_paces_itself_by_a_tokens_headers(scene):
    scene.wire.rates.enabled, scene.wire.rates.per_token = True, Rate(1, 0.1)
    _, seen = await scene.ask()
    await seen.response.send_message("one")
    began = time.monotonic()
    for _ in range(2):
        await seen.followup.send("more")
    assert time.monotonic() - began >= 0.1
    assert scene.wire.traffic.statuses[429] == 0


async def test_a_scripted_fault_strikes_only_the_next_matching_requests(scene):
    scene.wire.faults.add("PATCH", "/channels/*", code=50013, times=2)
    scene.wire.faults.add("POST", "/channels/*", status=429, retry_after=0.01)
    sent = await scene.route().send("one")
    for _ in range(2):
        with refused(50013):
            await sent.edit(content="two")
    await sent.edit(content="three")
    assert (scene.channel.messages[0].edits, scene.wire.traffic.statuses[429]) == (1, 1)


@pytest.mark.parametrize("after", [False, True])
async def test_a_connection_drops_before_or_after_the_request_takes_effect(scene, after):
    scene.wire.faults.add("POST", "/channels/*", drop=True, after=after)
    with pytest.raises(aiohttp.ClientError):
        await scene.route().send("hello")
    assert len(scene.channel.messages) == after


async def test_a_delayed_edit_can_be_overtaken(scene):
    _, seen = await scene.ask()
    sent = (await seen.response.send_message("one")).resource
    fault = scene.wire.faults.add("PATCH", "/webhooks/*", delay=0.3)
    slow = asyncio.create_task(sent.edit(content="older"))
    await scene.wire.until(lambda: fault.times == 0)
    await scene.route().get_partial_message(sent.id).edit(content="newer")
    await slow
    assert scene.channel.messages[0].text == "older"


async def test_answering_again_after_a_lost_reply_is_a_second_acknowledgement(scene):
    scene.wire.faults.add("POST", "/interactions/*", status=429, retry_after=0.01, after=True)
    sent, seen = await scene.ask()
    with refused(40060):
        await seen.response.send_message("hello")
    assert (sent.acknowledged, scene.wire.traffic.error_codes[40060]) == (True, 1)


def test_random_faults_follow_their_seed_and_share():
    def run(seed, path="/webhooks/1/t"):
        faults = Faults()
        faults.randomly(0.05, seed=seed)
        return [faults.pick("POST", path) for _ in range(2000)]

    assert run(1) == run(1) != run(2)
    assert 70 < sum(fault is not None for fault in run(1)) < 130
    assert not any(run(1, "/users/@me"))


@pytest.mark.parametrize("how", ["disconnect", "cut"])
async def test_a_resume_replays_what_the_bot_missed(scene, how):
    gateway = scene.wire.gateway
    message = await scene.ann.command(scene.channel, "toy count").reply()
    getattr(gateway, how)()
    assert (await scene.ann.click(message, "Add")).acknowledged
    assert (gateway.identifies, gateway.resumes, message.edits) == (1, 1, 1)
    assert gateway.heartbeats >= 2


async def test_a_session_that_cannot_resume_loses_its_events_and_identifies_again(scene):
    await scene.bot.wait_until_ready()
    scene.wire.gateway.disconnect(resumable=False)
    lost = scene.ann.command(scene.channel, "toy count")
    await scene.wire.until(lambda: scene.wire.gateway.connected)
    assert (await scene.ann.command(scene.channel, "toy count")).acknowledged
    assert (scene.wire.gateway.identifies, lost.acknowledged) == (2, False)


async def test_each_server_arrives_on_its_own_shard(clock):
    async with StandIn(shards=2, clock=lambda: 1_800_000_000) as wire:
        wire.advance(0.0015)
        guilds = wire.home, wire.guild()
        async with wire.running(ToyBot()) as bot:
            await bot.wait_until_ready()
            assert {bot.get_guild(guild.id).shard_id for guild in guilds} == {0, 1}


async def test_a_wrong_token_is_rejected():
    async with StandIn() as wire, ToyBot() as bot:
        with wire.addresses(), pytest.raises(discord.LoginFailure):
            await bot.login("wrong")


async def test_a_child_process_can_be_killed_and_answers_old_buttons_when_it_is_back(tmp_path):
    async with (
        StandIn.unhurried() as wire,
        BotProcess(wire, tmp_path / "db", main="tests.wire.toy_bot:main") as process,
    ):
        ann = wire.person("Ann")
        message = await ann.command(wire.channel(), "toy count").reply()
        assert await process.kill() == -signal.SIGKILL
        await process.start()
        assert (await ann.click(message, "Add").reply()).text == "Count 1"
        assert await process.terminate() == -signal.SIGTERM


def test_only_loopback_names_reach_the_resolver():
    resolver = Mock()
    for host in ("127.0.0.1", "::1", "localhost", b"localhost"):
        only_loopback(resolver)(host, 80)
    with pytest.raises(socket.gaierror):
        only_loopback(resolver)("elsewhere.invalid", 80)
    assert resolver.call_count == 4


def test_discord_py_is_only_ever_pointed_at_loopback():
    with pytest.raises(ValueError, match="loopback"), pointed_at("http://elsewhere.invalid"):
        pass
