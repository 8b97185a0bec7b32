"""A tournament's threads. Their names are worked out from it, so that one made just before a crash is found."""

import discord

from bot.i18n import language
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Reporter, Trouble
from bot.model.tournament.state import Hitch, Tournament
from bot.publish import error_codes
from bot.publish.threads import make_thread, tag_of, takes_threads

_HITCHES: dict[object, Hitch] = {
    Refusal.MISSING_PERMISSIONS: Hitch.NOT_PERMITTED,
    Refusal.NO_ROOM_FOR_THREADS: Hitch.NO_ROOM,
}


class Venue:
    def __init__(self, client: discord.Client, report: Reporter) -> None:
        self._client = client
        self._report = report

    async def still_stands(self, tournament: Tournament) -> bool:
        """No event tells of a channel or a server that was lost while the bot was down."""
        location = tournament.location
        guild = self._client.get_guild(location.scope)
        if self._client.get_channel(location.channel_id) or (guild is not None and guild.unavailable):
            return True
        await self._report(tournament.id, Trouble.CHANNEL_GONE)
        return False

    async def next_thread(self, tournament: Tournament) -> int | Hitch:
        channel = self._client.get_channel(tournament.location.channel_id)
        if not takes_threads(channel):
            return Hitch.FAILED
        say = language(tournament.language)
        name = say(
            "Tournament {tag}, table {number}", tag=tag_of(tournament.id), number=tournament.threads_made + 1
        )
        for thread in channel.threads:
            if (
                thread.name == name
                and thread.owner_id == channel.guild.me.id
                and thread.id not in tournament.threads
            ):
                return thread.id
        try:
            return await make_thread(channel, name, lasting=True)
        except RefusedError as error:
            return _HITCHES.get(error.reason, Hitch.FAILED)

    async def is_usable(self, thread_id: int) -> bool:
        """An archived thread is, since a post opens it again. The gateway lists only those that are not."""
        try:
            thread = self._client.get_channel(thread_id) or await self._client.fetch_channel(thread_id)
        except error_codes.DISCORD_ERRORS as error:
            return error_codes.code_of(error) not in error_codes.PLACE_GONE
        return not (isinstance(thread, discord.Thread) and thread.locked)
