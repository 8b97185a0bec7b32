"""What every act of moderation shares: who may, the question first, the announcement and the log."""

import asyncio

import pytest

from bot.service import moderating
from tests.scenarios.club import MINUTE
from tests.scenarios.moderating import (
    ask_to_bar,
    ask_to_confine,
    ask_to_erase,
    ask_to_void,
    bar,
    beats,
    lift_bar,
    log,
    said_in,
)
from tests.scenarios.reading import labels, text
from tests.scenarios.ways_in import BARRED

ACTS = ("bar", "lift", "void", "confine", "erase")


async def question(club, act, by):
    """A new channel, the question about an act in it, and the words that the act is told in."""
    await beats(club, club.ann, club.bob)
    place = club.at()
    if act == "bar":
        return (
            place,
            await ask_to_bar(place, by, club.ann),
            "barred Ann from this server's tables and rankings.",
        )
    if act == "lift":
        await bar(club.at(), club.moderator, club.ann)
        return place, await ask_to_bar(place, by, club.ann, "Lift"), "lifted the bar on Ann."
    if act == "void":
        return (
            place,
            await ask_to_void(place, by, club.ann),
            "voided the rating changes of a match played by Ann.",
        )
    if act == "erase":
        return place, await ask_to_erase(place, by), "erased this server's records."
    told = f"added <#{place.channel.id}> to the channels where tables can open."
    return place, await ask_to_confine(place, by, place.channel), told


async def state(club, place):
    """What any act would change."""
    return await place.ranking(), await place.told(club.moderator, "crazy8 moderate")


@pytest.mark.parametrize("act", ACTS)
async def test_each_act_asks_first_and_is_announced_and_listed_with_who_did_it(club, act):
    place, asked, told = await question(club, act, club.wire.person("Max", manage_guild=True))
    before = await state(club, place)
    assert (said_in(place), "Max" in before[1]) == ([], False)
    await place.press(asked.viewer, "Yes", asked)
    assert said_in(place) == [f"Max {told}"]
    await club.restart()
    assert (await log(place, club.moderator))[0] == f"Max {told}"
    assert (await place.ranking() == before[0]) is (act == "confine")
    assert not club.wire.pings


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize("why", ["says no", "has lost the permission"])
async def test_nothing_happens_without_a_yes_from_someone_who_still_may(club, act, why):
    by = club.wire.person("Max", manage_guild=True)
    place, asked, _ = await question(club, act, by)
    before = await state(club, place)
    if why == "says no":
        assert "Nothing has changed" in text(await place.press(by, "Cancel", asked))
    else:
        by.permissions.update(manage_guild=False, manage_messages=act in ("confine", "erase"))
        assert "Only " in text(await place.press(by, "Yes", asked))
    assert (await state(club, place), said_in(place)) == (before, [])


@pytest.mark.parametrize("act", ["bar", "lift", "void"])
async def test_a_double_click_on_yes_is_one_act(club, act):
    place, asked, told = await question(club, act, club.moderator)
    for click in [club.moderator.click(asked, "Yes") for _ in range(2)]:
        await click.reply()
    await asyncio.sleep(3)
    assert (said_in(place), (await log(place, club.moderator)).count(f"Mod {told}")) == ([f"Mod {told}"], 1)


@pytest.mark.parametrize(
    "granted", ["manage_messages", "manage_channels", "moderate_members", "manage_guild"]
)
async def test_any_moderator_can_bar_and_only_a_manager_is_offered_the_rest(club, granted):
    place, by = club.at(), club.wire.person("Max", **{granted: True})
    screen = await place.type(by, "crazy8 moderate")
    manager = granted == "manage_guild"
    assert ("Erase records" in labels(screen), len(screen.selects)) == (manager, 1 + manager)
    await bar(place, by, club.ann)
    assert BARRED in await place.told(club.ann, "crazy8 start")


async def test_nobody_else_can_moderate_and_nobody_can_in_a_dm(club):
    for person in (club.ann, club.wire.person("Eva", manage_events=True)):
        assert "a moderator of this server" in await club.at().told(person, "crazy8 moderate")
    in_a_dm = club.at(club.wire.dm(club.moderator))
    assert "a moderator of this server" in await in_a_dm.told(club.moderator, "crazy8 moderate")


async def test_a_moderator_can_neither_bar_themselves_nor_lift_their_own_bar(club):
    place, other = club.at(), club.wire.person("Max", manage_messages=True)
    assert "cannot do that to yourself" in text(await ask_to_bar(place, other, other))
    await bar(place, club.moderator, other)
    assert "cannot do that to yourself" in text(await ask_to_bar(place, other, other, "Lift"))
    assert BARRED in await place.told(other, "crazy8 start")


async def test_a_moderators_acts_are_limited(club):
    place = club.at()
    for number in range(moderating.MOST_ACTS):
        await (lift_bar if number % 2 else bar)(place, club.moderator, club.ann)
    assert "moderated 30 times just now" in text(await bar(place, club.moderator, club.ann))
    assert len(place.channel.messages) == 30
    await asyncio.sleep(10 * MINUTE)
    assert "Mod barred" in text(await bar(place, club.moderator, club.ann))
