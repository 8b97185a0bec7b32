"""A server that has only the commands never tells the bot what its roles grant."""

import pytest

from tests.scenarios.reading import text


@pytest.mark.parametrize(
    ("permission", "enough"), [("manage_guild", True), ("moderate_members", True), ("manage_messages", False)]
)
async def test_only_a_permission_that_no_overwrite_can_give_is_enough(club, permission, enough):
    place = club.at(club.wire.channel(club.wire.guild(commands_only=True)))
    answer = await place.type(club.wire.person("Max", **{permission: True}), "crazy8 moderate")
    assert (
        text(answer) != "Only someone whose role makes them a moderator of this server can do that."
    ) is enough
    assert bool(answer.selects) is enough
