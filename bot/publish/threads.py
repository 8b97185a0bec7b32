"""Threads for further tables. Discord rations them, so a button makes one at most, and old ones serve again."""

from collections import OrderedDict
from typing import Final, TypeGuard

import discord

from bot.model.refusal import Refusal, RefusedError
from bot.publish import error_codes
from bot.runtime.locks import Locks

THREADS_REMEMBERED = 1000
MOST_TRIED_AGAIN = 10
# The shortest that Discord offers. Archiving one at once could leave its Rematch and Resume buttons dead.
ARCHIVE_AFTER_MINUTES: Final = 60
# The longest, for a thread that a slow game or a tournament has to itself.
A_WEEK: Final = 10080


def takes_threads(channel: object) -> TypeGuard[discord.TextChannel]:
    """To discord.py an announcement channel is a TextChannel too."""
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


def own_threads(channel: discord.TextChannel) -> list[discord.Thread]:
    """The oldest of the bot's threads for live tables in a channel that are still open."""
    own = [t for t in channel.threads if t.owner_id == channel.guild.me.id and not (t.archived or t.locked)]
    own = [thread for thread in own if thread.auto_archive_duration != A_WEEK]
    return sorted(own, key=lambda thread: thread.id)[:MOST_TRIED_AGAIN]


class Threads:
    def __init__(self) -> None:
        # Both by the id of the message whose button asks for the thread.
        self.given: OrderedDict[int, int] = OrderedDict()
        self.locks = Locks()

    def give(self, thread_id: int, message_id: int) -> None:
        self.given[message_id] = thread_id
        if len(self.given) > THREADS_REMEMBERED:
            self.given.popitem(last=False)


def tag_of(snowflake: int) -> str:
    """Tells threads apart with no word of a person's, which would outlast their being forgotten."""
    return f"{(snowflake >> 22) % 16**5:05X}"


async def make_thread(channel: discord.TextChannel, name: str, *, lasting: bool = False) -> int:
    """discord.py waits out the limit on new threads, which can take minutes."""
    try:
        thread = await channel.create_thread(
            name=name,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=A_WEEK if lasting else ARCHIVE_AFTER_MINUTES,
        )
    except error_codes.DISCORD_ERRORS as error:
        code = error_codes.code_of(error)
        if code in error_codes.NOT_PERMITTED:
            raise RefusedError(Refusal.MISSING_PERMISSIONS, permissions=("create_public_threads",)) from None
        full = code == error_codes.TOO_MANY_ACTIVE_THREADS
        raise RefusedError(Refusal.NO_ROOM_FOR_THREADS if full else Refusal.NO_THREAD_HERE) from None
    return thread.id
