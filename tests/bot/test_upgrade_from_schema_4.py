"""What schema 4 added: challenges, slow games, tournaments, seasons and moderation."""

import asyncio
import shutil

import pytest

from bot.model.refusal import Refusal
from bot.store.forgotten import ForgottenList, people_in
from bot.store.keyring import Keyring
from tests.bot.released import SCHEMA_4, old_rows, saved_discord, traces, upgraded
from tests.bot.test_upgrade import refusals_in
from tests.scenarios.hall import BREAK, Hall
from tests.scenarios.moderating import season
from tests.scenarios.reading import cards, text
from tests.scenarios.table import Table

pytestmark = pytest.mark.usefixtures("quick_start")
SAVED = saved_discord(SCHEMA_4)


@pytest.fixture
async def day(database):
    async with upgraded(SCHEMA_4, database) as day:
        yield day


def hall_of(day, name):
    hall = Hall(day, list(day.people.values()), day.wire.channels[SAVED["tournaments"][name]["channel"]])
    hall.organiser = day.person("Mod")
    return hall


def test_the_fixture_has_a_row_in_every_table():
    names = [row["name"] for row in old_rows(SCHEMA_4, "sqlite_schema") if row["type"] == "table"]
    assert [name for name in names if not old_rows(SCHEMA_4, name)] == []


async def test_the_rankings_the_moderation_log_and_the_daily_result_read_as_before(day):
    _, channel, _ = await day.listed("finished rated")
    place, moderator = Table(day, channel, []), day.person("Mod")
    assert SAVED["screens"] == {
        "leaderboard": await place.told(moderator, "crazy8 leaderboard"),
        "season": text(await season(place, moderator)),
        "moderate": await place.told(moderator, "crazy8 moderate"),
        "daily": await place.told(day.person("Ann"), "crazy8 daily"),
    }


async def test_bars_guest_lists_chosen_channels_and_turning_challenges_off_still_hold(day):
    async def refusals(person, channel, command, **options):
        return refusals_in(await day.ask(day.person(person), channel, command, **options))

    _, channel, _ = await day.listed("finished rated")
    elsewhere = day.wire.channel(day.wire.channels[SAVED["confined to"]].guild)
    assert await refusals("Lou", channel, "crazy8 start") == {Refusal.BARRED}
    assert await refusals("Ann", elsewhere, "crazy8 start") == {Refusal.NOT_IN_THIS_CHANNEL}
    assert await refusals("Ann", channel, "crazy8 challenge", player=day.person("Kim")) == {
        Refusal.TAKES_NO_CHALLENGES
    }
    game, thread, _ = await day.listed("slow lobby by invitation")
    for name, expected in ("Bob", {Refusal.NOT_INVITED}), ("Cat", set()):
        assert refusals_in(await day.press(day.person(name), thread, f"c8:join:{game.table.id}")) == expected


async def test_a_challenge_is_accepted_from_its_old_mention(day):
    game, channel, (_, rival) = await day.listed("challenge")
    [mention] = [each for each in day.messages if each.channel is channel]
    assert len(cards(await rival.click(mention, "Accept").private_reply())) == 7
    assert (await day.play_to_the_end(game.table.id)).match.winners is not None


async def test_tournaments_go_on_from_a_sign_up_and_from_the_middle_of_a_round(day):
    halls = {name: hall_of(day, name) for name in SAVED["tournaments"]}
    for name, hall in halls.items():
        assert hall.text == SAVED["tournaments"][name]["text"]
    await day.play_to_the_end(SAVED["tables"]["tournament table 4"]["id"])
    await halls["sign-up"].start()
    await halls["sign-up"].play()
    await asyncio.sleep(BREAK + 5)
    for name, people in ("sign-up", 4), ("mid-round", 6):
        await (hall := halls[name]).play()
        assert len(hall.places) == people
        assert await hall.titles(hall.named(hall.winner)) == 1 + (hall.winner == halls["finished"].winner)


def test_the_forgotten_person_is_on_the_list_and_nowhere_else(database):
    shutil.copy(SCHEMA_4.with_suffix(".forgotten"), (listed := ForgottenList(database)).path)
    [gone] = [each for each in SAVED["people"] if each["name"] == "Zebulon"]
    [secret] = [row["value"] for row in old_rows(SCHEMA_4, "metadata") if row["name"] == "secret"]
    # The second stands for an old backup, which knows everyone by other keys.
    own, other = Keyring(secret), Keyring("0" * 64)
    found = people_in(listed.since(0), [other.person(each["id"]) for each in SAVED["people"]])
    assert {each.key for each in found} == {own.person(gone["id"]).key, other.person(gone["id"]).key}
    assert traces(SCHEMA_4, gone["id"], gone["name"]) == [0, 0, 0]
