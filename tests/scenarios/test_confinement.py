"""A manager keeps a server's tables to some channels."""

import pytest

from tests.scenarios.club import UNRATED
from tests.scenarios.moderating import (
    confine,
    said_in,
)
from tests.scenarios.reading import labels, text, winner
from tests.scenarios.table import Table
from tests.scenarios.ways_in import CONFINED, OPENINGS, made, way_in
from tests.wire.crowd import tables_in


@pytest.mark.parametrize("way", [*OPENINGS, "play on"])
async def test_confinement_closes_every_way_of_opening_elsewhere_until_it_is_ended(club, way):
    attempt, office = await way_in(club, way, club.ann), club.at()
    await confine(office, club.moderator, office.channel)
    before = made(club)
    assert f"{CONFINED} <#{office.channel.id}>" in text(await attempt())
    assert (made(club), club.pings(club.bob)) == (before, 0)
    await office.follow(club.moderator, "crazy8 moderate", "Allow every channel", "Yes")
    assert said_in(office)[-1] == "Mod allowed tables in every channel."
    before = made(club)
    assert (CONFINED in text(await attempt()), made(club) == before) == (False, False)


async def test_tables_open_in_the_chosen_channels_and_their_threads(club):
    first, second, other, office = (club.at() for _ in range(4))
    for place in (first, second):
        await confine(office, club.moderator, place.channel)
    await club.restart()
    for place, allowed in [(first, True), (second, True), (other, False)]:
        for each in (place, club.at(club.wire.thread(place.channel))):
            await each.type(club.ann, "crazy8 start")
            assert bool(tables_in(each.channel)) is allowed
    await first.type(club.bob, "crazy8 start", pace="slow")
    assert tables_in(first.channel.threads[-1])
    assert f"stopped new tables in <#{second.channel.id}>" in text(
        await confine(office, club.moderator, second.channel)
    )
    assert CONFINED in await second.told(club.bob, "crazy8 start")
    assert "Mod allowed tables in every channel" in text(await confine(office, club.moderator, first.channel))
    assert "Join" in labels(await other.type(club.bob, "crazy8 start"))


async def test_a_rematch_pressed_in_a_chosen_channel_opens_no_table_in_another(club):
    table, afar = await club.dealt(), club.at()
    await confine(afar, club.moderator, afar.channel)
    await afar.follow(club.ann, "crazy8 games", "My hand")
    await table.resign(club.bob)
    await afar.press(club.ann, "Rematch", afar.hand(club.ann))
    assert "no unfinished table" in await afar.told(club.ann, "crazy8 games")


async def test_confinement_spares_open_tables_private_games_and_other_servers(club):
    elsewhere = club.wire.guild()
    await club.restart()
    table, office = await club.lobby([club.ann], seats=2), club.at()
    await confine(office, club.moderator, office.channel)
    await table.press(club.bob, "Join")
    await Table(club, table.channel, [club.ann, club.bob]).win_deal(club.ann)
    assert winner(table.message) == "Ann"
    for hand in (
        await table.type(club.cat, "crazy8 daily"),
        await table.follow(club.dan, "crazy8 help", "Practi"),
    ):
        assert "Top card" in hand.text
    assert "Join" in labels(await club.at(club.wire.channel(elsewhere)).type(club.ann, "crazy8 start"))


async def test_changing_the_defaults_keeps_the_chosen_channels(club):
    office = club.at()
    await confine(office, club.moderator, office.channel)
    await office.follow(club.moderator, "crazy8 settings", UNRATED)
    assert CONFINED in await club.at().told(club.ann, "crazy8 start")
