"""A tournament from its sign-up to its title, when nothing goes wrong."""

import asyncio
import re
from random import Random

import pytest

from bot.service import table_limits
from engine.presets import PRESETS
from tests.bot.harness import cards_named
from tests.scenarios.club import DAY, HOUR, MINUTE
from tests.scenarios.hall import BREAK, Hall
from tests.scenarios.reading import enabled, labels, places, text, turn_ends
from tests.scenarios.rule_sets import Manager
from tests.scenarios.table import A_MOMENT
from tests.wire.crowd import move_on

NOT_AN_ORGANISER = "Only someone whose role has Manage Events or Manage Server"


def worth(placed):
    """By the manual, from a table's places."""
    return {
        name: 24
        * (sum((own < other) + (own == other) / 2 for other in placed.values()) - 0.5)
        / (len(placed) - 1)
        for name, own in placed.items()
    }


@pytest.mark.parametrize(
    ("permission", "allowed"), [("manage_events", True), ("manage_guild", True), ("manage_messages", False)]
)
async def test_it_takes_manage_events_or_manage_server_to_open_one(club, permission, allowed):
    place = club.at()
    told = await place.told(club.wire.person("Zed", **{permission: True}), "crazy8 tournament")
    assert (NOT_AN_ORGANISER not in told, len(place.channel.messages)) == (allowed, allowed)


async def test_only_an_organiser_starts_removes_or_calls_off_even_with_an_old_button(club):
    hall = await Hall(club).sign_up()
    ann, bob, *_ = hall.people
    for label in ("Start", "Organise"):
        assert NOT_AN_ORGANISER in text(await hall.press(ann, label))
    removal = await hall.pick(hall.organiser, bob, await hall.press(hall.organiser, "Organise"))
    ending = await hall.press(hall.organiser, "Call it off", await hall.press(hall.organiser, "Organise"))
    hall.organiser.permissions.update(manage_events=False)
    for asked in (removal, ending):
        assert NOT_AN_ORGANISER in text(await hall.press(hall.organiser, "Yes", asked))
    assert "Signed up: 4" in hall.text
    await hall.press(club.moderator, "Start")
    assert hall.seated == {*hall.people}


async def test_it_is_refused_where_there_can_be_no_threads(club):
    wire = club.wire
    for channel, why in (
        (wire.dm(club.moderator), "needs threads"),
        (wire.thread(wire.channel()), "needs threads"),
        (wire.channel(create_public_threads=False), "Create Public Threads"),
        (wire.channel(send_messages_in_threads=False), "Send Messages in Threads"),
    ):
        assert why in await club.at(channel).told(club.moderator, "crazy8 tournament")
        assert channel.messages == []


async def test_the_sign_up_gives_its_terms_and_length_and_counts_each_person_once(club):
    hall = await Hall(club, 3).sign_up(length=None, rounds=None)
    ann, bob, _ = hall.people
    for shown in (
        "Classic · 3 deals each round",
        "About 50 minutes, 70 at most",
        "time bank is 4 minutes",
        "not rated",
    ):
        assert shown in hall.text
    await hall.press(ann, "Join")
    for _ in range(2):
        assert "You are not in this tournament" in text(await hall.press(bob, "Leave"))
    assert "Signed up: 2. It needs 4 players, and has room for 200.\nAnn, Cat\n" in hall.text
    await hall.press(bob, "Join")
    assert "at least 4 players" in text(await hall.press(hall.organiser, "Start"))
    assert (hall.channel.threads, [*club.wire.pings]) == ([], [])


async def test_rounds_and_threads_grow_with_the_sign_up_until_it_is_full_at_200(club):
    hall = await Hall(club, 0).sign_up(rounds=None)
    for people, rounds, threads in ((8, 2, 2), (9, 3, 2), (32, 3, 8), (33, 4, 8), (200, 4, 50)):
        while len(hall.people) < people:
            hall.people.append(club.wire.person(f"Player {len(hall.people)}"))
            await hall.people[-1].click(hall.message, "Join").reply()
        await asyncio.sleep(A_MOMENT)
        assert f"{rounds} rounds at tables" in hall.text
        assert len(hall.channel.threads) == threads
        assert ("can add rounds" in hall.text) == (rounds < 4)
    assert "has 200 players, which is the limit" in text(await hall.press(club.ann, "Join"))
    await hall.press(hall.people[0], "Leave")
    assert "You are in" in text(await hall.press(club.ann, "Join"))


async def test_one_with_hours_starts_by_itself_across_a_restart(club):
    opened_at = club.wire.now()
    hall = await Hall(club).sign_up(hours=2)
    starts_at = int(re.search(r"It starts <t:(\d+)", hall.text)[1])
    assert starts_at == pytest.approx(opened_at + 2 * HOUR, abs=2)
    await club.restart(down_for=HOUR)
    await asyncio.sleep(starts_at - club.wire.now() - A_MOMENT)
    assert hall.tables == []
    await asyncio.sleep(3 * A_MOMENT)
    assert hall.seated == {*hall.people}


@pytest.mark.parametrize(
    ("people", "hours", "lasts", "why"),
    [(3, 1, HOUR, "Too few players"), (4, None, 7 * DAY, "Nobody started this tournament within a week")],
)
async def test_a_sign_up_that_does_not_start_ends_and_frees_its_channel(club, people, hours, lasts, why):
    hall = await Hall(club, people).sign_up(hours=hours)
    old = hall.message.copy()
    await asyncio.sleep(lasts - MINUTE)
    assert "Join" in labels(hall.message)
    await asyncio.sleep(MINUTE)
    assert why in hall.text
    assert "is over" in text(await hall.press(club.ann, "Join", old))
    assert "Signed up: 0" in await hall.told(hall.organiser, "crazy8 tournament")


async def test_it_runs_itself_through_every_round_to_a_winner_with_a_picture_and_a_title(club):
    hall = await Hall(club, 11).sign_up(length="three", rounds=None)
    threads, totals, posts = (
        hall.channel.threads,
        dict.fromkeys((each.name for each in hall.people), 0),
        set(),
    )
    await hall.start()
    for number in (1, 2, 3):
        tables = hall.tables
        assert sorted(len(table.people) for table in tables) == [3, 4, 4]
        assert [hall.calls(person) for person in hall.people] == [number] * 11
        await hall.play()
        for table in tables:
            for name, points in worth(places(table.message)).items():
                totals[name] += points
        assert f"Standings after round {number} of 3" in hall.text
        assert hall.points.items() <= totals.items()
        assert [*hall.points.values()] == sorted(totals.values(), reverse=True)[:10]
        posts.add(hall.message.id)
        await asyncio.sleep(BREAK - 3 * A_MOMENT)
        assert hall.tables == []
        await asyncio.sleep(3 * A_MOMENT)
    assert (len(posts), hall.earned, hall.channel.threads) == (3, totals, threads)
    [last] = totals.keys() - hall.points
    assert f"11 {last} · {totals[last]:.0f} point" in text(await hall.press(hall.named(last), "My place"))

    [final], top_four = hall.tables, [*hall.points][:4]
    assert {person.name for person in final.people} == {*top_four}
    assert f"are playing in <#{final.channel.id}>" in hall.text
    await hall.play()
    assert [*hall.places][:4] == sorted(top_four, key=places(final.message).get)
    assert hall.winner == next(iter(hall.places))
    assert (len(hall.message.attachments), hall.text.count("· finalist")) == (1, 4)
    for person in hall.people:
        record = await hall.record(person)
        played = 3 + (person in final.people)
        assert (record.matches[1], record.deals[1], record.rating) == (played, 3 * played, None)
        assert await hall.titles(person) == (person.name == hall.winner)
    elsewhere = Hall(club, [], club.wire.channel(club.wire.guild()))
    assert await elsewhere.titles(hall.named(hall.winner)) == 0


async def test_a_round_can_be_played_by_hand_from_the_standings(club):
    hall, chance = await Hall(club).begun(), Random(1)
    [table] = hall.tables
    for person in hall.people:
        await hall.press(person, "My hand")
    assert "no table in this tournament" in text(await hall.press(club.ann, "My hand"))
    while person := hall.on_turn:
        await move_on(person, hall.hand(person), chance).reply()
        await asyncio.sleep(1)
    await asyncio.sleep(A_MOMENT)
    assert [*hall.points.values()] == [24, 8, 8, 8]
    assert hall.points == hall.earned
    assert f"{next(iter(hall.points))} wins" in table.text


async def test_those_who_are_level_in_the_final_are_placed_by_the_standings(club):
    hall = await Hall(club, 8).begun(rounds=2)
    await hall.play_round()
    await hall.play_round()
    [final], top_four = hall.tables, [*hall.points][:4]
    await hall.play()
    assert f"{hall.winner} wins" in final.text
    assert [*hall.places][1:4] == [name for name in top_four if name != hall.winner]


@pytest.mark.parametrize("rules", PRESETS)
async def test_it_is_played_out_under_every_preset(club, rules):
    hall = await Hall(club, 5).begun(rules=rules, length=None)
    [table] = hall.tables
    assert (await table.game()).match.terms.rules == PRESETS[rules]
    await hall.play()
    assert hall.points == worth(places(table.message))
    if PRESETS[rules].scoring == "own":
        scores = dict(re.findall(r"\*\*(\w+)\*\* · score (\d+)", table.message.text))
        assert [int(scores[name]) for name in hall.points] == sorted(map(int, scores.values()))
    await asyncio.sleep(BREAK)
    await hall.play()
    assert places(table.message)[hall.winner] == 1


async def test_a_saved_set_holds_to_the_end_even_if_it_is_deleted(club):
    manager = Manager(club)
    await manager.paste("Friday")
    hall = await Hall(club).sign_up(rules=(await manager.saved())["Friday"])
    assert "Friday" in hall.text
    assert "skip" in text(await hall.press(club.ann, "Rules")).lower()
    await manager.delete("Friday")
    await club.restart()
    await (await hall.start()).play_round()
    [final] = hall.tables
    assert "Friday" in final.text
    assert (await final.game()).match.terms.rules != PRESETS["classic"]


async def test_the_servers_rules_are_the_default_but_not_its_seats_or_its_clock(club):
    for choice in ("Rules: Pesten", "Seats: 8"):
        await club.at().follow(club.moderator, "crazy8 settings", choice)
    hall = await Hall(club).begun()
    [table] = hall.tables
    assert "Pesten" in hall.text
    assert "🤖" not in table.text
    assert turn_ends(table.message) - club.wire.now() == pytest.approx(2 * MINUTE, abs=5)


async def test_a_player_who_stalls_runs_out_of_time_and_the_round_ends_within_their_bank(club):
    hall, chance = await Hall(club).begun(length="three"), Random(1)
    [table], (slow, *others), began = hall.tables, hall.people, club.wire.now()
    await hall.come(*hall.people)
    await table.leave(*others)
    turns = []
    while "My hand" in labels(hall.message) and table.on_turn is slow:
        turns.append(turn_ends(table.hand(slow)) - club.wire.now())
        await asyncio.sleep(min(100, turns[-1] + A_MOMENT))
        if table.on_turn is slow:
            await move_on(slow, table.hand(slow), chance).reply()
            await asyncio.sleep(1)
    await hall.until_round_ends()
    assert max(turns) <= 2 * MINUTE
    assert 4 * MINUTE < club.wire.now() - began < 5 * MINUTE
    assert "away too long" not in hall.text
    assert sum(hall.points.values()) == 48


async def test_a_table_has_no_pause_no_vote_no_newcomer_and_three_hints_a_round(club):
    hall, chance = await Hall(club).begun(length="five"), Random(1)
    [table], (ann, *others) = hall.tables, hall.people
    await hall.come(*hall.people)
    assert "Pause" not in labels(await table.press(ann, "More", table.hand(ann)))
    for person in (ann, club.moderator):
        assert "no pause and no vote" in await table.told(person, "crazy8 end")
    assert "Join" not in labels(table.message)
    await table.leave(*others)
    await hall.come(ann)
    hints = chances = 0
    for _ in range(14):
        await asyncio.sleep(1)
        # A hint for a forced move is free.
        if cards_named(lit := enabled(table.hand(ann))) and any(label.startswith("Hint") for label in lit):
            hints += "Hint: " in text(await table.press(ann, "Hint", table.hand(ann)))
        await move_on(ann, table.hand(ann), chance).reply()
        chances += bool(cards_named(lit))
    assert hints == 3 < chances


async def test_its_threads_take_no_other_table_and_its_tables_count_against_no_limit(club, monkeypatch):
    hall = await Hall(club).sign_up()
    [thread] = hall.channel.threads
    assert "belongs to a tournament" in await club.at(thread).told(club.ann, "crazy8 start")
    monkeypatch.setattr(table_limits, "MOST_LIVE_PER_PERSON", 1)
    await club.lobby(hall.people[:1])
    assert "limit" in await club.at().told(hall.people[0], "crazy8 start")
    await hall.start()
    assert hall.seated == {*hall.people}


async def test_a_channel_has_one_a_server_three_and_a_person_five_a_day(club):
    first = await Hall(club, 0).sign_up()
    organiser = first.organiser
    await first.type(organiser, "crazy8 tournament")
    assert "already has a tournament" in text(organiser.private_messages(first.channel)[0])
    assert len(first.channel.messages) == 1

    async def told(guild):
        return await club.at(club.wire.channel(guild)).told(organiser, "crazy8 tournament")

    home, away = club.wire.home, club.wire.guild()
    assert ["Signed up" in await told(home) for _ in range(2)] == [True, True]
    assert "3 unfinished tournaments" in await told(home)
    assert ["Signed up" in await told(away) for _ in range(2)] == [True, True]
    assert "5 tournaments in a day" in await told(away)
    await asyncio.sleep(DAY)
    assert "Signed up" in await told(away)


async def test_hostile_names_mention_nobody_and_fake_nothing(club):
    names = (
        "@everyone",
        f"<@{club.ann.id}>",
        "🏆 **Zed** wins",
        "\u202ex\n# big [a](http://b.c)",
        *["_*" * 16] * 17,
    )
    hall = await Hall(club, [club.wire.person(name) for name in names]).sign_up()
    shown = [hall.message.text]
    await (await hall.start()).play_round()
    shown.append(hall.message.text)
    await hall.play()
    for each in (*shown, hall.message.text):
        assert not re.search(r"@everyone|<@|\*\*Zed|\u202e|\n# big|\]\(http://", each.replace("\\]", ""))
    assert [each.count("🏆") for each in (*shown, hall.message.text)] == [0, 0, 1]
    assert {ping.target for ping in club.wire.pings} == {person.id for person in hall.people}
    assert all(re.fullmatch(r"Tournament \w{5}, table \d", thread.name) for thread in hall.channel.threads)


async def test_every_hand_shows_what_is_left_of_its_time_bank(club):
    hall = await Hall(club).begun()
    await hall.come(*hall.people)
    [table] = hall.tables
    for person in table.people:
        shown = text(table.hand(person))
        assert re.search(
            r"Turn ends .* · ⏳ 2:5\d" if person is table.on_turn else "⏳ Time bank 3:00", shown
        )
