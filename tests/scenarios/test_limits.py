"""Each limit and each time of keeping that the manual states, on both sides of its boundary."""

import pytest
from msgspec.structs import replace

from bot.store.table_search import TableSearch
from tests.scenarios.club import DAY, HOUR
from tests.scenarios.daily import finish_daily
from tests.scenarios.hall import Hall
from tests.scenarios.moderating import bar, jump_to, log
from tests.scenarios.reading import labels, text

SERVER_FULL = "This server is at its limit of 5000 live or 20000 parked tables."


@pytest.fixture
def already(monkeypatch):
    """Tables to count besides those stored, since opening thousands would take minutes."""
    more, counts = {}, TableSearch.counts

    async def with_more(search, person, guild_id):
        stored = await counts(search, person, guild_id)
        counted = [name for name in more if guild_id or name.startswith("own")]
        return replace(stored, **{name: getattr(stored, name) + more[name] for name in counted})

    monkeypatch.setattr(TableSearch, "counts", with_more)
    return more


@pytest.mark.parametrize(
    ("counted", "limit", "pace", "said"),
    [
        ("own_live", 25, "live", "You already sit at 25 live tables"),
        ("own_slow", 20, "slow", "You already sit at 20 slow games"),
        ("own_parked", 200, "live", "You have 200 parked tables"),
        ("server_live", 5000, "live", SERVER_FULL),
        ("server_slow", 500, "slow", "This server is at its limit of 500 slow games."),
        ("server_parked", 20_000, "live", SERVER_FULL),
    ],
)
async def test_the_last_table_within_a_limit_opens_and_the_next_does_not(
    club, already, counted, limit, pace, said
):
    last, refused = club.at(), club.at()
    already[counted] = limit
    assert said in (await refused.told(club.ann, "crazy8 start", pace=pace)).replace(",0", "0")
    already[counted] = limit - 1
    await last.type(club.ann, "crazy8 start", pace=pace)
    assert "Join" in labels((club.at(last.channel.threads[0]) if pace == "slow" else last).message)


async def test_a_full_server_takes_people_at_the_tables_it_has_and_a_full_person_joins_none(club, already):
    table = await club.lobby(1)
    already["server_live"] = 5000
    await table.press(club.bob, "Join")
    already["own_live"] = 25
    assert "You already sit at 25" in text(await table.press(club.cat, "Join"))
    assert ("Bob" in table.text, "Cat" in table.text) == (True, False)


async def before_and_after(club, moment, is_kept, margin=HOUR):
    seen = []
    for then in (moment - margin, moment + margin):
        await jump_to(club, then)
        seen.append(await is_kept())
    return seen


def has_rows(club, table):
    async def is_kept():
        return bool(await club.bot.database.read(f"SELECT 1 FROM {table}"))

    return is_kept


async def test_a_record_is_kept_for_730_days_after_the_last_game(club):
    table = await club.finished()

    async def is_kept():
        return "No finished games" not in await table.told(club.ann, "crazy8 stats")

    assert await before_and_after(club, club.wire.now() + 730 * DAY, is_kept) == [True, False]


async def test_a_daily_score_is_kept_for_730_days_after_its_day(club):
    end_of_day = (club.wire.now() // DAY + 1) * DAY
    await finish_daily(club.at(), club.ann)
    assert await before_and_after(club, end_of_day + 730 * DAY, has_rows(club, "dailies")) == [True, False]


async def test_a_moderators_act_is_kept_for_365_days(club):
    await bar(place := club.at(), club.moderator, club.fay)

    async def is_kept():
        return bool(await log(place, club.moderator))

    assert await before_and_after(club, club.wire.now() + 365 * DAY, is_kept) == [True, False]


async def test_a_tournament_is_kept_for_30_days_after_it_ends(club):
    await (await Hall(club).sign_up()).call_off()
    assert await before_and_after(club, club.wire.now() + 30 * DAY, has_rows(club, "tournaments")) == [
        True,
        False,
    ]
