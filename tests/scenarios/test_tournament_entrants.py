"""People who miss, leave, join late, are removed from a tournament or ask to be forgotten."""

import asyncio

import pytest

from tests.scenarios.club import DAY, MINUTE
from tests.scenarios.hall import BREAK, Hall
from tests.scenarios.reading import cards, labels, text
from tests.scenarios.traces import NAMES, traces


async def test_a_no_show_earns_nothing_and_sits_out_until_they_press_join(club):
    hall = await Hall(club, 5).begun(rounds=3)
    ann = hall.people[0]
    await hall.play_round(without=[ann])
    assert "5 Ann · 0 points · away too long" in hall.text
    assert hall.seated == {*hall.people[1:]}
    await hall.press(ann, "Join", await hall.press(ann, "My place"))
    assert ann not in hall.seated
    await hall.play_round()
    assert hall.seated == {*hall.people}
    assert hall.calls(ann) == 2


async def test_someone_who_comes_after_their_first_turn_has_run_out_takes_their_seat_back(club):
    hall = await Hall(club).begun(length="five")
    [table], (ann, bob, *others) = hall.tables, hall.people
    await hall.come(bob, *others)
    await table.leave(*others)
    async with asyncio.timeout(10 * MINUTE):
        while not any(player.exit for _, player in (await table.game()).table.players):
            if table.on_turn is bob:
                await table.play_plainly()
            await asyncio.sleep(5)
    assert cards(await hall.press(ann, "My hand"))
    await table.leave(ann, bob)
    assert "away too long" not in hall.text
    assert sum(hall.points.values()) == 48


async def test_someone_who_is_away_for_five_minutes_while_the_others_play_earns_nothing(club):
    hall = await Hall(club).begun(length="five")
    [table], (ann, *others) = hall.tables, hall.people
    await hall.come(*hall.people)
    await table.leave(ann)
    until = club.wire.now() + 5 * MINUTE + 10
    while club.wire.now() < until:
        await asyncio.sleep(12)
        if table.on_turn:
            await table.play_plainly()
    await table.leave(*others)
    assert "Ann · 0 points · away too long" in hall.text


async def test_when_nobody_comes_it_ends_with_no_winner_and_no_second_call(club):
    hall = await Hall(club).begun()
    await hall.play_round(without=hall.people)
    assert "Too few players" in hall.text
    assert (hall.winner, [*map(hall.calls, hall.people)]) == (None, [1] * 4)


async def test_a_final_that_nobody_comes_to_has_no_winner(club):
    hall = await Hall(club).begun()
    await hall.play_round()
    await hall.play(without=hall.people)
    assert "Nobody stayed to the end of the final" in hall.text
    assert [await hall.titles(person) for person in hall.people] == [0] * 4


async def test_someone_who_leaves_finishes_their_table_keeps_their_points_and_can_return(club):
    hall = await Hall(club, 5).begun(rounds=2)
    ann = hall.people[0]
    told = await hall.press(ann, "Leave")
    assert "You keep your points" in text(told)
    assert cards(await hall.press(ann, "My hand"))
    await hall.play_round()
    assert f"Ann · {hall.earned['Ann']} points · withdrawn" in hall.text
    assert hall.seated == {*hall.people[1:]}
    await hall.press(ann, "Join", told)
    assert "withdrawn" not in hall.text


async def test_a_leader_who_has_left_makes_room_in_the_final_and_cannot_come_back_during_it(club):
    hall = await Hall(club, 6).begun()
    await hall.play()
    leader, *rest = map(hall.named, hall.points)
    old = (await hall.press(leader, "Leave")).copy()
    await asyncio.sleep(BREAK)
    assert hall.seated == {*rest[:4]}
    place = await hall.press(leader, "My place")
    assert "Join" not in text(place) + "".join(labels(place))
    assert "too late" in text(await hall.press(leader, "Join", old))


async def test_a_late_arrival_is_seated_from_the_next_round_until_the_last_has_begun(club):
    hall = await Hall(club, 5).begun(rounds=2)
    old, late = hall.message.copy(), club.wire.person("Zed")
    hall.people.append(late)
    assert "You are in" in text(await hall.press(late, "Join"))
    assert "no table" in text(await hall.press(late, "My hand"))
    await hall.play_round()
    assert hall.points["Zed"] == 0
    assert (hall.seated, len(hall.channel.threads)) == ({*hall.people}, 2)
    assert "Join" not in labels(hall.message) + labels(await hall.press(club.ann, "My place"))
    assert "too late" in text(await hall.press(club.ann, "Join", old))


async def test_two_who_are_left_play_the_final_at_once(club):
    hall = await Hall(club).begun(rounds=3)
    for person in hall.people[2:]:
        await hall.press(person, "Leave")
    await hall.play_round()
    assert "Tournament final" in hall.text
    assert hall.seated == {*hall.people[:2]}
    await hall.play()
    assert hall.winner in ("Ann", "Bob")


@pytest.mark.parametrize(("stays", "winner"), [("Ann", "Ann"), ("Zed", None)])
async def test_the_last_one_left_wins_if_they_have_played_and_needs_no_thread_for_it(club, stays, winner):
    hall = await Hall(club).begun(rounds=3)
    await hall.play()
    hall.people.append(late := club.wire.person("Zed"))
    await hall.press(late, "Join")
    hall.channel.permissions.update(create_public_threads=False)
    club.wire.delete_channel(hall.channel.threads[0])
    for person in hall.people:
        if person.name != stays:
            await hall.press(person, "Leave")
    await asyncio.sleep(BREAK)
    assert "Too few players" in hall.text
    assert (hall.winner, await hall.titles(hall.named(stays))) == (winner, bool(winner))


@pytest.mark.parametrize("started", [False, True])
async def test_a_removal_asks_first_says_who_did_it_and_is_for_good(club, started):
    hall = await Hall(club, 5).sign_up(rounds=2)
    ann, old = hall.people[0], hall.message.copy()
    if started:
        await hall.start()
    await hall.pick(hall.organiser, ann, await hall.press(hall.organiser, "Organise"))
    assert "removed" not in hall.text
    assert "Remove Ann from this tournament for good?" in await hall.remove(ann)
    assert "Org removed Ann." in hall.text
    await hall.press(ann, "Leave")
    await hall.forget(ann)
    assert "You were removed" in text(await hall.press(ann, "Join", old))
    await (hall.play_round(without=[ann]) if started else hall.start())
    assert hall.seated == {*hall.people[1:]}


async def test_someone_who_is_removed_finishes_their_table_and_keeps_their_points(club):
    hall = await Hall(club, 5).begun()
    await hall.remove(ann := hall.people[0])
    await hall.play_round()
    assert f"Ann · {hall.earned['Ann']} points · removed" in hall.text
    assert sum(hall.points.values()) == 60
    assert ann not in hall.seated


async def test_an_organiser_who_plays_goes_with_anyone_they_remove_after_the_start(club):
    hall = await Hall(club, 7).sign_up()
    ann, bob, cat, *rest = hall.people
    ann.permissions.update(manage_events=True)
    assert "also removes you" not in await hall.remove(bob, by=ann)
    asked = await hall.pick(ann, cat, await hall.press(ann, "Organise"))
    await hall.start()
    asked = await hall.press(ann, "Yes", asked)
    assert "also removes you" in text(asked)
    await hall.press(ann, "Yes", asked)
    await hall.play_round()
    assert hall.seated == {*rest}


async def test_an_organiser_cannot_clear_the_field_and_then_join(club):
    hall = await Hall(club).begun(rounds=3)
    assert "cannot join it yourself" in await hall.remove(hall.people[0])
    assert "too late" in text(await hall.press(hall.organiser, "Join"))
    assert "You are in" in text(await hall.press(club.moderator, "Join"))


async def test_calling_it_off_asks_first_ends_its_tables_and_says_who_did_it(club):
    hall = await Hall(club, 8).begun(length="three")
    done, playing = hall.tables
    await hall.play(done)
    await hall.press(hall.organiser, "Call it off", await hall.press(hall.organiser, "Organise"))
    assert "My hand" in labels(hall.message)
    await hall.call_off()
    assert "Org has called the tournament off" in hall.text
    assert hall.tables == []
    assert (await playing.game()).table.ending == "called off"
    assert [(await hall.record(each.people[0])).deals[1] for each in (done, playing)] == [3, 0]
    await asyncio.sleep(10 * MINUTE)
    assert [*map(hall.calls, hall.people)] == [1] * 8


async def test_a_question_from_an_earlier_round_is_asked_again(club):
    hall = await Hall(club).begun()
    asked = await hall.press(hall.organiser, "Call it off", await hall.press(hall.organiser, "Organise"))
    await hall.play()
    assert "Call this tournament off" in text(await hall.press(hall.organiser, "Yes", asked))
    assert "Tournament final" in hall.text


@pytest.mark.parametrize(
    "when", ["signed up", "playing", "in a break", "winner", "removed", "remover", "ender"]
)
async def test_forgetting_leaves_no_byte_and_no_name_on_the_message_and_the_rest_play_on(club, when):
    hall = Hall(club, [club.wire.person(name) for name in (*NAMES, "Dagobert Yarrow", "Evangeline Wix")])
    person, hall.organiser.name = hall.people[0], "Orlando Vex"
    await hall.sign_up()
    if when != "signed up":
        await hall.start()
    if when in ("in a break", "winner"):
        await (hall.finish() if when == "winner" else hall.play())
        person = hall.named(next(iter(hall.places)))
    if when in ("removed", "remover", "ender"):
        await (hall.call_off() if when == "ender" else hall.remove(person))
        person = person if when == "removed" else hall.organiser
    assert traces(club, person, [person.name])
    assert "Done" in text(await hall.forget(person))
    assert traces(club, person, [person.name]) == []
    assert person.name not in hall.text
    if when not in ("winner", "ender"):
        await (hall.start() if when == "signed up" else hall.play_round(without=[person]))
        assert person not in hall.seated
        await hall.finish()
        assert hall.winner not in (None, "someone")
    assert traces(club, person, [person.name]) == []


async def test_being_forgotten_is_no_way_to_start_afresh(club):
    hall = await Hall(club).begun(rounds=3)
    await hall.play()
    await hall.forget(ann := hall.people[0])
    assert "cannot join it again" in text(await hall.press(ann, "Join"))


async def test_forgetting_does_not_bring_back_a_result_that_was_deleted(club):
    hall = await Hall(club).begun()
    await hall.finish()
    club.wire.delete_message(hall.message)
    await hall.forget(hall.people[0])
    assert hall.channel.messages == []


async def test_a_tournament_is_deleted_after_a_month_and_its_title_stays(club):
    hall = await Hall(club).begun()
    await hall.finish()
    await club.restart(down_for=31 * DAY)
    assert "no longer kept" in text(await hall.press(hall.people[0], "My place"))
    assert await hall.titles(hall.named(hall.winner)) == 1
