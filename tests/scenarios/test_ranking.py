"""Ratings over many matches, and the leaderboard."""

import asyncio

import pytest

from bot.model.career import MatchRecord
from bot.model.rating import Skill
from bot.store import identities
from bot.store.careers import ranking_of
from bot.store.transaction import Transaction, to_json
from tests.scenarios.club import DAY, HOUR, TO_50
from tests.scenarios.reading import changes, enabled, ranking, text


async def quick_match(club, people, **options):
    table = await club.lobby(people, TO_50, **options)
    await table.win_deal(table.people[0], 60 if len(table.people) > 2 else 50)
    return table


@pytest.mark.parametrize("how", ["resigns", "leaves"])
async def test_a_second_account_that_gives_up_at_once_feeds_nobody(club, how):
    for _ in range(6):
        table = await club.dealt()
        for _ in range(3):
            await table.move()
        # The pair's sixth match is unrated, so there is nothing to resign.
        await (table.resign if how == "resigns" and "rated" in table.text else table.leave)(club.bob)
        await asyncio.sleep(310)
    assert (await table.record(club.ann)).rating is None
    assert list(await table.ranking()) == ["Bob"]


async def test_wins_by_resignation_leave_a_rating_provisional(club):
    for _ in range(5):
        table = await club.lobby()
        await table.win_deal(club.ann, 10)
        await table.resign(club.bob)
    assert (await table.record(club.ann)).matches == (5, 5)
    assert all(rating.endswith("?") for rating in (await table.ranking()).values())


async def test_five_whole_matches_end_a_provisional_rating_and_use_up_a_pairs_day(club):
    moved = []
    for number in range(1, 6):
        table = await quick_match(club, 2)
        moved.append(changes(table.message)["Ann"])
        assert (await table.ranking())["Ann"] == f"{1000 + sum(moved)}{'?' * (number < 5)}"
    await quick_match(club, [club.cat, club.dan])
    assert list(await table.ranking()) == ["Ann", "Bob", "Cat", "Dan"]

    before = await table.ranking()
    sixth = await club.lobby([club.cat, club.ann, club.bob])
    assert "Unrated: two of you have reached the limit of 5" in sixth.text
    await sixth.win_deal(club.cat)
    assert (changes(sixth.message), await table.ranking()) == ({}, before)
    assert "Rated, with" in (await club.lobby([club.ann, club.cat])).text
    await table.forget(club.bob)
    await asyncio.sleep(23 * HOUR)
    assert "Unrated" in (await club.lobby()).text
    await asyncio.sleep(HOUR)
    assert "Rated, with" in (await club.lobby()).text


@pytest.mark.parametrize("then", ["nothing", "a restart"])
async def test_unfinished_matches_count_towards_a_pairs_limit(club, then):
    early = await club.lobby()
    for _ in range(5):
        table = await club.dealt()
        await table.vote("continue later", *table.people)
    if then == "a restart":
        await club.restart()
    assert "Unrated" in (await club.lobby()).text
    assert "Unrated" in text(await early.press(club.ann, "Deal"))


async def test_each_match_stores_its_changes_and_they_sum_to_the_rating(club):
    shown = [changes((await quick_match(club, people)).message) for people in (2, [club.bob, club.ann], 3)]
    for person in club.ann, club.bob:
        stored = await club.bot.database.read(
            "SELECT rating_change FROM results WHERE person = ? ORDER BY finished_at",
            club.bot.database.keyring.person(person.id).key,
        )
        assert [change for (change,) in stored] == pytest.approx([each[person.name] for each in shown], abs=1)
        assert (await club.at().record(person)).rating == round(1000 + sum(change for (change,) in stored))


@pytest.mark.parametrize("meanwhile", ["nothing", "unrated games", "downtime"])
async def test_the_ranking_leaves_out_anyone_with_no_rated_match_for_thirty_days(club, meanwhile):
    table = await quick_match(club, 2)
    rating = (await table.record(club.ann)).rating
    await asyncio.sleep(30 * DAY - HOUR)
    await quick_match(club, [club.cat, club.bob])
    if meanwhile == "unrated games":
        await club.finished(1)
    assert "Ann" in await table.ranking()
    await (club.restart(2 * HOUR) if meanwhile == "downtime" else asyncio.sleep(2 * HOUR))
    assert list(await table.ranking()) == ["Cat", "Bob"]
    assert "rank 1" in await table.told(club.cat, "crazy8 stats")
    assert (await table.record(club.ann)).rating == rating
    again = await quick_match(club, 2)
    assert (await table.ranking())["Ann"] == f"{rating + changes(again.message)['Ann']}?"


@pytest.mark.parametrize("plays", ["a daily deal", "a solo game", "in a lobby"])
async def test_the_leaderboard_follows_a_new_name_as_its_owner_plays(club, plays):
    table = await quick_match(club, 2)
    club.ann.name = "Annabel"
    if plays == "a daily deal":
        await table.type(club.ann, "crazy8 daily")
    else:
        await (club.dealt(1) if plays == "a solo game" else club.lobby([club.cat, club.ann]))
    assert list(await table.ranking()) == ["Annabel", "Bob"]


async def test_the_leaderboard_is_paged_and_always_shows_your_own_row(club):
    table, database, rows = await quick_match(club, 2), club.bot.database, Transaction()
    for number in range(1, 24):
        person = database.keyring.person(number, f"P{number}")
        record = MatchRecord(skill=Skill(60 - number), rated_matches=9, full_matches=9)
        identities.remember(rows, person, club.wire.home.id)
        rows.add(
            "INSERT INTO careers (person, scope, played_at, rated_at, ranking, matches) VALUES (?, ?, ?3, ?3, ?, ?)",
            *(person.key, club.wire.home.id, club.wire.now(), ranking_of(record), to_json(record).decode()),
        )
    await database.commit(rows)
    board = await table.type(club.bob, "crazy8 leaderboard")
    assert ("Page 1 of 3" in board.text, enabled(board)) == (True, ["Next page", "This month", "Share"])
    assert "10 P10 · 1500 · 9 matches" in text(board)
    assert "25 Bob (you)" in text(board)
    for _ in range(2):
        assert await table.press(club.bob, "Next page", board) is board
    assert (enabled(board), board.text.count("Bob")) == (["Previous", "This month", "Share"], 1)
    assert list(ranking(board)) == ["P21", "P22", "P23", "Ann", "Bob"]
