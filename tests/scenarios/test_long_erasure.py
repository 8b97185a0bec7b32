"""Erasing the records of a server that has many."""

import asyncio

from bot.store import database
from tests.scenarios.moderating import ask_to_erase, beats, erase
from tests.scenarios.reading import text
from tests.scenarios.traces import NAMES, traces

ERASING = "Erasing the records. I will tell you when it is done."


async def test_the_manager_is_told_that_it_is_under_way_and_then_that_it_is_done(club):
    await beats(club, club.ann, club.bob)
    asked = await ask_to_erase(place := club.at(), club.moderator)

    def told():
        return [text(message) for message in club.moderator.private_messages(place.channel)]

    # As during a backup, which the last step waits for.
    async with club.bot.database.reading_it_all:
        club.moderator.click(asked, "Yes")
        await asyncio.sleep(5)
        assert (told()[-1], place.channel.messages) == (ERASING, [])
    await asyncio.sleep(5)
    assert told() == ["Mod erased this server's records."]


async def test_nothing_is_left_when_it_takes_many_commits(club, monkeypatch):
    monkeypatch.setattr(database, "ROWS_PER_COMMIT", 1)
    monkeypatch.setattr(database, "STATEMENTS_PER_COMMIT", 2)
    people = [club.wire.person(f"{NAMES[0]} {number}") for number in range(5)]
    for winner in people[1:]:
        await beats(club, winner, people[0])
    assert all(traces(club, person) for person in people)
    await erase(club.at(), club.moderator)
    assert [traces(club, person) for person in people] == [[]] * len(people)
