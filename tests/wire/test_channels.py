"""The bot-token routes, and the limits on what a message may hold."""

import asyncio
import io
from unittest.mock import patch

import discord
import pytest
from discord import ui
from discord.http import Route

from tests.wire.message import V2
from tests.wire.scene import refused
from tests.wire.state import ANNOUNCEMENTS
from tests.wire.toy_bot import counter, screen

PNG = b"\x89PNG\r\n\x1a\n"


def text(content="x"):
    return {"type": 10, "content": content}


def row(*components):
    return {"type": 1, "components": components}


def button(custom_id="b", label="B", **more):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": label, **more}


def select(count, **option):
    options = [{"label": "o", "value": str(n), **option} for n in range(count)]
    return {"type": 3, "custom_id": "s", "options": options}


def people(defaults=0, kind="user", **more):
    picked = [{"id": str(n + 1), "type": kind} for n in range(defaults)]
    return {"type": 5, "custom_id": "p", "default_values": picked, **more}


# Each limit's largest allowed size, and components of a given size.
LIMITS = {
    "components": (40, lambda n: [{"type": 17, "components": [text()] * (n - 1)}]),
    "text": (4000, lambda n: [text("x" * 2000), text("x" * (n - 2000))]),
    "row": (5, lambda n: [row(*(button(str(each)) for each in range(n)))]),
    "button label": (80, lambda n: [row(button(label="x" * n))]),
    "custom_id": (100, lambda n: [row(button("x" * n))]),
    "select options": (25, lambda n: [row(select(n))]),
    "option label": (100, lambda n: [row(select(1, label="x" * n))]),
    "option description": (100, lambda n: [row(select(1, description="x" * n))]),
    "placeholder": (150, lambda n: [row(select(1) | {"placeholder": "x" * n})]),
    "max_values": (25, lambda n: [row(people(max_values=n))]),
    "min_values": (3, lambda n: [row(people(min_values=n, max_values=3))]),
    "default_values": (3, lambda n: [row(people(n, max_values=3))]),
    "type of its select": (0, lambda n: [row(people(n, "channel"))]),
    "used twice": (1, lambda n: [row(button())] * n),
    "share a row": (0, lambda n: [row(select(1), *[button()] * n)]),
    "does not exist": (0, lambda n: [row(button(emoji={"id": n}))]),
}


@pytest.mark.parametrize("limit", LIMITS)
async def test_a_message_at_a_limit_is_taken_and_one_past_it_is_a_violation(scene, limit):
    most, components = LIMITS[limit]
    route = Route("POST", f"/channels/{scene.channel.id}/messages")
    await scene.bot.http.request(route, json={"flags": V2, "components": components(most)})
    with refused(50035):
        await scene.bot.http.request(route, json={"flags": V2, "components": components(most + 1)})
    assert limit in scene.wire.violations.pop()


@pytest.mark.parametrize("edit", [{"content": "plain"}, {"flags": 0}])
async def test_a_v2_message_never_goes_back_and_a_refused_edit_changes_nothing(scene, edit):
    sent = await scene.route().send(view=counter(0))
    route = Route("PATCH", f"/channels/{scene.channel.id}/messages/{sent.id}")
    with refused(50035):
        await scene.bot.http.request(route, json=edit)
    assert "V2" in scene.wire.violations.pop()
    assert scene.channel.messages[0].text == "Count 0"


async def test_a_route_that_is_not_served_is_a_violation(scene):
    with pytest.raises(discord.NotFound):
        await scene.bot.fetch_user(scene.ann.id)
    assert "does not serve" in scene.wire.violations.pop()


async def test_a_gallery_needs_its_upload_to_be_kept(scene):
    view = screen("Hand", ui.MediaGallery(discord.MediaGalleryItem("attachment://hand.png")))
    sent = await scene.route().send(view=view, file=discord.File(io.BytesIO(b"12345"), "hand.png"))
    sent = await sent.edit(view=view, attachments=sent.attachments)
    assert [(upload.filename, upload.size) for upload in sent.attachments] == [("hand.png", 5)]
    with refused(50035):
        await sent.edit(view=view, attachments=[])
    assert "not attached" in scene.wire.violations.pop()


async def test_a_repeated_nonce_posts_once(scene):
    ids = [(await scene.route().send("hello", nonce=nonce)).id for nonce in ("a", "a", "b")]
    assert ids[0] == ids[1] != ids[2]
    assert len(scene.channel.messages) == 2


async def test_only_new_audible_messages_ping_and_only_whom_they_allow(scene):
    ann, bob = scene.ann.id, scene.bob.id
    both = screen(f"<@{ann}> <@{bob}> @everyone")
    only_ann = discord.AllowedMentions(everyone=False, users=[discord.Object(ann)])
    sent = await scene.route().send(view=both, allowed_mentions=only_ann)
    await sent.edit(view=both)
    await scene.route().send(view=both, silent=True)
    assert [ping.target for ping in scene.wire.pings] == [ann]
    assert scene.channel.messages[0].mentions == {ann, bob, "everyone"}


async def test_posting_needs_send_messages_but_editing_only_needs_to_view(scene):
    sent = await scene.route().send("one")
    scene.channel.permissions.update(send_messages=False)
    with refused(50013):
        await scene.route().send("two")
    await sent.edit(content="three")
    scene.channel.permissions.update(view_channel=False)
    with refused(50001):
        await sent.edit(content="four")


async def test_an_archived_thread_refuses_edits_until_a_post_and_a_locked_one_refuses_both(scene):
    _, seen = await scene.ask()
    made = await seen.channel.create_thread(name="Table", type=discord.ChannelType.public_thread)
    [thread], sent = scene.channel.threads, await made.send("one")
    scene.wire.set_thread(thread, archived=True)
    with refused(50083):
        await sent.edit(content="two")
    await made.send("three")
    await sent.edit(content="four")
    scene.wire.set_thread(thread, archived=True, locked=True)
    with refused(160005):
        await made.send("five")


async def test_a_thread_archives_itself_when_nothing_has_been_posted_for_its_time(scene):
    thread = scene.wire.thread(scene.channel, archive_after=60)
    scene.wire.advance(3000)
    sent = await scene.route(thread).send("one")
    scene.wire.advance(3000)
    await sent.edit(content="two")
    scene.wire.advance(600)
    with refused(50083):
        await sent.edit(content="three")


async def test_an_entry_in_the_apps_menu_is_told_its_target_which_may_be_the_bot(scene):
    for target, told in ((scene.bob, "Bob, bot: False"), (scene.wire.bot_user, "Crazy Eights, bot: True")):
        assert (await scene.ann.use_app(scene.channel, "Poke", target).reply()).text == told
    with pytest.raises(LookupError):
        scene.ann.command(scene.channel, "Poke")


async def test_a_channel_select_takes_only_as_many_channels_as_it_says_and_of_its_types(scene):
    menu = ui.ChannelSelect(custom_id="where", channel_types=[discord.ChannelType.text])
    await scene.route().send(view=screen("Where?", ui.ActionRow(menu)))
    [message] = scene.channel.messages
    for wrong in ([scene.wire.thread(scene.channel)], [scene.channel, scene.wire.channel()], [scene.bob], []):
        with pytest.raises(LookupError):
            scene.ann.pick(message, *wrong)
    scene.ann.pick(message, scene.channel)
    data = (await scene.received()).data
    assert data["values"] == list(data["resolved"]["channels"]) == [str(scene.channel.id)]


async def test_a_message_can_be_deleted_unless_its_thread_is_both_archived_and_locked(scene):
    thread = scene.wire.thread(scene.channel)
    sent = [await scene.route(thread).send("hello") for _ in range(3)]
    for archived in (True, False):
        scene.wire.set_thread(thread, archived=archived, locked=not archived)
        await sent.pop().delete()
    scene.wire.set_thread(thread, archived=True, locked=True)
    with refused(160005):
        await sent.pop().delete()


async def test_an_announcement_channel_takes_no_public_thread(scene):
    _, seen = await scene.ask(scene.wire.channel(kind=ANNOUNCEMENTS))
    assert isinstance(seen.channel, discord.TextChannel)
    with refused(50024):
        await seen.channel.create_thread(name="Table", type=discord.ChannelType.public_thread)


async def test_a_late_update_takes_back_an_edit_that_followed_an_image_by_url(scene):
    scene.wire.unknowns.late_update_after = 60
    sent = await scene.route().send(view=counter(0))
    with patch.object(
        asyncio.get_running_loop(), "call_later", wraps=asyncio.get_running_loop().call_later
    ) as later:
        await sent.edit(view=screen("old", ui.MediaGallery(discord.MediaGalleryItem(scene.wire.address))))
    await sent.edit(view=screen("new"))
    [(_, update, *arguments)] = [call.args for call in later.call_args_list if call.args[0] == 60]
    update(*arguments)
    assert scene.channel.messages[0].text == "old"


async def test_what_is_deleted_is_announced_and_then_unknown(scene):
    wire, bot = scene.wire, scene.bot
    thread, other = wire.thread(scene.channel), wire.channel()
    sent = await scene.route().send("hello")
    wire.delete_message(scene.channel.messages[0])
    with refused(10008):
        await sent.delete()
    for channel, event in ((thread, "raw_thread_delete"), (scene.channel, "guild_channel_delete")):
        wire.delete_channel(channel)
        await bot.wait_for(event, timeout=5)
        with refused(10003):
            await scene.route(channel).send("hello")
    wire.remove_bot(wire.home)
    assert (await bot.wait_for("guild_remove", timeout=5)).id == wire.home.id
    with refused(50001):
        await scene.route(other).send("hello")


async def test_commands_and_emoji_are_kept(scene):
    assert [command.name for command in await scene.bot.tree.fetch_commands()] == ["toy", "Poke"]
    emoji = await scene.bot.create_application_emoji(name="c8", image=PNG)
    assert await scene.bot.fetch_application_emojis() == [emoji]
    await emoji.delete()
    assert await scene.bot.fetch_application_emojis() == []


@pytest.mark.parametrize(
    ("taken", "wrong"), [("xx", "x"), ("x" * 32, "x" * 33), ("a_8", "a-8"), ("ee", "éé")]
)
async def test_an_emojis_name_is_2_to_32_letters_digits_or_underscores(scene, taken, wrong):
    await scene.bot.create_application_emoji(name=taken, image=PNG)
    with refused(50035):
        await scene.bot.create_application_emoji(name=wrong, image=PNG)
    assert "bad emoji name" in scene.wire.violations.pop()
