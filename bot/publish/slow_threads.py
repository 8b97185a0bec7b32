"""Keeps slow games' threads out of discord.py's cache, where each would take a kilobyte while its game waits."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from bot.publish.threads import A_WEEK, ENDS_WITH_A_TAG

Payload = dict[str, Any]
Parser = Callable[[Payload], None]


class SlowThreads:
    """discord.py has no setting for this, so it stands in front of the parsers of the events that list threads."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # The ids of those that are open, by server and then by channel.
        self._ids: dict[int, dict[int, array[int]]] = defaultdict(partial(defaultdict, partial(array, "Q")))
        parsers = client._connection.parsers
        for event, first in (
            ("GUILD_CREATE", self._server_came),
            ("THREAD_LIST_SYNC", self._threads_listed),
            ("THREAD_CREATE", self._thread_changed),
            ("THREAD_UPDATE", self._thread_changed),
        ):
            parsers[event] = partial(first, parsers[event])

    def take_from(self, channel: discord.abc.GuildChannel) -> list[int]:
        """Those of a channel that has been deleted."""
        return list(self._ids[channel.guild.id].pop(channel.id, ()))

    def _is_slow(self, thread: Payload) -> bool:
        own_user = self._client.user
        return (
            thread["thread_metadata"]["auto_archive_duration"] == A_WEEK
            and own_user is not None
            and int(thread.get("owner_id", 0)) == own_user.id
            and ENDS_WITH_A_TAG.search(thread["name"]) is not None
        )

    def _others_in(self, event: Payload, guild_id: int) -> Payload:
        others = []
        for thread in event.get("threads", ()):
            if self._is_slow(thread):
                self._ids[guild_id][int(thread["parent_id"])].append(int(thread["id"]))
            else:
                others.append(thread)
        return event | {"threads": others}

    def _server_came(self, parse: Parser, event: Payload) -> None:
        self._ids.pop(int(event["id"]), None)
        parse(self._others_in(event, int(event["id"])))

    def _threads_listed(self, parse: Parser, event: Payload) -> None:
        known = self._ids[guild_id := int(event["guild_id"])]
        for channel_id in event.get("channel_ids", list(known)):
            known.pop(int(channel_id), None)
        parse(self._others_in(event, guild_id))

    def _thread_changed(self, parse: Parser, thread: Payload) -> None:
        if not self._is_slow(thread):
            return parse(thread)
        ids, thread_id = self._ids[int(thread["guild_id"])][int(thread["parent_id"])], int(thread["id"])
        if thread_id in ids:
            ids.remove(thread_id)
        if not thread["thread_metadata"]["archived"]:
            ids.append(thread_id)
        return None
