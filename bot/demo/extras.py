"""Members who play by themselves, so that one visitor has a rival and a tournament has its four."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import simcord
from simcord.backend.access import can_access_message
from simcord.backend.models import Message
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.demo.simulation import World
from bot.model.options import Length
from bot.ui.custom_ids import Action, parse

NAMES = ("Robin", "Sasha", "Toni")
_WHEN_NAMED = (Action.ACCEPT, Action.JOIN, Action.HAND)
_IN_A_HAND = (Action.MOVE, Action.CALL, Action.NEXT_DEAL)


class Extras:
    """Like anyone else, they only read their screens and press what is there."""

    def __init__(self, world: World) -> None:
        self._world, self._env = world, world.env
        self.members = [world.guild.add_member(world.env.create_user(name)) for name in NAMES]
        self._pressed: set[tuple[int, int | None, str]] = set()
        self._events_read = 0

    async def start_a_match(self) -> None:
        """A rated one in another channel, for the leaderboard to show and a moderator to void."""
        lounge = self._world.guild.create_text_channel("lounge")
        await self.members[0].slash(
            lounge, "crazy8 challenge", player=self.members[1], length=Length.THREE.value
        )

    async def act(self) -> bool:
        """Each presses one thing at most. Tells whether anyone did."""
        if self._events_read == (events := len(self._env.backend.transcript)):
            return False
        self._events_read = events
        return any([await self._press_something(member) for member in self.members])

    async def _press_something(self, member: simcord.MemberActor) -> bool:
        for message, control, action in self._wanted_by(member):
            # The standings offer Join again each round.
            once = member.id, None if action is Action.ENTER else message.id, control["custom_id"]
            if once in self._pressed:
                continue
            self._pressed.add(once)
            seen = ResponseMessage(self._env, message)
            # simcord refuses what Discord's client would, such as a press in a locked thread.
            with suppress(simcord.SetupError):
                if "options" in control:
                    await member.select(
                        seen, [control["options"][0]["value"]], custom_id=control["custom_id"]
                    )
                else:
                    await member.click(seen, custom_id=control["custom_id"])
                return True
        return False

    def _wanted_by(self, member: simcord.MemberActor) -> Iterator[tuple[Message, dict[str, Any], Action]]:
        messages = [each for place in self._env.backend.messages.values() for each in place.values()]
        for message in sorted(messages, key=lambda message: -message.id):
            if not can_access_message(self._env, message.channel_id, message, member, history=True):
                continue
            text = f"{message.content} {message.components}"
            named = member.name in text or member.mention in text
            wanted = _IN_A_HAND if message.is_ephemeral else (Action.ENTER, *(_WHEN_NAMED if named else ()))
            yield from (
                (message, control, action) for control, action in _controls(message) if action in wanted
            )


def _controls(message: Message) -> Iterator[tuple[dict[str, Any], Action]]:
    for control in walk_components(message.components):
        if control.get("custom_id") and not control.get("disabled"):
            yield control, parse(control["custom_id"], []).action
