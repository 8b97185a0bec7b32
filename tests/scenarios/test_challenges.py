"""A seat reserved for one person, and the limits that keep that from pestering them."""

import asyncio
import sqlite3

import pytest

from bot.store.tables import TableStore
from tests.scenarios.club import DAY, HOUR, MINUTE
from tests.scenarios.reading import cards, labels, text
from tests.scenarios.slow import HEARTS
from tests.scenarios.table import A_MOMENT, Table
from tests.scenarios.traces import NAMES, traces


async def challenge(club, person=None, rival=None, channel=None, **options):
    """By default from Ann to Bob. It gives the place where the lobby is."""
    people = [person or club.ann, rival or club.bob]
    place = club.at(channel)
    await place.type(people[0], "crazy8 challenge", player=people[1], **options)
    threads = place.channel.threads if place.channel.guild else []
    return Table(club, threads[-1] if threads else place.channel, people)


async def refusal(club, person, rival, channel=None, **options):
    """What a challenge that must open nothing and mention nobody is told."""
    place, pings = club.at(channel), len(club.wire.pings)
    told = await place.told(person, "crazy8 challenge", player=rival, **options)
    assert (place.channel.messages, len(club.wire.pings)) == ([], pings)
    return told


async def test_a_challenge_mentions_its_person_once_and_accepting_deals_a_duel(club):
    table = await challenge(club)
    [ping] = club.wire.pings
    assert ping.notification.startswith(f"<@{club.bob.id}>, Ann challenges you")
    assert labels(ping.message) == ["Accept", "Decline", "Turn challenges off"]
    assert "Bob (challenged)" in table.text
    club.croupier.stack(HEARTS, "AH")
    assert len(cards(await table.press(club.bob, "Accept", ping.message))) == 7
    assert ("rated" in table.text, await table.hand_sizes()) == (True, [7, 7])
    assert [nudge.mentions for nudge in table.nudges] == [{club.ann.id}]


async def test_the_apps_menu_challenges_too(club):
    table = club.at()
    await club.ann.use_app(table.channel, "Challenge", club.bob).reply()
    await asyncio.sleep(A_MOMENT)
    assert ("Bob (challenged)" in table.text, club.pings(club.bob)) == (True, 1)


@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_challenging_the_bot_starts_a_game_against_the_expert(club, pace):
    table = await challenge(club, rival=club.wire.bot_user, pace=pace)
    assert "expert" in table.text
    assert len(await table.hand_sizes()) == 2
    assert cards(await table.press(club.ann, "My hand"))
    assert not club.wire.pings


async def test_declining_closes_it_and_frees_the_channel(club):
    table = await challenge(club)
    mention = table.nudges[0].copy()
    await table.press(club.bob, "Decline", mention)
    assert (table.text, table.nudges) == ("Bob has declined the challenge.", [])
    assert not cards(await table.press(club.bob, "Accept", mention))
    assert "Deal" in labels(await table.type(club.cat, "crazy8 start"))


async def test_only_the_person_challenged_can_answer_and_nobody_can_deal_or_join_for_them(club):
    table = await challenge(club)
    assert not {"Deal", "Join"} & {
        *labels(table.message),
        *labels(await table.type(club.cat, "crazy8 start")),
    }
    for person in (club.ann, club.cat):
        for label in ("Accept", "Decline"):
            assert "Only the person who was challenged" in text(await table.press(person, label))
    assert "Accept" in labels(table.message)


@pytest.mark.parametrize(("pace", "lasts"), [("live", 10 * MINUTE), ("slow", 3 * DAY)])
async def test_it_lapses_by_itself_whatever_the_challenger_presses(club, pace, lasts):
    table = await challenge(club, pace=pace)
    await asyncio.sleep(lasts - MINUTE)
    await table.choose(club.ann, "Length: 3 deals", await table.press(club.ann, "Options"))
    assert "Accept" in labels(table.message)
    await asyncio.sleep(MINUTE)
    assert (table.text, table.nudges) == ("This challenge has lapsed or been withdrawn.", [])
    assert len(club.wire.pings) == 1


async def test_terms_that_changed_after_the_mention_are_shown_before_they_are_accepted(club):
    table = await challenge(club)
    await table.choose(club.ann, "Points to win: 500", await table.press(club.ann, "Options"))
    again = await table.press(club.bob, "Accept", table.nudges[0])
    assert "The options have changed" in again.text
    assert "500" in again.text
    assert cards(await table.press(club.bob, "Accept", again))


async def test_neither_a_restart_nor_a_deleted_message_mentions_them_again(club):
    table = await challenge(club)
    for message in table.channel.messages:
        club.wire.delete_message(message)
    await club.restart()
    await table.type(club.ann, "crazy8 start")
    assert ("Accept" in labels(table.message), club.pings(club.bob)) == (True, 1)


async def test_in_a_busy_channel_it_opens_in_a_thread(club):
    busy = await club.lobby([club.cat])
    table = await challenge(club, channel=busy.channel)
    assert table.channel.parent is busy.channel
    assert cards(await table.press(club.bob, "Accept", table.nudges[0]))


async def test_a_slow_challenge_is_accepted_a_day_later_and_the_challenger_is_told_of_their_turn(club):
    table = await challenge(club, pace="slow")
    assert table.channel.parent.messages == []
    await asyncio.sleep(DAY)
    club.croupier.stack(HEARTS, "AH")
    await table.press(club.bob, "Accept", table.nudges[0])
    assert "slow game" in table.text
    assert (club.pings(club.ann), club.pings(club.bob)) == (1, 1)


async def test_it_works_in_a_group_dm(club):
    table = await challenge(club, channel=club.wire.group_dm(club.ann, club.bob))
    assert cards(await table.press(club.bob, "Accept", table.nudges[0]))


async def test_nobody_can_challenge_themselves_another_bot_or_someone_who_is_not_there(club):
    club.cat.left.add(club.wire.home)
    for rival, channel in (
        (club.ann, None),
        (club.wire.other_bot("Dyno"), None),
        (club.cat, None),
        (club.bob, club.wire.dm(club.ann)),
    ):
        assert "Challenge another person who is here" in await refusal(club, club.ann, rival, channel)


async def test_the_same_person_is_challenged_once_a_day_in_any_server_however_the_last_one_ended(club):
    await (await challenge(club)).leave(club.ann)
    await club.at().forget(club.ann)
    await club.restart(DAY - HOUR)
    elsewhere = club.wire.channel(club.wire.guild())
    assert "not accepted your last challenge" in await refusal(club, club.ann, club.bob, elsewhere)
    await challenge(club, club.bob, club.ann)
    await asyncio.sleep(HOUR)
    await challenge(club)
    assert (club.pings(club.ann), club.pings(club.bob)) == (1, 2)


async def test_challenges_sent_at_the_same_moment_make_one_mention(club):
    sent = [club.ann.command(club.wire.channel(), "crazy8 challenge", player=club.bob) for _ in range(4)]
    await asyncio.gather(*(each.reply() for each in sent))
    await asyncio.sleep(A_MOMENT)
    assert club.pings(club.bob) == 1


async def test_one_person_sends_five_an_hour(club):
    for rival in club.people[1:]:
        await challenge(club, rival=rival)
    assert "You have sent 5 challenges" in await refusal(club, club.ann, club.moderator)
    await club.restart(HOUR)
    await challenge(club, rival=club.moderator)
    assert len(club.wire.pings) == 6


async def test_one_person_gets_five_a_day_in_a_server(club):
    for person in club.people[1:]:
        await challenge(club, person, club.ann)
    await club.restart(DAY - HOUR)
    assert "enough challenges for now" in await refusal(club, club.moderator, club.ann)
    await challenge(club, club.moderator, club.ann, club.wire.channel(club.wire.guild()))
    assert club.pings(club.ann) == 6


async def test_one_that_was_accepted_or_never_opened_counts_against_no_limit(club):
    assert "thread" in await refusal(
        club, club.ann, club.bob, club.wire.thread(club.wire.channel()), pace="slow"
    )
    for _ in range(6):
        table = await challenge(club, length="single")
        assert cards(await table.press(club.bob, "Accept"))


async def test_a_challenge_whose_table_was_never_stored_counts_against_no_limit(club, monkeypatch):
    async def fail(store, transaction):
        raise sqlite3.DatabaseError

    club.errors_expected = True
    with monkeypatch.context() as patch:
        patch.setattr(TableStore, "commit", fail)
        await refusal(club, club.ann, club.bob)
    await challenge(club)
    assert club.pings(club.bob) == 1


async def test_a_challenge_that_nobody_else_could_see_is_refused(club):
    club.ann.permissions.update(use_external_apps=False)
    channel = club.wire.channel(club.wire.guild(has_bot=False))
    assert "Nobody else could see a challenge" in await refusal(club, club.ann, club.bob, channel)


async def test_turning_challenges_off_holds_in_every_server_and_outlasts_forgetting(club):
    table = await challenge(club)
    await table.press(club.bob, "Turn challenges off", table.nudges[0])
    assert "Turn challenges off" in labels(table.nudges[0])
    await table.forget(club.bob)
    await club.restart(2 * DAY)
    elsewhere = club.wire.channel(club.wire.guild())
    assert "cannot be challenged" in await refusal(club, club.cat, club.bob, elsewhere)
    await table.follow(club.bob, "crazy8 games", "Turn challenges on")
    await challenge(club, club.cat, club.bob, elsewhere)
    assert club.pings(club.bob) == 2


async def test_a_duels_rematch_is_for_its_two_players(club):
    table = await challenge(club)
    await table.press(club.bob, "Accept")
    await table.resign(club.bob)
    await table.press(club.bob, "Rematch")
    assert "invitation-only" in text(await table.press(club.cat, "Join"))
    assert "You are seated" in text(await table.press(club.ann, "Join"))


@pytest.mark.parametrize("then", ["nothing", "Decline", "Leave", "Turn challenges off"])
@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_forgetting_someone_who_was_only_challenged_leaves_no_byte(club, pace, then):
    person = club.wire.person(NAMES[0])
    table = await challenge(club, rival=person, pace=pace)
    if then == "Leave":
        await table.leave(club.ann)
    elif then != "nothing":
        await table.press(person, then, table.nudges[0])
    assert traces(club, person)
    await club.at().forget(person)
    assert traces(club, person) == []
    assert (table.nudges, labels(table.message)) == ([], [])
    assert NAMES[0] not in table.text


async def test_forgetting_the_challenger_withdraws_the_challenge(club):
    person = club.wire.person(NAMES[0])
    table = await challenge(club, person)
    await club.at().forget(person)
    assert traces(club, person) == []
    assert (table.text, table.nudges) == ("This challenge has lapsed or been withdrawn.", [])
