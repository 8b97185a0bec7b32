"""The fake's modals, suggestions, nonces and threads keep Discord's rules."""

import discord
import pytest
from discord import app_commands

from tests.promises.cast import CHANNELS, PEOPLE
from tests.promises.fake_discord import NONCE_KEPT, FakeDiscord, ModalShown
from tests.promises.interaction import Interaction
from tests.promises.screens import Control
from tests.promises.virtual_time import EPOCH
from tests.wire.errors import ViolationError
from tests.wire.scene import refused
from tests.wire.toy_bot import form

ANN, PLACE = PEOPLE[0], CHANNELS[0]


@pytest.fixture
def events():
    return []


@pytest.fixture
def server(events):
    return FakeDiscord(lambda: EPOCH, events.append)


@pytest.fixture
def click(server):
    return Interaction(server, ANN, PLACE, server.post(PLACE, ANN, ("Old",), None), Control("Set", "set"))


async def test_a_submit_carries_the_text_and_edits_the_message_that_opened_it(server, events, click):
    await click.response.send_modal(form())
    assert events[-1] == ModalShown(EPOCH, click)
    with refused(10008):
        await click.edit_original_response(view=("New",))

    sent = click.submit({"New count": "42"})
    assert (sent.type, sent.data["custom_id"]) == (discord.InteractionType.modal_submit, "form")
    assert sent.data["components"][0]["component"]["value"] == "42"
    with pytest.raises(AssertionError, match="cannot answer a modal"):
        await sent.response.send_modal(form())
    await sent.response.edit_message(view=("New",))
    assert server.messages[click.message.id].seen.text == "New"


async def test_a_modal_cannot_break_a_limit_or_follow_a_deferral(click):
    (long := form()).title = "x" * 46
    with pytest.raises(ViolationError):
        await click.response.send_modal(long)
    await click.response.defer()
    with refused(40060):
        await click.response.send_modal(form())


async def test_typing_reaches_the_autocomplete_callback_and_takes_at_most_25_choices(server):
    @app_commands.command(description="Paint")
    async def paint(interaction, colour: str, coats: int = 1):
        pass

    @paint.autocomplete("colour")
    async def colours(interaction, typed):
        count = interaction.namespace.coats or 1
        return [app_commands.Choice(name=f"{typed} {n}", value=str(n)) for n in range(count)]

    await (typing := Interaction(server, ANN, PLACE)).type_into(paint, "colour", "Red")
    assert typing.suggestions == {"Red 0": "0"}
    with pytest.raises(ViolationError):
        await Interaction(server, ANN, PLACE).type_into(paint, "colour", "Red", coats=26)


async def test_a_nonce_gives_the_earlier_message_for_a_few_minutes_only(server):
    send = server.get_partial_messageable(PLACE.id).send
    first = await send(view=("Call",), nonce="once")
    assert await send(view=("Call",), nonce="once") is first
    server.now = lambda: EPOCH + NONCE_KEPT + 1
    assert await send(view=("Call",), nonce="once") is not first


async def test_a_quiet_thread_leaves_the_cache_until_a_post_opens_it(server):
    channel = server.get_channel(PLACE.id)
    thread = await channel.create_thread(name="Table 1", auto_archive_duration=60)
    assert [each.name for each in channel.threads] == ["Table 1"]
    server.now = lambda: EPOCH + 3601
    assert (channel.threads, server.get_channel(thread.id)) == ([], None)
    assert (await server.fetch_channel(thread.id)).archived
    await server.get_partial_messageable(thread.id).send(view=("Your turn",))
    assert [each.id for each in channel.threads] == [thread.id]
