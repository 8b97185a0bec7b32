"""The results that earlier releases stored fill the seasons, and can be voided."""

import asyncio
from collections import defaultdict

import pytest

from bot.model.seasons import month_of, start_of
from tests.bot.released import RELEASE, SCHEMA_3, old_rows, upgraded
from tests.scenarios.moderating import gains, season, titles, void
from tests.scenarios.reading import enabled
from tests.scenarios.table import Table

pytestmark = pytest.mark.usefixtures("quick_start")
RELEASES = [RELEASE, SCHEMA_3]


def old_gains(day, release):
    """By server and name, what each rated match showed, worked out from the ratings alone."""
    people = day.people | {day.bot.database.keyring.person(key).key: each for key, each in day.people.items()}
    found = defaultdict(lambda: defaultdict(list))
    for row in sorted(old_rows(release, "results"), key=lambda row: row["finished_at"]):
        if row["rating"] is not None:
            assert month_of(row["finished_at"]) == month_of(day.wire.now())
            moved = found[row.get("scope") or row["guild_id"]][people[row.get("person") or row["user_id"]]]
            moved.append(round(row["rating"]) - 1000 - sum(moved))
    found = {day.wire.guilds[scope]: each for scope, each in found.items() if scope in day.wire.guilds}
    assert found
    return found


async def whole_season(place, reader):
    found = gains(board := await season(place, reader))
    while "Next page" in enabled(board):
        found |= gains(await place.press(reader, "Next page", board))
    return found


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_past_results_fill_the_season_and_win_its_title(release, database):
    async with upgraded(release, database) as day:
        places = {guild: Table(day, day.wire.channel(guild), []) for guild in day.wire.guilds.values()}
        expected, shown = old_gains(day, release), {}
        for guild, moved in expected.items():
            # It also has those whose matches were due to be settled as the bot came back.
            shown[guild] = await whole_season(places[guild], next(iter(moved)))
            for person, each in moved.items():
                assert shown[guild][person.name] == sum(each), person
        await day.stop()
        await asyncio.sleep(start_of(month_of(day.wire.now()) + 1).timestamp() - day.wire.now() + 1)
        await day.start()
        for guild, moved in expected.items():
            best = max(shown[guild].values())
            for person, each in moved.items():
                assert len(await titles(places[guild], person)) == (sum(each) == best > 0), person


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_a_match_from_before_the_upgrade_can_be_voided(release, database):
    async with upgraded(release, database) as day:
        guild, moved = next(iter(old_gains(day, release).items()))
        person, each = next(iter(moved.items()))
        place, moderator = (
            Table(day, day.wire.channel(guild), []),
            day.wire.person("Max", manage_messages=True),
        )
        await void(place, moderator, person)
        kept = sum(each[:-1]) if each[:-1] else None
        assert gains(await season(place, person)).get(person.name) == kept
        assert (await place.record(person)).rating == (None if kept is None else 1000 + kept)
