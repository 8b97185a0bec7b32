"""People who were playing when an earlier version stopped, and who find today's in its place."""

import asyncio
import json
import re
from collections import defaultdict
from itertools import permutations, zip_longest

import pytest

from bot.model.choosing import parse_choice
from bot.model.phases import Ending
from bot.model.position_id import position_id
from bot.model.refusal import Refusal
from bot.model.settlement import settle
from bot.ui.refusals import WORDING
from engine.cards import Suit, parse_card
from engine.events import Played
from tests.bot.released import OLD_FILES, RELEASE, SAVED, TABLE_IDS, old_rows, old_tables, traces, upgraded
from tests.wire.crowd import shows, tables_in
from tests.wire.crowd import table_id as table_id_of
from tests.wire.message import flatten

pytestmark = pytest.mark.usefixtures("quick_start")
NAMES = {table_id: name for name, table_id in TABLE_IDS.items()}
SETTLED_AT_ONCE = ("live rated with only a forfeited host left", "live rated with one person left in")
_ON_A_HAND = ("move", "call", "eight", "cancel", "hint", "next", "deal", "hand")
# These spoil nothing for the next press in their channel. A change of rules would.
_HARMLESS = re.compile(r"c8:(review|rules|options|remove|(default|choose)(?!:\d+:rules)):")
_REFUSALS = {
    reason: re.compile(".+".join(map(re.escape, re.split(r"{\w+}", WORDING[reason])))) for reason in Refusal
}


@pytest.mark.parametrize("fixture", OLD_FILES, ids=lambda path: path.stem)
async def test_every_unfinished_table_is_played_to_its_end(fixture, database):
    unfinished = [old for old in old_tables(fixture).values() if old["status"] not in ("finished", "ended")]
    # Those that hold a channel go first.
    unfinished.sort(key=lambda old: (old["status"] != "lobby", old["status"] != "playing"))
    async with upgraded(fixture, database) as day:
        for old in unfinished:
            name = NAMES.get(old["id"])
            if name in (*SETTLED_AT_ONCE, "daily parked yesterday"):
                continue
            table = (await day.play_to_the_end(old["id"])).table
            assert table.ending is Ending.PLAYED_OUT, name
            if old.get("rated"):
                rated = [n for n, seat in enumerate(old["seats"]) if "user_id" in seat and "late" not in seat]
                assert sorted(change.seat for change in table.phase.ratings) == rated, name


def refusals_in(message):
    shown = message.text
    return {reason for reason, pattern in _REFUSALS.items() if pattern.search(shown)}


def controls(message):
    """What can be pressed, as a custom_id and a menu's value. Of an option's values, only one is tried."""
    found = [(button.custom_id, None) for button in message.buttons if not button.disabled]
    for menu in message.selects:
        values = list(menu.options.values())
        sets_option = menu.custom_id.startswith(("c8:choose", "c8:default"))
        found += [(menu.custom_id, value) for value in (values[-1:] if sets_option else values)]
    return found


def presser(day, message, action, table_id):
    if message.viewer:
        return message.viewer
    if mention := re.search(r"<@(\d+)>", message.text):
        return day.people[int(mention[1])]
    old = old_tables(RELEASE).get(table_id)
    return day.wire.person("Passer-by") if action == "join" or old is None else day.people[old["host"]]


async def press_saved(day, message, custom_id, value):
    """Check the answer as far as one rule for all goes, and return the refusals in it."""
    _, action, table_id, *arguments = custom_id.split(":")
    table_id, tables = int(table_id), day.bot.services.tables
    person, before = presser(day, message, action, table_id), await tables.readable(table_id or None)
    if value is None:
        click = person.click(message, custom_id=custom_id)
    else:
        click = person.pick(message, value, custom_id=custom_id)
    await click.reply()
    answer = await click.private_reply() if action != "share" else click.replies[0]
    known = day.bot.database.keyring.person(person.id)
    if before and before.table.live and before.table.seat_of(known) is not None and action in _ON_A_HAND:
        assert any(f":{table_id}" in button.custom_id for button in answer.buttons), (custom_id, answer.text)
        view = before.view_for(known)
        if action in ("move", "call") and view.legal and arguments[0] == position_id(view):
            assert (await tables.get(table_id)).line_count > before.line_count, (custom_id, answer.text)
    return refusals_in(answer)


# Each refusal that an old button may meet, and a pattern for the "table/action" that may meet it.
REFUSED_AT = {
    # The release refused these too.
    Refusal.TABLE_DAMAGED: "^damaged",
    Refusal.LOBBY_CLOSED: "^lobby that timed out|^lobby.*/leave",
    Refusal.HOST_DEALS: "^lobby",
    Refusal.ALREADY_GONE: "barred person/remove",
    Refusal.ALREADY_SHARED: "daily shared",
    # These follow from today's rules.
    Refusal.MATCH_OVER: "|".join(("^finished", *SETTLED_AT_ONCE)),
    Refusal.OUT: "|".join(("rated with a removed player", *SETTLED_AT_ONCE)),
    Refusal.NOT_HOST: "rated with a removed player",
    Refusal.RESUME_FIRST: "^parked (rated|between)|^wrongly damaged",
    Refusal.TABLE_PARKED: "^wrongly damaged.*/join",
    Refusal.TABLE_RATED: "/(join|close)",
    Refusal.NO_REMOVING_IN_RATED: "rated.*/remove",
    Refusal.NO_DEAL_TO_JOIN: "/join",
    Refusal.DAILY_EXPIRED: "daily parked yesterday",
}


async def test_every_button_and_menu_that_was_open_works_or_says_why_not(database):
    harmless, by_channel, refused = [], defaultdict(list), defaultdict(set)
    async with upgraded(RELEASE, database) as day:
        for number, message in enumerate(day.messages):
            for custom_id, value in controls(message):
                batch = harmless if _HARMLESS.match(custom_id) else by_channel[message.channel.id]
                batch.append((number, custom_id, value))
    # Each fresh copy takes one press in each channel. Forget me reaches them all, and its channel is the last.
    batches = [harmless, *zip_longest(*(by_channel[each] for each in sorted(by_channel)))]
    for copy, presses in enumerate(batches):
        async with upgraded(database, database.with_stem(str(copy)), SAVED, wait=0) as day:
            for number, custom_id, value in filter(None, presses):
                _, action, table_id, *_ = custom_id.split(":")
                for reason in await press_saved(day, day.messages[number], custom_id, value):
                    refused[reason].add((NAMES.get(int(table_id)), action))
    for reason, tables in refused.items():
        assert reason in REFUSED_AT, (reason, tables)
        assert all(re.search(REFUSED_AT[reason], f"{name}/{action}") for name, action in tables), (
            reason,
            tables,
        )


def test_every_value_of_an_open_options_menu_is_still_a_choice():
    parts = [part for message in SAVED["messages"] for part in flatten(message["components"])]
    menus = [part for part in parts if part.get("custom_id", "").startswith(("c8:choose", "c8:default"))]
    assert menus
    for menu in menus:
        for option in menu["options"]:
            assert (
                str(parse_choice(menu["custom_id"].split(":")[3], option["value"]).value) == option["value"]
            )


async def test_an_old_lobby_deals_and_an_old_suit_menu_plays_its_eight(database):
    async with upgraded(RELEASE, database) as day:
        _, channel, (host, _) = day.named("lobby")
        table = next(each for each in day.messages if each.channel is channel and not each.ephemeral)
        assert shows(await host.click(table, "Deal").private_reply(), "Draw")

        table_id, channel, (player, _) = day.named("live with a suit menu")
        [menu] = [each for each in day.messages if each.viewer is player and each.selects]
        await player.pick(menu, "♠").private_reply()
        assert Played(0, parse_card("8C"), Suit.SPADES) in (await day.game(table_id)).match.deal.history


async def test_finished_tables_show_the_places_and_ratings_that_were_given(database):
    given = defaultdict(dict)
    for row in old_rows(RELEASE, "results"):
        given[row["table_id"]][row["user_id"]] = row["place"]
    async with upgraded(RELEASE, database) as day:
        for table_id, places in given.items():
            game, old = await day.game(table_id), old_tables(RELEASE)[table_id]
            seats = {person.id: seat for seat, person in game.table.people.items()}
            settled = {each.seat: each.place for each in settle(game.table, game.public).standings}
            for one, other in permutations(places, 2):
                assert (places[one] < places[other]) == (settled[seats[one]] < settled[seats[other]]), (
                    table_id
                )
            channel = day.wire.channels[old["place"]["channel_id"]]
            shown = (
                await day.press(day.people[min(places, key=places.get)], channel, f"c8:hand:{table_id}")
            ).text
            ratings = [seat["ratings"] for seat in old["seats"] if "ratings" in seat]
            expected = [f"rating {after} ({after - before:+})" for before, after in ratings]
            assert sorted(re.findall(r"rating \d+ \(.\d+\)", shown)) == sorted(expected)
            assert not re.search("Nobody gains", shown), shown


async def test_stats_the_leaderboard_and_the_defaults_read_as_before(database):
    async with upgraded(RELEASE, database) as day:
        _, channel, (caller, *_) = day.named("finished rated 1")
        _, _, credited_since = day.named("live between deals")
        careers = [row for row in old_rows(RELEASE, "careers") if row["guild_id"] == channel.guild.id]
        pages = [await day.press(caller, channel, f"c8:page:0:{page}") for page in (1, 2, 3)]
        board = "\n".join(page.text for page in pages)
        for row in careers:
            old = json.loads(row["body"])
            shown = (await day.ask(caller, channel, "crazy8 stats", player=day.people[row["user_id"]])).text
            assert f"Matches won: **{old['matches_won']}** of {old['matches']}" in shown
            if day.people[row["user_id"]] not in credited_since:
                assert f"Deals won: **{old['deals_won']}** of {old['deals']}" in shown
            if row["rating"] is None:
                assert old["name"] not in board
                continue
            rating = f"{row['rating']:.0f}{'?' if old['rated_matches'] < 5 else ''}"
            assert f"Rating **{rating}**" in shown
            assert re.search(
                rf"{old['name']}\W+(you\W+)?{re.escape(rating)} · {old['rated_matches']} match", board
            )

        _, channel, _ = day.named("finished rated in another server")
        settings = await day.ask(day.wire.person("Manager", manage_guild=True), channel, "crazy8 settings")
        options = []
        for page in ("Length", "Cards", "Players"):
            await settings.viewer.click(settings, page).reply()
            options += [option for part in flatten(settings.components) for option in part.get("options", ())]
        picked = {option["value"] for option in options if option.get("default")}
        assert picked >= {"bicycle", "3", "easy", "50", "120"}


async def test_past_deals_are_credited_once_and_not_to_a_late_joiner(database):
    async with upgraded(RELEASE, database) as day:
        for name, deals in (
            ("live rated in a later deal", [2, 2, 2]),
            ("live rated with a late joiner", [1, 1, 0]),
        ):
            await day.restart()
            _, channel, people = day.named(name)
            shown = [(await day.ask(person, channel, "crazy8 stats")).text for person in people]
            assert [sum(map(int, re.findall(r"Deals won: \S+ of (\d+)", each))) for each in shown] == deals


async def test_a_rated_match_with_one_person_left_in_is_settled_and_they_may_play_on(database):
    async with upgraded(RELEASE, database) as day:
        table_id, channel, (_, stayer, _) = day.named("live rated with one person left in")
        table = (await day.game(table_id)).table
        assert table.ending is Ending.LAST_ONE_IN
        after = {change.seat: change.after for change in table.phase.ratings}
        assert after[0] < 1000 < after[1]
        [message] = tables_in(channel)
        assert shows(await stayer.click(message, "Play on").private_reply(), "Draw")


async def test_nobody_is_nudged_again_for_the_same_turn(database):
    async with upgraded(RELEASE, database) as day:
        await asyncio.sleep(30)
        nudged = {old["place"]["channel_id"] for old in old_tables(RELEASE).values() if old["nudged"]}
        assert nudged
        assert not nudged & {ping.message.channel.id for ping in day.wire.pings}


async def test_a_barred_person_stays_barred(database):
    async with upgraded(RELEASE, database) as day:
        table_id, channel, _ = day.named("lobby with a barred person")
        [barred] = old_tables(RELEASE)[table_id]["barred"]
        answer = await day.press(day.people[barred], channel, f"c8:join:{table_id}")
        assert refusals_in(answer) == {Refusal.REMOVED}


async def test_the_daily_deal_goes_on_and_being_forgotten_gives_no_second_try(database):
    async with upgraded(RELEASE, database) as day:
        table_id, channel, (player, _) = day.named("daily in progress")
        assert table_id_of(await day.ask(player, channel, "crazy8 daily")) == table_id

        await day.bot.services.forgetting.forget(day.bot.database.keyring.person(player.id))
        [earlier] = [day.people[each["id"]] for each in SAVED["people"] if each.get("daily_ticket")]
        for person in (player, earlier):
            assert refusals_in(await day.ask(person, channel, "crazy8 daily")) == {Refusal.DAILY_PLAYED}


async def test_everyone_can_be_forgotten_from_every_byte_afterwards(database):
    async with upgraded(RELEASE, database) as day:
        for person in day.people.values():
            await day.bot.services.forgetting.forget(day.bot.database.keyring.person(person.id))
        for person in day.people.values():
            assert traces(database, person.id, person.name) == [0, 0, 0], person
