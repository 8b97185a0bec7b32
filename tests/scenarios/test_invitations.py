"""A lobby that only the host's guests may join."""

import asyncio

import pytest

from tests.scenarios.club import UNRATED
from tests.scenarios.reading import labels, text
from tests.scenarios.slow import slow_lobby
from tests.scenarios.table import A_MOMENT
from tests.scenarios.traces import NAMES, traces


async def players_page(table):
    host = table.people[0]
    return await table.press(host, "Players", await table.press(host, "Options"))


async def invite(table, *guests, on=None):
    host = table.people[0]
    on = on or await table.press(host, "Make it invitation-only", await players_page(table))
    await host.pick(on, *guests).reply()
    await asyncio.sleep(A_MOMENT)
    return on


async def may_join(table, person):
    return "invitation-only" not in text(await table.press(person, "Join"))


@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_only_guests_can_join_and_nobody_is_mentioned(club, pace):
    table = await (club.lobby(1) if pace == "live" else slow_lobby(club, 1))
    await invite(table, club.bob, club.cat, club.wire.bot_user)
    assert "Invitation only · Bob, Cat\n" in table.text
    await club.restart()
    assert [await may_join(table, person) for person in (club.bob, club.dan, club.moderator)] == [
        True,
        False,
        False,
    ]
    assert "Invitation only · Cat\n" in table.text
    assert "2. Bob" in table.text
    assert not club.wire.pings


async def test_the_menu_shows_the_list_and_a_new_pick_replaces_it(club):
    table = await club.lobby(2)
    menu = await invite(table, club.cat)
    assert menu.selects[-1].defaults == (club.cat.id,)
    await invite(table, club.dan, on=menu)
    assert not await may_join(table, club.cat)
    await invite(table, on=menu)
    assert not await may_join(table, club.dan)
    assert "2. Bob" in table.text
    await table.press(club.ann, "Let anyone join", menu)
    assert await may_join(table, club.cat)
    assert "Invitation only" not in table.text


async def test_a_former_host_cannot_change_the_list(club):
    table = await club.lobby(2)
    menu = await invite(table, club.cat)
    await table.leave(club.ann)
    await invite(table, club.ann, club.dan, on=menu)
    await table.press(club.ann, "Let anyone join", menu)
    assert (await may_join(table, club.dan), await may_join(table, club.cat)) == (False, True)


async def test_the_list_holds_once_the_match_is_dealt(club):
    table = await club.lobby(2, UNRATED, seats=4)
    await invite(table, club.cat)
    await table.deal()
    assert (await may_join(table, club.dan), await may_join(table, club.cat)) == (False, True)
    assert "Joining at the next deal: Cat" in table.text


async def test_a_full_list_of_25_holds_for_a_rematch_whoever_opens_it(club):
    guests = [club.wire.person(f"{number:02}" + "_" * 30) for number in range(25)]
    table = await club.lobby(2)
    await invite(table, *guests)
    await table.win_deal(club.ann)
    await table.press(club.bob, "Rematch")
    assert [await may_join(table, person) for person in (club.cat, guests[-1], club.ann)] == [
        False,
        True,
        True,
    ]
    table.people.reverse()
    assert set((await players_page(table)).selects[-1].defaults) == {guest.id for guest in guests}


async def test_a_guest_whom_the_host_removes_stays_out(club):
    table = await club.lobby(1)
    await invite(table, club.bob)
    await table.press(club.bob, "Join")
    await table.remove(club.ann, club.bob)
    assert "removed" in text(await table.press(club.bob, "Join"))
    assert "Bob" not in table.text


async def test_an_invitation_puts_nothing_in_a_guests_list_of_tables(club):
    table = await club.lobby(1)
    await invite(table, club.bob)
    assert "no unfinished table" in await table.told(club.bob, "crazy8 games")


async def test_a_dm_has_no_members_to_invite(club):
    table = await club.lobby(1, channel=club.wire.dm(club.ann))
    assert "Make it invitation-only" not in labels(await players_page(table))


@pytest.mark.parametrize("when", ["in the lobby", "once dropped", "in a rematch"])
async def test_forgetting_a_guest_who_never_played_leaves_no_byte(club, when):
    person, table = club.wire.person(NAMES[0]), await club.lobby(2)
    menu = await invite(table, person)
    if when == "once dropped":
        await invite(table, club.cat, on=menu)
    elif when == "in a rematch":
        await table.win_deal(club.ann)
        await table.press(club.ann, "Rematch")
    assert traces(club, person)
    await club.at().forget(person)
    assert traces(club, person) == []
    assert NAMES[0] not in table.text
    assert not await may_join(table, club.dan)
