"""Bars, voided ratings, confining tables to channels, and erasing a server's records."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from bot.service import moderating
from tests.scenarios.club import DAY, MINUTE, UNRATED
from tests.scenarios.daily import finish_daily
from tests.scenarios.moderating import (
    ask_to_bar,
    ask_to_confine,
    ask_to_erase,
    ask_to_void,
    bar,
    beats,
    confine,
    dossier,
    erase,
    gains,
    lift_bar,
    log,
    season,
    void,
)
from tests.scenarios.reading import Record, changes, labels, places, text, winner
from tests.scenarios.table import Table
from tests.scenarios.test_privacy import NAMES, traces
from tests.wire.crowd import tables_in

BARRED = "A moderator has barred you"
CONFINED = "This server keeps its tables to"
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


def said_in(place):
    return [text(message) for message in place.channel.messages]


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
        assert "Only a server's moderators" in await club.at().told(person, "crazy8 moderate")
    in_a_dm = club.at(club.wire.dm(club.moderator))
    assert "Only a server's moderators" in await in_a_dm.told(club.moderator, "crazy8 moderate")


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


async def way_in(club, way, person):
    """Prepare a way for someone to get a seat, and give the attempt."""
    place = club.at()
    if way == "start":
        return lambda: place.type(person, "crazy8 start")
    if way == "slow game":
        return lambda: place.type(person, "crazy8 start", pace="slow")
    if way in ("challenge", "challenge the bot"):
        rival = club.bob if way == "challenge" else club.wire.bot_user
        return lambda: place.type(person, "crazy8 challenge", player=rival)
    if way == "open a tournament":
        person.permissions.update(manage_events=True)
        return lambda: place.type(person, "crazy8 tournament")
    if way == "enter a tournament":
        on, label = await place.type(club.moderator, "crazy8 tournament"), "Join"
    elif way == "practice":
        on, label = await place.type(person, "crazy8 help"), "Practi"
    elif way == "thread":
        place = await club.lobby([club.bob])
        on, label = await place.type(person, "crazy8 start"), "New table in a thread"
    elif way == "join a lobby":
        on, label = (place := await club.lobby([club.bob])).message, "Join"
    elif way == "join a match":
        on, label = (place := await club.dealt([club.bob, club.cat], UNRATED, seats=3)).message, "Join"
    elif way == "play on":
        place = await club.dealt([person, club.bob])
        await place.resign(club.bob)
        on, label = place.message, "Play on"
    else:
        place = await beats(club, person, club.bob)
        on, label = place.hand(person), "Rematch"
        if way == "join a rematch":
            await place.press(club.bob, "Rematch")
    return lambda: place.press(person, label, on)


OPENINGS = ("start", "slow game", "challenge", "challenge the bot", "open a tournament", "thread", "rematch")


def made(club):
    """How many channels and public messages there are."""
    return len(club.wire.channels), sum(len(each.messages) for each in club.wire.channels.values())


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


async def chart(club, person):
    """The ratings that the picture in their stats is drawn from."""
    asked = club.bot.database.keyring.person(person.id)
    stats = await club.bot.services.records.stats(club.wire.home.id, asked, asked)
    return [round(rating) for _, rating in stats.history]


@pytest.mark.parametrize("which", [0, 1, 2], ids=["first", "middle", "last"])
async def test_a_voided_match_is_gone_from_every_rating_and_stays_in_the_stats(club, which):
    ann, bob, cat = people = club.people[:3]
    tables = [await beats(club, *pair) for pair in [(ann, bob), (cat, ann), (ann, bob)]]
    shown = [changes(table.message) for table in tables]
    before = [await tables[0].record(person) for person in people]
    asked = await ask_to_void(place := club.at(), club.moderator, ann, back=2 - which)
    assert all(f"{name} {change:+}" in asked.text for name, change in shown[which].items())
    await place.press(club.moderator, "Yes", asked)

    voided, _ = tables[which], shown.pop(which)
    for screen in (voided.message, await voided.type(ann, "score")):
        assert (changes(screen), "voided this match's rating changes" in screen.text) == ({}, True)
        assert winner(screen) == voided.people[0].name
    sums = {name: sum(each.get(name, 0) for each in shown) for name in {*shown[0], *shown[1]}}
    assert gains(await season(place, ann)) == sums
    assert await place.ranking() == {name: f"{1000 + gain}?" for name, gain in sums.items()}
    for person, record in zip(people, before, strict=True):
        moved = [each[person.name] for each in shown if person.name in each]
        assert await chart(club, person) == [1000 + sum(moved[: count + 1]) for count in range(len(moved))]
        assert await place.record(person) == record._replace(rating=1000 + sum(moved) if moved else None)


async def test_voiding_every_match_gives_a_fresh_start(club):
    first = changes((await beats(club, club.ann, club.bob)).message)
    place = await beats(club, club.ann, club.bob)
    for _ in range(2):
        await void(place, club.moderator, club.bob)
    assert "No rated matches to void" in text(await dossier(place, club.moderator, club.ann))
    assert changes((await beats(club, club.ann, club.bob)).message) == first


async def test_a_voided_match_does_not_help_to_end_a_provisional_rating(club):
    for _ in range(5):
        table = await beats(club, club.ann, club.bob)
    assert not (await table.ranking())["Ann"].endswith("?")
    await void(table, club.moderator, club.ann)
    assert (await table.ranking())["Ann"].endswith("?")


async def test_a_voided_match_keeps_nobody_in_the_ranking(club):
    await beats(club, club.ann, club.bob)
    await club.restart(31 * DAY)
    table = await beats(club, club.ann, club.cat)
    assert list(await table.ranking()) == ["Ann", "Cat"]
    await void(table, club.moderator, club.cat)
    assert await table.ranking() == {}


async def test_a_match_is_voided_once_though_two_moderators_were_asked(club):
    kept = changes((await beats(club, club.ann, club.bob)).message)
    place, other = await beats(club, club.ann, club.bob), club.wire.person("Max", manage_messages=True)
    asked = {by: await ask_to_void(place, by, club.ann) for by in (club.moderator, other)}
    answers = [text(await place.press(by, "Yes", each)) for by, each in asked.items()]
    assert ("Mod voided" in answers[0], "no rating changes to void" in answers[1]) == (True, True)
    assert gains(await season(place, club.ann)) == kept


async def test_a_match_can_be_voided_after_its_table_has_been_deleted(club):
    await beats(club, club.ann, club.bob)
    await club.restart(31 * DAY)
    await void(place := club.at(), club.moderator, club.ann)
    assert (await place.record(club.bob)) == Record((0, 1), (0, 1))


@pytest.mark.parametrize("table_kept", [True, False], ids=["lately", "long ago"])
@pytest.mark.parametrize("forgotten", [False, True], ids=["known", "forgotten"])
async def test_a_moderator_cannot_void_a_match_that_they_played_in(club, forgotten, table_kept):
    place = await beats(club, club.ann, club.moderator)
    rating = (await place.record(club.ann)).rating
    if forgotten:
        await place.forget(club.moderator)
    if not table_kept:
        await club.restart(31 * DAY)
    answer = await ask_to_void(place, club.moderator, club.ann)
    assert ("another moderator" in answer.text, labels(answer)) == (True, [])
    assert (await place.record(club.ann)).rating == rating


async def test_a_moderator_who_resigned_by_being_forgotten_cannot_void_that_match(club):
    table = await club.ann_leads([club.ann, club.bob, club.moderator])
    await table.forget(club.moderator)
    await table.resign(club.bob)
    assert "another moderator" in text(await ask_to_void(table, club.moderator, club.ann))


async def test_a_forgotten_moderator_can_void_other_peoples_matches(club):
    place = await beats(club, club.ann, club.bob)
    await place.forget(club.moderator)
    assert "Mod voided" in text(await void(place, club.moderator, club.ann))


async def test_voiding_does_not_bring_back_someone_who_was_forgotten_after_the_question(club):
    person = club.wire.person(NAMES[0])
    place = await beats(club, person, club.bob)
    asked = await ask_to_void(place, club.moderator, person)
    await place.forget(person)
    assert "played by someone" in text(await place.press(club.moderator, "Yes", asked))
    assert (traces(club, person), await place.ranking()) == ([], {})


async def test_only_a_persons_last_matches_are_offered(club, monkeypatch):
    monkeypatch.setattr(moderating, "MATCHES_OFFERED", 2)
    long_match = await club.dealt([club.ann, club.dan])
    for loser in (club.bob, club.cat):
        await beats(club, club.ann, loser)
    await long_match.resign(club.ann)
    offered = str((await dossier(long_match, club.moderator, club.ann)).components)
    assert (offered.count("Ann -"), "Cat -" in offered, "Bob -" in offered) == (1, True, False)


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
