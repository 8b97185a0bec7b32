"""The demo's simulated members, and skipping time."""

import asyncio
import re

from bot.demo.extras import Extras
from bot.demo.preview import TICK
from tests.bot.demo_tab import browsing, candidates


async def until_idle(extras):
    while await extras.act():
        pass


async def test_only_the_extra_who_is_invited_joins(room):
    extras, ann = Extras(room.world), room.players[0]
    await ann.type("crazy8 start")
    await ann.press_table("Options")
    await ann.press("Players")
    await ann.press("Make it invitation-only")
    async with browsing(room) as (_, tab):
        await tab.use("select", "Who may join", values=[candidates(tab, "Who may join")["Sasha"]])
    await until_idle(extras)

    assert [person.name for person in (await room.game()).table.people.values()] == ["Ann", "Sasha"]


async def test_the_extras_leave_a_match_for_the_season_and_for_a_moderator_to_void(room):
    extras, ann = Extras(room.world), room.players[0]
    await extras.start_a_match()
    await until_idle(extras)

    await ann.type("crazy8 leaderboard")
    season = (await ann.press("This month")).text
    assert sorted(re.findall(r"\*\*(\w+)\*\* · \S+ · 1 match", season)) == ["Robin", "Sasha"]
    [matches] = (await ann.type("crazy8 moderate", player=extras.members[0])).menus
    assert len(matches["options"]) == 1


async def test_a_skip_brings_a_slow_games_reminder(room):
    extras, ann = Extras(room.world), room.players[0]
    room.croupier.stack(["4C QH 8S 9D 2H 3H 5H", "KS JS 7S 6S 5S 4S 3S"], "9H")
    await ann.type("crazy8 challenge", player=extras.members[0], pace="slow")
    await until_idle(extras)
    (thread,), began = room.world.channel.threads, room.env.now()
    assert "Your turn" in await ann.type("crazy8 games")

    async with browsing(room) as (preview, tab):
        for skip in ("hours", "hours", "hours", "minute"):
            await tab.act("focus", target_id=f"skip:{skip}")
        clock = asyncio.create_task(preview.keep_time())
        while (room.env.now() - began).total_seconds() < 18 * 3600 + 60:
            assert not clock.done()
            await asyncio.sleep(TICK)
    await clock

    assert "still your turn" in room.public(thread)[-1]


async def test_one_person_sees_a_tournament_through_with_the_extras(room):
    extras, ann = Extras(room.world), room.players[0]
    sign_up = await ann.type("crazy8 tournament", length="single", rounds=1)
    await until_idle(extras)
    await ann.press("Join", sign_up)
    await ann.press("Start", sign_up)

    for wait in (1, 65):
        await room.wait(wait)
        (thread,) = room.world.channel.threads
        seated = ann.at(thread)
        await seated.press("My hand", room.public(thread)[-1])
        await until_idle(extras)
        while await seated.move():
            await until_idle(extras)
        assert "My place" in seated.screen.labels
    await room.wait(1)

    assert "wins the tournament" in room.public()[-1]
