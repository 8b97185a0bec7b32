"""Forged buttons and hostile names."""

import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.model.refusal import RefusedError
from bot.ui import custom_ids
from bot.ui.custom_ids import Action
from bot.ui.names import safe
from tests.bot.harness import game_in
from tests.wire.crowd import table_id

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def substance(game):
    """All of a game but its clocks, and when each person last pressed something."""
    table = game.table
    seats = [player and replace(player, seen_at=0) for player in table.seats]
    return game.match, seats, table.kind, table.options, table.barred, type(table.phase), table.pause


async def test_no_forged_or_borrowed_button_changes_anything(wire, running, caplog):
    channel, other = wire.channel(), wire.channel(wire.guild())
    ann, bob, eve = map(wire.person, ("Ann", "Bob", "Eve"))
    running.services.tables.chance.stack(["4C QH 8S 9D 2H 3H 5H", "KC JS 7S 6S 5S 4S 3S"], "QC")
    table = await ann.command(channel, "crazy8 start", seats=2).reply()
    await bob.click(table, "Join").private_reply()
    hand = await ann.click(table, "Deal").private_reply()
    foreign = await eve.command(other, "crazy8 start").reply()
    next_door = await eve.command(wire.channel(), "crazy8 start").reply()
    before = await running.services.lobbies.live_in(channel.id)
    at, card = before.table.id, hand.button("4♣").custom_id

    for person, message, custom_id, said in [
        (eve, table, card, "no seat"),
        (bob, table, card, "not your turn"),
        (bob, table, card.replace("4C", "KC"), "not your turn"),
        (ann, foreign, card, "does not belong"),
        (eve, next_door, card, "does not belong"),
        (bob, next_door, card, "not your turn"),
        (ann, table, card.replace("4C", "KC"), "do not hold"),
        (ann, table, card.replace("4C", "9D"), "does not fit"),
        (ann, table, card.replace("4C", "8S"), "must call a suit"),
        (ann, table, card.replace("4C", "pass"), "cannot pass"),
        (ann, table, card.replace("4C", "4C>H"), "calls no suit"),
        (ann, table, card.replace("4C", "JK>H"), "does not belong"),
        (ann, table, card.replace("4C", "JK"), "do not hold"),
        (ann, table, card.replace("4C", "done"), "in which you have played"),
        (ann, table, f"c8:react:{at}:<@1>", "does not belong"),
        (eve, table, f"c8:react:{at}:clap", "no seat"),
        (eve, table, f"c8:more:{at}", "no seat"),
        (eve, table, f"c8:details:{at}:1", "once it is over"),
        (ann, table, f"c8:options:{at}:nothing", "does not belong"),
        (bob, table, "c8:settings:0:server", "Manage Server"),
        (ann, foreign, f"c8:practice:{at}", "does not belong"),
        (ann, table, card.replace("1.0.0", "1.7.0"), "out of date"),
        (ann, table, f"c8:next:{at}:1", "still being played"),
        (ann, table, f"c8:review:{at}:1", "once it is over"),
        (ann, table, f"c8:share:{at}", "does not belong"),
        (ann, table, f"c8:rematch:{at}", "does not belong"),
        (bob, table, f"c8:remove:{at}:{ann.id}", "Only the host"),
        (bob, table, f"c8:choose:{at}:seats:3", "Only the host"),
        (bob, table, "c8:default:0:seats:3", "Manage Server"),
        (ann, table, f"c8:choose:{at}:pace:slow", "does not belong"),
        (bob, table, "c8:moderate:0", "a moderator"),
        (bob, table, f"c8:bar:0:{ann.id}:1:yes:0", "a moderator"),
        (bob, table, f"c8:void:0:{ann.id}:{at}:yes:0", "a moderator"),
        (bob, table, "c8:erase:0:yes:0", "Manage Server"),
        (bob, table, f"c8:confine:0:{channel.id}:yes:1", "Manage Server"),
        (ann, table, f"c8:choose:{at}:seats:99", "does not belong"),
        (ann, table, f"c8:move:{at}", "does not belong"),
        (ann, table, "c8:hand:12345", "no longer kept"),
        (ann, table, "c8:hand:9999999999999999999", "does not belong"),
        (ann, table, "'; DROP TABLE tables; --", "does not belong"),
    ]:
        answer = await person.click(message, custom_id=custom_id).private_reply()
        assert said in answer.text, custom_id
    after = await running.services.lobbies.live_in(channel.id)
    assert substance(after) == substance(before)
    assert "ERROR" not in caplog.text


async def dealt(wire, host, *guests, rated=True):
    channel = wire.channel()
    table = await host.command(channel, "crazy8 start").reply()
    if not rated:
        page = await host.click(await host.click(table, "Options").private_reply(), "Players").private_reply()
        await host.pick(page, "Rated: off").reply()
    for guest in guests:
        await guest.click(table, "Join").private_reply()
    await host.click(await host.click(table, "Join").private_reply(), "Deal").private_reply()
    return table


async def check_forgeries(bot, table, forgeries):
    """Each is sent with AT for the table's id and NOW for its stage, and must leave the game as it was."""
    before = await game_in(bot, table.channel.id)
    for person, forged, said in forgeries:
        custom_id = forged.replace("AT", str(before.table.id)).replace("NOW", str(before.stage))
        answer = await person.click(table, custom_id=custom_id).private_reply()
        assert said in answer.text, forged
        assert substance(await game_in(bot, table.channel.id)) == substance(before), forged


async def test_no_forged_button_stops_a_rated_match_or_puts_anyone_out(wire, running, caplog):
    ann, bob, eve = wire.person("Ann", manage_messages=True), wire.person("Bob"), wire.person("Eve")
    dan = wire.person("Dan", manage_messages=True)
    table, foreign = await dealt(wire, ann, bob), await dealt(wire, wire.person("Fay"))
    await ann.click(await ann.command(table.channel, "crazy8 end").reply(), "Vote to call it off").reply()
    await check_forgeries(
        running,
        table,
        [
            (eve, "c8:end:AT", "a moderator with no seat"),
            (eve, "c8:resign:AT:yes:NOW", "no seat"),
            (dan, "c8:resign:AT:yes:NOW", "no seat"),
            (bob, "c8:resign:AT", "Resign this rated match?"),
            (bob, "c8:resign:AT:yes", "Resign this rated match?"),
            (bob, "c8:resign:AT:yes:0", "Resign this rated match?"),
            (bob, "c8:resign:AT:yes:999", "Resign this rated match?"),
            (bob, "c8:resign:AT:yes:-1", "does not belong"),
            (eve, "c8:vote:AT:off:NOW:1", "no seat"),
            (eve, "c8:vote:AT:off:NOW:1:yes:NOW", "no seat"),
            (bob, "c8:vote:AT:off:NOW:1", "the last vote needed"),
            (bob, "c8:vote:AT:off:999:1", "has lapsed"),
            (bob, "c8:vote:AT:off:999:1:yes:999", "has lapsed"),
            (bob, "c8:vote:AT:win:NOW:1", "does not belong"),
            (bob, "c8:vote:AT:off:NOW", "does not belong"),
            (bob, "c8:vote:AT", "does not belong"),
            (eve, "c8:calloff:AT:yes:NOW", "a moderator with no seat"),
            (bob, "c8:calloff:AT:yes:NOW", "a moderator with no seat"),
            (ann, "c8:calloff:AT:yes:NOW", "a moderator with no seat"),
            (dan, "c8:calloff:AT:yes:999", "End this table for good?"),
            (dan, f"c8:calloff:{table_id(foreign)}:yes:NOW", "does not belong"),
            (eve, f"c8:putout:AT:{bob.id}:yes:NOW", "a moderator with no seat"),
            (ann, f"c8:putout:AT:{bob.id}:yes:NOW", "a moderator with no seat"),
            (dan, f"c8:putout:AT:{bob.id}:yes:999", "Put Bob out?"),
            (dan, f"c8:putout:AT:{eve.id}:yes:NOW", "already gone"),
            (dan, "c8:putout:AT:yes:NOW", "does not belong"),
            (dan, "c8:putout:AT", "does not belong"),
            (ann, f"c8:remove:AT:{bob.id}:yes:NOW", "removes nobody"),
            (ann, "c8:close:AT:1", "no newcomers"),
            (eve, "c8:join:AT", "no newcomers"),
            (ann, f"c8:admit:AT:{eve.id}:1", "already gone"),
            (ann, "c8:playon:AT", "does not belong"),
            (eve, "c8:playon:AT", "no seat"),
            (bob, "c8:no:AT:yes:NOW", "Nothing has changed"),
            (bob, "c8:forget:0:0", "resigns your 1 unfinished"),
            (bob, "c8:forget:0", "resigns your 1 unfinished"),
            (bob, "c8:forget:0:yes", "does not belong"),
        ],
    )
    await bob.click(await bob.click(table, custom_id=f"c8:resign:{table_id(table)}").reply(), "Yes").reply()
    await check_forgeries(
        running,
        table,
        [
            (bob, "c8:playon:AT", "out of this match"),
            (ann, "c8:resign:AT:yes:NOW", "match is over"),
            (ann, "c8:vote:AT:off:NOW:1", "match is over"),
            (dan, "c8:calloff:AT:yes:NOW", "match is over"),
            (dan, f"c8:putout:AT:{ann.id}:yes:NOW", "match is over"),
        ],
    )
    assert "ERROR" not in caplog.text


async def test_no_forged_button_ends_an_unrated_table_or_removes_anyone(wire, running, caplog):
    ann, bob, eve = map(wire.person, ("Ann", "Bob", "Eve"))
    dan = wire.person("Dan", manage_messages=True)
    await check_forgeries(
        running,
        await dealt(wire, ann, bob, rated=False),
        [
            (bob, "c8:end:AT", "Only the host or a moderator"),
            (bob, "c8:calloff:AT:yes:NOW", "Only the host or a moderator"),
            (eve, "c8:calloff:AT:yes:NOW", "Only the host or a moderator"),
            (ann, "c8:calloff:AT:yes:0", "End this table for good?"),
            (ann, "c8:end:AT:yes:NOW", "End this table for good?"),
            (bob, "c8:resign:AT:yes:NOW", "does not belong"),
            (bob, "c8:vote:AT:later:NOW:1", "does not belong"),
            (dan, f"c8:putout:AT:{bob.id}:yes:NOW", "does not belong"),
            (bob, f"c8:remove:AT:{ann.id}:yes:NOW", "Only the host"),
            (dan, f"c8:remove:AT:{bob.id}:yes:NOW", "no seat"),
            (ann, f"c8:remove:AT:{ann.id}:yes:NOW", "already gone"),
            (ann, f"c8:remove:AT:{bob.id}:yes:999", "Remove Bob?"),
            (ann, f"c8:admit:AT:{bob.id}:0", "Top card"),
            (ann, "c8:playon:AT", "does not belong"),
        ],
    )
    assert "ERROR" not in caplog.text


async def test_nobody_but_the_person_playing_alone_answers_a_request_to_join(wire, running, caplog):
    ann, bob, eve = map(wire.person, ("Ann", "Bob", "Eve"))
    table = await dealt(wire, ann)
    await bob.click(table, custom_id=f"c8:join:{table_id(table)}").private_reply()
    await check_forgeries(
        running,
        table,
        [
            (bob, f"c8:admit:AT:{bob.id}:1", "Only the host"),
            (eve, f"c8:admit:AT:{bob.id}:0", "no seat"),
            (ann, f"c8:admit:AT:{eve.id}:1", "already gone"),
            (ann, f"c8:admit:AT:{bob.id}", "does not belong"),
            (bob, "c8:calloff:AT:yes:NOW", "Only the host or a moderator"),
            (bob, "c8:pause:AT", "at the next deal"),
        ],
    )
    assert "ERROR" not in caplog.text


@seeded
@given(st.text() | st.from_regex(r"c8:[a-z]{3,6}:\d{0,25}(:[\w.]{0,25}){0,3}", fullmatch=True))
def test_any_custom_id_is_read_or_refused(text):
    try:
        press = custom_ids.parse(text, [])
    except RefusedError:
        return
    assert custom_ids.parse(custom_ids.custom_id(press.action, press.table_id, *press.arguments), []) == press


@seeded
@given(st.sampled_from(Action), st.integers(0, 2**63 - 1), st.lists(st.integers(0, 2**63 - 1), max_size=3))
def test_custom_ids_round_trip(action, table_id, numbers):
    press = custom_ids.parse(custom_ids.custom_id(action, table_id, *numbers), [])
    assert (press.action, press.table_id) == (action, table_id)
    assert [press.number(place) for place in range(len(numbers))] == numbers


HOSTILE = [
    "@everyone",
    "<@1>",
    "<#1>",
    "<t:1:R>",
    "https://a.bc",
    "discord.gg/x",
    "[a](b)",
    ":smile:",
    "**",
    "`",
    "\u202e",
    "\n",
    "\\",
    "||",
]


@seeded
@given(st.lists(st.sampled_from(HOSTILE) | st.text(max_size=3), max_size=8).map("".join))
def test_a_name_stays_text(name):
    shown = safe(name)
    assert not re.search(r"[@<:.][^\s\u200b\u2069]", shown.replace("\\", ""))
    assert not re.search(
        r"[*_~`|\[\]\\]|^[#>-]",
        re.sub(r"\\.", "", shown) if shown[0] != "\\" else "x" + re.sub(r"\\.", "", shown),
    )
    assert "\u202e" not in shown
    assert not any(unicodedata.category(char) == "Cc" for char in shown)
    assert 0 < len(shown) <= 2 * 32 + 3


async def test_a_hostile_name_pings_nobody(wire, running):
    eve = wire.person("@everyone **<@1>** {name}")
    table = await eve.command(wire.channel(), "crazy8 start").reply()
    hand = await eve.click(table, "Deal").private_reply()
    more = await eve.click(hand, "More").private_reply()
    assert "@\u200beveryone \\*\\*<\u200b@\u200b1>\\*\\* {name}" in more.text
    assert not wire.pings
