"""Interactions, their tokens and the places they come from."""

import asyncio

import discord
import pytest
from discord import ui

from tests.wire import StandIn
from tests.wire.scene import Scene, refused
from tests.wire.toy_bot import ToyBot, counter, screen


async def test_a_command_posts_a_message_that_a_click_edits_with_no_bot_token(scene):
    before = scene.wire.traffic.bot_requests
    message = await scene.ann.command(scene.channel, "toy count", start=4).reply()
    scene.wire.faults.add("POST", "/interactions/*", delay=0.25)
    click = await scene.bob.click(message, "Add")
    assert (click.answer, message.text, scene.channel.messages) == (7, "Count 5", [message])
    assert click.latency == pytest.approx(0.25)
    assert (scene.wire.traffic.bot_requests - before, scene.wire.traffic.token_requests) == (0, 2)


async def test_clicks_can_race_and_come_from_an_old_copy_or_be_forged(scene):
    message = await scene.ann.command(scene.channel, "toy count").reply()
    old, shown = message.copy(), []
    scene.wire.on_write.append(lambda write: shown.append(write.message.text))
    await asyncio.gather(scene.ann.click(message, "Add"), scene.bob.click(message, "Add"))
    await scene.ann.click(message, custom_id="add:40")
    await scene.ann.click(old, "Add")
    assert shown == ["Count 1", "Count 1", "Count 41", "Count 1"]
    assert (old.text, message.edits) == ("Count 0", 4)


async def test_a_failing_hook_is_reported_as_a_violation(scene):
    scene.wire.on_write.append(lambda write: 1 / 0)
    await scene.route().send("hello")
    assert "ZeroDivisionError" in scene.wire.violations.pop()


async def test_the_bot_learns_options_languages_and_permissions(scene):
    channel = scene.wire.channel(scene.wire.guild(locale="fr"), attach_files=False)
    moderator = scene.wire.person("Mo", locale="de", manage_messages=True)
    _, seen = await scene.ask(channel, moderator, who=scene.bob, mood="sad")
    assert (seen.namespace.who.display_name, seen.namespace.mood) == ("Bob", "sad")
    assert (seen.locale.value, seen.guild_locale.value) == ("de", "fr")
    assert (seen.permissions.manage_messages, seen.app_permissions.attach_files) == (True, False)


async def test_a_person_cannot_type_what_a_client_would_not_send(scene):
    for name, options in [
        ("toy", {}),
        ("toy nap", {}),
        ("toy count", {"start": 10}),
        ("toy ask", {"mood": "?"}),
    ]:
        with pytest.raises((LookupError, ValueError)):
            scene.ann.command(scene.channel, name, **options)


async def test_a_first_answer_is_refused_after_three_seconds_and_the_token_is_dead(scene):
    sent, seen = await scene.ask()
    scene.wire.advance(3.1)
    with refused(10062):
        await seen.response.send_message("late")
    with refused(10015):
        await seen.followup.send("later")
    sent.sent -= 3
    assert not (await sent).acknowledged


async def test_a_token_lasts_fifteen_minutes_of_an_injected_clock(clock):
    now = 1_800_000_000
    async with StandIn(clock=lambda: now) as wire, wire.running(ToyBot()) as bot:
        scene = Scene(wire, bot)
        _, seen = await scene.ask()
        await seen.response.send_message("one")
        now += 900
        await seen.edit_original_response(content="two")
        now += 1
        with refused(50027):
            await seen.edit_original_response(content="three")
        await scene.ask()
        assert len(wire.interactions) == 1
        with refused(50027):
            await seen.followup.send("four")


async def test_an_ephemeral_message_is_one_persons_and_unknown_to_the_channel_route(scene):
    sent, seen = await scene.ask()
    await seen.response.send_message(view=counter(0), ephemeral=True)
    assert (scene.ann.sees(scene.channel), scene.bob.sees(scene.channel)) == ([sent.private], [])
    with pytest.raises(LookupError):
        scene.bob.click(sent.private, "Add")
    with refused(10008):
        await scene.route().get_partial_message(sent.private.id).edit(view=counter(1))
    await seen.delete_original_response()
    assert scene.ann.sees(scene.channel) == []


async def test_a_follow_up_to_a_public_deferral_fills_it_in_and_stays_public(scene):
    sent, seen = await scene.ask()
    await seen.response.defer()
    assert ((await sent).answer, sent.replies) == (5, [])
    await seen.followup.send("secret", ephemeral=True)
    assert [message.text for message in scene.channel.messages] == ["secret"]


async def test_one_click_token_edits_the_clicked_message_and_its_own_follow_ups_only(scene):
    other, _ = await scene.route().send("other"), await scene.route().send(view=counter(0))
    table = scene.channel.messages[-1]
    click, seen = scene.ann.click(table, custom_id="hand"), await scene.received()
    await seen.response.defer()
    hand = await seen.followup.send(view=screen("hand"), ephemeral=True)
    await seen.edit_original_response(view=counter(1))
    await hand.edit(view=screen("new hand"))
    assert (table.text, (await click.private_reply()).text) == ("Count 1", "new hand")
    with refused(10008):
        await seen.followup.edit_message(other.id, content="mine")
    await hand.delete()
    assert click.private.deleted


async def test_a_person_picks_from_a_select_and_submits_a_modal(scene):
    options = [discord.SelectOption(label="Hearts (2)", value="H"), discord.SelectOption(label="Clubs")]
    await scene.route().send(view=screen("Call", ui.Select(custom_id="suit", options=options)))
    pick, seen = scene.ann.pick(scene.channel.messages[0], "Hearts"), await scene.received()
    assert seen.data["values"] == ["H"]
    modal = ui.Modal(title="Rules", custom_id="rules")
    modal.add_item(ui.Label(text="Stack", component=(stack := ui.Checkbox(custom_id="stack"))))
    modal.add_item(ui.Label(text="Target", component=(target := ui.TextInput(default="100"))))
    await seen.response.send_modal(modal)
    scene.ann.submit(await pick, {"stack": True})
    await modal.wait()
    assert (stack.value, target.value) == (True, "100")


@pytest.mark.parametrize("place", ["dm", "group", "server"])
async def test_a_user_install_has_five_follow_ups_and_no_use_for_the_bot_token(scene, place):
    wire = scene.wire
    channel = {
        "dm": wire.dm(scene.ann, user_install=True),
        "group": wire.group_dm(scene.ann, scene.bob),
        "server": wire.channel(wire.guild(has_bot=False)),
    }[place]
    _, seen = await scene.ask(channel)
    assert (seen.is_user_integration(), seen.is_guild_integration()) == (True, False)
    assert seen.channel_id == channel.id
    await seen.response.send_message("first")
    for _ in range(5):
        await seen.followup.send("more")
    with refused(40094):
        await seen.followup.send("too many")
    with refused(50278 if place == "dm" else 50001):
        await scene.route(channel).send("hello")
    assert len(channel.messages) == 6


async def test_a_guests_click_names_the_installer_and_no_permission_to_view_or_send(scene):
    channel = scene.wire.channel(scene.wire.guild(has_bot=False))
    message = await scene.ann.command(channel, "toy count").reply()
    for person, installed in (scene.ann, True), (scene.bob, False):
        person.click(message, custom_id="look")
        seen = await scene.received()
        assert (seen.is_user_integration(), seen.is_guild_integration()) == (installed, False)
        assert (seen.app_permissions.view_channel, seen.app_permissions.send_messages) == (False, False)


async def test_a_server_can_install_the_commands_without_the_bot(scene):
    channel = scene.wire.channel(scene.wire.guild(commands_only=True))
    _, seen = await scene.ask(channel)
    assert (seen.is_guild_integration(), seen.app_permissions.view_channel) == (True, False)
    assert scene.bot.get_guild(channel.guild.id) is None
    with refused(50001):
        await scene.route(channel).send("hello")


async def test_the_bot_can_post_in_its_own_dm(scene):
    dm = scene.wire.dm(scene.ann)
    _, seen = await scene.ask(dm)
    await seen.channel.send("hello")
    assert (seen.context.dm_channel, len(dm.messages)) == (True, 1)


async def test_without_use_external_apps_a_user_installs_answers_are_private(scene):
    channel = scene.wire.channel(scene.wire.guild(has_bot=False))
    sent, seen = await scene.ask(channel, scene.wire.person("Cy", use_external_apps=False))
    assert (await seen.response.send_message("for all")).is_ephemeral()
    assert (channel.messages, sent.private.text) == ([], "for all")
