"""A manager erases a server's records."""

import sqlite3
from contextlib import closing

import pytest

from tests.scenarios.daily import finish_daily
from tests.scenarios.moderating import (
    ask_to_erase,
    bar,
    beats,
    confine,
    erase,
    gains,
    said_in,
    season,
)
from tests.scenarios.reading import Record, text
from tests.scenarios.traces import NAMES, traces
from tests.scenarios.ways_in import BARRED, CONFINED


async def test_erasing_takes_every_record_and_finished_game_to_the_last_byte(club):
    person = club.wire.person(NAMES[0])
    table = await beats(club, person, club.bob)
    await (await club.dealt([person, club.cat])).resign(person)
    assert traces(club, person) != []
    await erase(place := club.at(), club.moderator)
    assert traces(club, person) == []
    assert (await place.ranking(), gains(await season(place, club.bob))) == ({}, {})
    assert [await place.record(each) for each in (person, club.bob)] == [Record(), Record()]
    assert "no longer kept" in text(await table.press(club.bob, "Details"))


@pytest.mark.parametrize("noticed", [True, False], ids=["set aside", "not yet read"])
async def test_erasing_takes_damaged_games_too(club, noticed):
    person = club.wire.person(NAMES[0])
    table = await beats(club, person, club.bob)
    await club.bot.database.write("UPDATE tables SET body = '{torn'")
    if noticed:
        club.errors_expected = True
        assert "damaged" in text(await table.press(club.bob, "Details"))
    assert "Mod erased" in text(await erase(club.at(), club.moderator))
    assert traces(club, person) == []


async def test_erasing_empties_the_days_best(club):
    place = club.at()
    await finish_daily(place, club.ann)
    await erase(place, club.moderator)
    assert "Ann" not in text(await finish_daily(place, club.bob))


async def test_erasing_spares_settings_bars_unfinished_games_and_other_servers(club):
    elsewhere = club.wire.guild()
    await club.restart()
    abroad = await beats(club, club.ann, club.bob, channel=club.wire.channel(elsewhere))
    before = await abroad.ranking(), gains(await season(abroad, club.ann)), await abroad.record(club.ann)
    office = club.at()
    await bar(office, club.moderator, club.cat)
    live = await club.dealt()
    await confine(office, club.moderator, office.channel)
    await erase(office, club.moderator)
    await live.finish_deal()
    assert (await live.record(club.ann)).matches == (1, 1)
    assert list(await live.ranking()) == ["Ann", "Bob"]
    assert BARRED in await office.told(club.cat, "crazy8 start")
    assert CONFINED in await club.at().told(club.dan, "crazy8 start")
    assert (
        await abroad.ranking(),
        gains(await season(abroad, club.ann)),
        await abroad.record(club.ann),
    ) == before
    assert "no longer kept" not in text(await abroad.press(club.bob, "Details"))


async def test_an_erasure_is_not_announced_while_the_journal_still_holds_it(club):
    person = club.wire.person(NAMES[0])
    await beats(club, person, club.bob)
    await club.bot.database.write("PRAGMA busy_timeout = 0")
    asked = await ask_to_erase(place := club.at(), club.moderator)
    with closing(sqlite3.connect(club.database, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM identities")
        assert "not finished" in text(await place.press(club.moderator, "Yes", asked))
    assert said_in(place) == []
    await erase(place, club.moderator)
    assert (said_in(place), traces(club, person)) == (["Mod erased this server's records."], [])
