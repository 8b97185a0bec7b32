"""Discord's side: channels, messages, pings and failures. Every write is noted for the promises to read."""

import re
from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple

import discord

from tests.promises.cast import BOT, BY_ID, CHANNELS, DIRECT, GUEST_CHANNEL, Person, Place
from tests.promises.channels import Thread, channel_of
from tests.promises.screens import Seen

_DISCORD_EPOCH = 1_420_070_400
# Discord says "the past few minutes".
NONCE_KEPT = 120
_MENTION = re.compile(r"<@(\d+)>")


def refused(status, code):
    kinds = {403: discord.Forbidden, 404: discord.NotFound, 503: discord.DiscordServerError}
    response = SimpleNamespace(status=status, reason="")
    return kinds.get(status, discord.HTTPException)(response, {"code": code, "message": ""})


@dataclass(eq=False)
class Message:
    id: int
    place: Place
    # Who alone can see it, if it is ephemeral.
    viewer: Person | None
    seen: Seen
    loading: bool = False

    @property
    def flags(self):
        return SimpleNamespace(ephemeral=self.viewer is not None, loading=self.loading)


class Write(NamedTuple):
    at: float
    message: Message
    seen: Seen
    new: bool
    pinged: tuple[Person, ...]
    # The interaction whose token was used, or None for the bot's own.
    token: object


class ThreadMade(NamedTuple):
    at: float
    # None when no request asked for it.
    person: Person | None
    thread: Place
    name: str


class ModalShown(NamedTuple):
    at: float
    # It holds the modal, and is what a submit goes back to.
    interaction: object


class BotRequest(NamedTuple):
    """One that counts against the bot's own rate limit, whether or not it succeeds."""

    channel_id: int


class FakeDiscord:
    def __init__(self, now, note):
        self.now, self._note = now, note
        self.places = {place.id: place for place in (*CHANNELS, GUEST_CHANNEL, *DIRECT.values())}
        # With those that have been deleted.
        self.every_place = dict(self.places)
        self.messages = {}
        self.newest = {}
        # By thread, its name and the quiet minutes after which it is archived.
        self.thread_terms = {}
        self._by_nonce = {}
        self.posts_fail = self.threads_fail = False
        self._last_id = 0

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int((self.now() - _DISCORD_EPOCH) * 1000) << 22)
        return self._last_id

    def reach(self, place):
        if place.id not in self.places:
            raise refused(404, 10003)

    def post(self, place, viewer, blocks, mentions, token=None):
        self.reach(place)
        if viewer is None and self.posts_fail:
            raise refused(503, 0)
        message = Message(self.snowflake(), place, viewer, Seen(blocks))
        self.messages[message.id] = message
        pinged = ()
        if viewer is None:
            self.newest[place.id] = message.id
            named = dict.fromkeys(map(int, _MENTION.findall(message.seen.text)))
            allowed = mentions and mentions.users
            if allowed:
                pinged = tuple(BY_ID[i] for i in named if allowed is True or i in {u.id for u in allowed})
        self._note(Write(self.now(), message, message.seen, True, pinged, token))
        return message

    def post_once(self, place, blocks, mentions, nonce):
        """A nonce that was used lately gives the earlier message, and makes no other."""
        earlier = self._by_nonce.get(nonce)
        if earlier is not None and self._age(earlier.id) < NONCE_KEPT:
            return earlier
        message = self.post(place, None, blocks, mentions)
        if nonce is not None:
            self._by_nonce[nonce] = message
        return message

    def _age(self, snowflake):
        return self.now() - _DISCORD_EPOCH - (snowflake >> 22) / 1000

    def _existing(self, message_id):
        message = self.messages.get(message_id)
        if message is None:
            raise refused(404, 10008)
        return message

    def edit(self, message_id, blocks, token=None):
        """An edit pings nobody."""
        message = self._existing(message_id)
        message.seen, message.loading = Seen(blocks), False
        self._note(Write(self.now(), message, message.seen, False, (), token))
        return message

    def delete(self, message_id):
        del self.messages[self._existing(message_id).id]

    def make_thread(self, parent, person, name, minutes):
        self.reach(parent)
        if self.threads_fail:
            raise refused(503, 0)
        thread = Place(self.snowflake(), f"thread-{len(self.every_place)}", parent.guild_id, parent)
        self.places[thread.id] = self.every_place[thread.id] = thread
        self.thread_terms[thread.id] = name, minutes
        self._note(ThreadMade(self.now(), person, thread, name))
        return thread

    def is_archived(self, thread):
        """A post opens it again."""
        return self._age(self.newest.get(thread.id, thread.id)) > 60 * self.thread_terms[thread.id][1]

    def open_threads(self, parent):
        return [
            place for place in self.places.values() if place.parent == parent and not self.is_archived(place)
        ]

    def show_modal(self, interaction):
        self._note(ModalShown(self.now(), interaction))

    def delete_place(self, place):
        del self.places[place.id]
        self.messages = {key: message for key, message in self.messages.items() if message.place != place}

    def chat_in(self, place):
        self.newest[place.id] = self.snowflake()

    def ask_by_bot_token(self, channel_id):
        self._note(BotRequest(channel_id))
        if channel_id not in self.places:
            raise refused(404, 10003)
        return self.places[channel_id]

    async def fetch_channel(self, channel_id):
        if (place := self.ask_by_bot_token(channel_id)).parent is not None:
            return Thread(self, place)
        return SimpleNamespace(id=channel_id, last_message_id=self.newest.get(channel_id))

    def get_channel(self, channel_id):
        """The gateway tells of no archived thread."""
        place = self.places.get(channel_id)
        if place is None or not place.has_bot or (place.parent and self.is_archived(place)):
            return None
        return channel_of(self, place)

    def get_guild(self, guild_id):
        if all(channel.guild_id != guild_id for channel in CHANNELS):
            return None
        return SimpleNamespace(me=BOT, unavailable=False, get_channel=self.get_channel)

    def get_partial_messageable(self, channel_id, **_):
        return _ByBotToken(self, channel_id)


class _ByBotToken:
    """A PartialMessageable, and with a message's id a PartialMessage."""

    def __init__(self, server, channel_id, message_id=None):
        self._server, self._channel_id, self._message_id = server, channel_id, message_id

    def _place(self):
        place = self._server.ask_by_bot_token(self._channel_id)
        if not place.has_bot:
            raise refused(403, 50001)
        return place

    def get_partial_message(self, message_id):
        return _ByBotToken(self._server, self._channel_id, message_id)

    async def send(self, *, view, allowed_mentions=None, nonce=None, **_):
        return self._server.post_once(self._place(), view, allowed_mentions, nonce)

    async def edit(self, *, view, **_):
        self._place()
        return self._server.edit(self._message_id, view)

    async def delete(self):
        self._place()
        self._server.delete(self._message_id)
