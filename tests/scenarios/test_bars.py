"""A bar keeps someone from a server's tables and rankings."""

import re

import pytest

from tests.scenarios.daily import finish_daily
from tests.scenarios.moderating import (
    ask_to_bar,
    bar,
    beats,
    confine,
    gains,
    lift_bar,
    log,
    season,
)
from tests.scenarios.reading import labels, places, text, winner
from tests.scenarios.traces import NAMES, traces
from tests.scenarios.ways_in import BARRED, OPENINGS, made, way_in


@pytest.mark.parametrize(
    "way",
    [
        *OPENINGS,
        "enter a tournament",
        "practice",
        "join a lobby",
        "join a match",
        "join a rematch",
        "play on",
    ],
)
async def test_a_bar_closes_every_way_into_a_table_until_it_is_lifted(club, way):
    attempt, office = await way_in(club, way, club.ann), club.at()
    await bar(office, club.moderator, club.ann)
    before = made(club)
    assert BARRED in text(await attempt())
    assert (made(club), club.pings(club.bob)) == (before, 0)
    assert "no unfinished table" in await office.told(club.ann, "crazy8 games")
    await lift_bar(office, club.moderator, club.ann)
    assert BARRED not in text(await attempt())
    if "tournament" not in way:
        assert "no unfinished table" not in await office.told(club.ann, "crazy8 games")


async def test_a_barred_person_cannot_be_challenged_or_accept_an_earlier_challenge(club):
    place = club.at()
    await place.type(club.bob, "crazy8 challenge", player=club.ann)
    asked = place.channel.messages[-1].copy()
    await bar(club.at(), club.moderator, club.ann)
    await place.press(club.ann, "Accept", asked)
    assert (await place.game()).match is None
    assert "cannot be challenged" in await club.at().told(club.cat, "crazy8 challenge", player=club.ann)
    assert club.pings(club.ann) == 1


async def test_a_barred_person_leaves_lobbies_and_sign_ups_and_can_return_afterwards(club):
    hosted, joined, office = await club.lobby(), await club.lobby([club.cat, club.ann]), club.at()
    sign_up = await (hall := club.at()).type(club.moderator, "crazy8 tournament")
    await hall.press(club.ann, "Join", sign_up)
    assert "Signed up: 1" in sign_up.text
    await bar(office, club.moderator, club.ann)
    assert ("Bob (host)" in hosted.text, "Ann" in hosted.text + joined.text) == (True, False)
    assert "Signed up: 0" in sign_up.text
    await lift_bar(office, club.moderator, club.ann)
    await hall.press(club.ann, "Join", sign_up)
    assert "Signed up: 1" in sign_up.text


@pytest.mark.parametrize("playing", [False, True], ids=["from outside", "by a rival"])
async def test_a_bar_removes_someone_from_a_running_tournament_and_a_rival_with_them(club, playing):
    sign_up = await (hall := club.at()).type(club.moderator, "crazy8 tournament")
    for person in (*club.people[:4], *[club.moderator] * playing):
        await hall.press(person, "Join", sign_up)
    await hall.press(club.moderator, "Start", sign_up)
    asked = await ask_to_bar(office := club.at(), club.moderator, club.ann)
    assert ("also removes you" in asked.text, "cannot join afterwards" in asked.text) == (
        playing,
        not playing,
    )
    await office.press(club.moderator, "Yes", asked)
    standings = text(hall.channel.messages[-1])
    assert ("Mod removed Ann" in standings, "players: 3" in standings) == (True, True)


async def test_a_match_in_play_goes_on_and_counts(club):
    table = await club.dealt()
    await bar(club.at(), club.moderator, club.ann)
    await table.finish_deal()
    assert (winner(table.message), (await table.record(club.ann)).matches) == ("Ann", (1, 1))
    assert list(await table.ranking()) == ["Bob"]


async def test_a_bar_takes_someone_out_of_both_leaderboards_and_keeps_their_record(club):
    table = await beats(club, club.ann, club.bob)
    before = await table.ranking(), gains(await season(table, club.bob)), await table.record(club.ann)
    await bar(table, club.moderator, club.ann)
    for board in (await table.type(club.ann, "crazy8 leaderboard"), await season(table, club.ann)):
        assert (places(board), "Barred from" in board.text, "no rated match" in board.text) == (
            {"Bob": 1},
            True,
            False,
        )
    assert "rank 1" in await table.told(club.bob, "crazy8 stats")
    assert f"Rating {before[2].rating}?, barred from the rankings" in await table.told(
        club.ann, "crazy8 stats"
    )
    await lift_bar(table, club.moderator, club.ann)
    assert (
        await table.ranking(),
        gains(await season(table, club.bob)),
        await table.record(club.ann),
    ) == before


async def test_a_bar_takes_someone_out_of_the_days_best(club):
    place = club.at()
    for person in (club.ann, club.bob, club.cat):
        await finish_daily(place, person)
    await bar(place, club.moderator, club.ann)
    for person in (club.ann, club.bob):
        told = await place.told(person, "crazy8 daily")
        assert sorted(re.findall(r"^-# [+-]\d+ (.+)", told, re.MULTILINE)) == ["Bob", "Cat"]
        assert ("you are number" in told) is (person is club.bob)
    assert " of 2" in told


async def test_a_bar_outlasts_being_forgotten_and_holds_in_one_server(club):
    elsewhere, person, place = club.wire.guild(), club.wire.person(NAMES[0]), club.at()
    await beats(club, person, club.bob)
    await bar(place, club.moderator, person)
    await place.forget(person)
    assert traces(club, person) == []
    await club.restart()
    assert BARRED in await place.told(person, "crazy8 start")
    assert await log(place, club.moderator) == ["Mod barred someone from this server's tables and rankings."]
    abroad = club.at(club.wire.channel(elsewhere))
    assert (
        "Join" in labels(await abroad.type(person, "crazy8 start")),
        await log(abroad, club.moderator),
    ) == (True, [])
    await lift_bar(place, club.moderator, person)
    assert "Join" in labels(await place.type(person, "crazy8 start"))


async def test_a_forgotten_moderator_leaves_no_byte_and_their_acts_stand(club):
    by, place = club.wire.person(NAMES[0], manage_guild=True), club.at()
    await beats(club, club.ann, club.bob)
    await bar(place, by, club.ann)
    await confine(place, by, place.channel)
    assert traces(club, by) != []
    await place.forget(by)
    assert traces(club, by) == []
    assert [act.split()[:2] for act in await log(place, club.moderator)] == [
        ["someone", "added"],
        ["someone", "barred"],
    ]
    assert BARRED in await place.told(club.ann, "crazy8 start")
