"""The server, and what a test can do to the world it serves."""

import asyncio
import contextlib
import time
from datetime import UTC, datetime
from itertools import count

from aiohttp import web
from discord import Permissions

from tests.luck import SEED
from tests.wire import payloads, rest
from tests.wire.faults import Faults
from tests.wire.gateway import Gateway
from tests.wire.loopback import GATEWAY, pointed_at
from tests.wire.person import Person
from tests.wire.rates import RateLimits
from tests.wire.state import APPLICATION_ID, DM, GROUP_DM, TEXT_CHANNEL, THREAD, Channel, Guild, State

# Just after the databases in tests/fixtures were written.
_FIXED_DATE = datetime(2030, 1, 2, 12, tzinfo=UTC).timestamp()
_SLACK = 90
_IN_A_DM = ("attach_files", "embed_links", "mention_everyone")
_IN_A_SERVER = (
    "view_channel",
    "send_messages",
    "send_messages_in_threads",
    "create_public_threads",
    "attach_files",
    "embed_links",
)


def _granted(names, **changes):
    permissions = Permissions(**dict.fromkeys(names, True))
    permissions.update(**changes)
    return permissions


class StandIn(State):
    """`clock` gives Unix seconds. An in-process test can pass the fake clock that the bot reads.

    `seed` is for the chance of the bot processes that are started against it. `slack` is seconds that are added
    to the three for a first answer, and to every wait of a test.
    """

    def __init__(self, *, clock=time.time, rate_limits=True, shards=1, keep_log=False, seed=None, slack=0):
        super().__init__(clock)
        self.seed, self.slack, self.launches = seed, slack, count()
        # Change it to have the bot's token rejected.
        self.token = "stand-in-token"
        self.gateway = Gateway(self, shards)
        self.rates = RateLimits(self.now, rate_limits)
        self.faults = Faults()
        self.traffic = rest.Traffic(keep_log)
        self.home = self.guild()
        # The bot as a member, to name in an option or a menu.
        self.bot_user = Person(self, payloads.BOT_USER["username"], "en-US", {}, APPLICATION_ID)
        self.bot_user.is_bot = True
        self._archivers = {}

    @classmethod
    def unhurried(cls, date=_FIXED_DATE):
        """For a bot in another process, which keeps real time: seeded, on a fixed date, and slow to give up."""
        began = time.monotonic()
        return cls(clock=lambda: date + time.monotonic() - began, rate_limits=False, seed=SEED, slack=_SLACK)

    async def __aenter__(self):
        app = web.Application(client_max_size=2 * payloads.UPLOAD_LIMIT)
        app.add_routes([web.get(GATEWAY, self.gateway.serve), *rest.routes(self)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        for timer in self._archivers.values():
            timer.cancel()
        self.gateway.cut()
        await self._runner.cleanup()

    def addresses(self):
        """A context in which discord.py talks to this stand-in."""
        return pointed_at(self.address)

    @contextlib.asynccontextmanager
    async def running(self, bot):
        """Run a discord.py client in this process, from when it can receive interactions."""
        wanted = self.gateway.identifies + self.gateway.shards
        with self.addresses():
            async with bot:
                task = asyncio.create_task(bot.start(self.token))
                try:
                    await self.until(lambda: self.gateway.identifies >= wanted or task.done(), 30)
                    if task.done():
                        task.result()
                    yield bot
                finally:
                    await bot.close()
                    task.cancel()
                    with contextlib.suppress(asyncio.CancelledError):
                        await task

    async def until(self, condition, timeout=5):
        """Wait in real time for a condition to give something true, and return that."""
        async with asyncio.timeout(timeout + self.slack):
            while not (result := condition()):
                await asyncio.sleep(0.005)
        return result

    def person(self, name, *, locale="en-US", **permissions):
        """Permissions take discord.py's names, as in ``manage_messages=True``."""
        return Person(self, name, locale, permissions)

    def other_bot(self, name):
        other = self.person(name)
        other.is_bot = True
        return other

    def guild(self, *, locale="en-US", has_bot=True, commands_only=False):
        guild = Guild(self.new_id(), locale, has_bot and not commands_only, commands_only)
        self.guilds[guild.id] = guild
        self._announce("GUILD_CREATE", payloads.guild(guild), guild)
        return guild

    def channel(self, guild=None, *, kind=TEXT_CHANNEL, **permissions):
        """A text channel, by default in `home`, with any changes to the bot's permissions."""
        granted = _granted(_IN_A_SERVER, **permissions)
        return self._open(Channel(self.new_id(), kind, "games", granted, guild or self.home))

    def thread(self, parent, name="thread", thread_id=None, *, kind=THREAD, **fields):
        thread_id = thread_id or self.new_id()
        thread = Channel(thread_id, kind, name, parent.permissions, parent.guild, parent, **fields)
        thread.active_at = self.now()
        self._archive_when_idle(self._open(thread))
        return thread

    def dm(self, person, *, user_install=False):
        """A person's DM with the bot. If they only installed the app, the bot's token cannot send to it."""
        granted = _granted(_IN_A_DM, use_external_emojis=True)
        return self._open(
            Channel(self.new_id(), DM, "", granted, recipients=(person,), user_install=user_install)
        )

    def group_dm(self, *people):
        return self._open(
            Channel(
                self.new_id(), GROUP_DM, "group", _granted(_IN_A_DM), recipients=people, user_install=True
            )
        )

    def set_thread(self, thread, *, archived, locked=None):
        thread.archived = archived
        thread.locked = thread.locked if locked is None else locked
        self._announce("THREAD_UPDATE", payloads.channel(thread), thread.guild)
        if not archived:
            thread.active_at = self.now()
            self._archive_when_idle(thread)

    def note_activity(self, channel):
        channel.active_at = self.now()
        if channel.archived:
            self.set_thread(channel, archived=False)

    def advance(self, seconds):
        super().advance(seconds)
        for thread in list(self._archivers):
            self._archive_when_idle(thread)

    def _archive_when_idle(self, thread):
        if timer := self._archivers.pop(thread, None):
            timer.cancel()
        if thread.archived or thread.deleted:
            return
        left = thread.active_at + thread.archive_after * 60 - self.now()
        # A timer for less might not move a float of Unix seconds at all.
        if left < 0.001:
            self.set_thread(thread, archived=True)
        else:
            loop = asyncio.get_running_loop()
            self._archivers[thread] = loop.call_later(left, self._archive_when_idle, thread)

    def delete_message(self, message):
        """As a moderator would. A bot with no message intent is not told."""
        message.live.deleted = True
        message.channel.public.pop(message.id, None)

    def delete_channel(self, channel):
        """Delete a thread, or a channel with its threads, which get no event of their own."""
        for gone in (*channel.threads, channel):
            gone.deleted = True
            del self.channels[gone.id], gone.guild.channels[gone.id]
        event = "THREAD_DELETE" if channel.is_thread else "CHANNEL_DELETE"
        self._announce(event, payloads.channel(channel), channel.guild)

    def remove_bot(self, guild, *, outage=False):
        """In an outage the same event comes marked as unavailable, and the bot is still a member."""
        event = {"id": str(guild.id), "unavailable": True} if outage else {"id": str(guild.id)}
        self._announce("GUILD_DELETE", event, guild)
        guild.has_bot = outage

    def _open(self, channel):
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels[channel.id] = channel
            event = "THREAD_CREATE" if channel.is_thread else "CHANNEL_CREATE"
            self._announce(event, payloads.channel(channel), channel.guild)
        return channel

    def _announce(self, event, data, guild):
        if guild.has_bot:
            self.gateway.dispatch(event, data, guild)
