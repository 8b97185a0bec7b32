"""What discord.py's cache holds of a place: a text channel with its open threads, or a thread."""

from types import SimpleNamespace

import discord

from tests.promises.cast import BOT


class TextChannel(discord.TextChannel):
    _type = discord.ChannelType.text.value

    def __init__(self, server, place, person=None):
        """`person` is whose request it came with."""
        self.id, self._server, self._place, self._person = place.id, server, place, person
        self.guild = server.get_guild(place.guild_id)

    @property
    def threads(self):
        # A request is offered none for a second use, so every further table asks for a new one.
        found = () if self._person else self._server.open_threads(self._place)
        return [Thread(self._server, thread) for thread in found]

    async def create_thread(self, *, name, auto_archive_duration, **_):
        made = self._server.make_thread(self._place, self._person, name, auto_archive_duration)
        return Thread(self._server, made)


class Thread(discord.Thread):
    owner_id, locked = BOT.id, False

    def __init__(self, server, place):
        self.id, self.parent_id, self.last_message_id = place.id, place.parent.id, server.newest.get(place.id)
        self.name, self.auto_archive_duration = server.thread_terms[place.id]
        self.archived = server.is_archived(place)


def channel_of(server, place, person=None):
    if place.parent is not None:
        return Thread(server, place)
    return SimpleNamespace(id=place.id) if place.guild_id is None else TextChannel(server, place, person)
