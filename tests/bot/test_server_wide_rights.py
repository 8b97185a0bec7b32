"""Rights that reach the whole server must come from a role, and not from one channel's overwrite."""

import discord
import pytest

NOT_A_MODERATOR = "Only someone whose role makes them a moderator of this server can do that."


def granted(room, permission, by):
    guild = room.world.guild
    role = guild.create_role("helpers", permissions=discord.Permissions(**{permission: by != "an overwrite"}))
    here = discord.PermissionOverwrite(**{permission: by == "an overwrite"})
    overwrites = {} if by == "a role" else {role: here}
    return room.arrive("Max", roles=[role]).at(guild.create_text_channel("corner", overwrites=overwrites))


@pytest.mark.parametrize("permission", ["manage_messages", "manage_channels"])
@pytest.mark.parametrize("by", ["a role", "a role, though not here", "an overwrite"])
async def test_only_a_role_lets_someone_moderate_the_server(room, permission, by):
    answer = await granted(room, permission, by).type("crazy8 moderate", player=room.players[1].actor)
    assert (answer.text == NOT_A_MODERATOR) is (by == "an overwrite")
    assert any(label.startswith("Bar") for label in answer.labels) is (by != "an overwrite")


@pytest.mark.parametrize("by", ["a role", "a role, though not here", "an overwrite"])
async def test_only_a_role_lets_someone_open_a_tournament(room, by):
    answer = await granted(room, "manage_events", by).type("crazy8 tournament")
    assert ("Join" in answer.labels) is (by != "an overwrite")
    assert ("can run a tournament" in answer) is (by == "an overwrite")


async def test_an_overwrite_still_lets_someone_end_that_channels_table(room):
    helper = granted(room, "manage_messages", "an overwrite")
    await room.players[1].at(helper.channel).type("crazy8 start")
    await helper.end()
    assert (await room.game(helper.channel)).table.ending is not None
