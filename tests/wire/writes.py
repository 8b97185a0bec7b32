"""Posting, editing and deleting, which work alike on every route."""

import asyncio
import re
from typing import NamedTuple

from tests.wire import limits
from tests.wire.errors import ApiError, require
from tests.wire.message import EPHEMERAL, LOADING, SILENT, V2, Message
from tests.wire.payloads import UPLOAD_LIMIT
from tests.wire.state import USER_INSTALL

_MENTION = re.compile(r"<@!?(\d+)>|<@&(\d+)>|@(?:everyone|here)")


class Write(NamedTuple):
    """What `on_write` hooks receive, once the write has taken effect."""

    kind: str  # post, edit or delete
    message: Message
    # The interaction whose token was used, or None for the bot's token.
    interaction: object


class Ping(NamedTuple):
    # A user's id, "&<role id>" or "everyone".
    target: int | str
    message: Message

    @property
    def notification(self):
        """What a phone shows, which leaves out all that components say."""
        return self.message.content


def post(wire, channel, body, files, interaction=None, *, loading=False):
    if channel.deleted:
        raise ApiError(10003)
    _check_unlocked(channel)
    flags = body.get("flags") or 0
    if interaction is None:
        require(not flags & EPHEMERAL, "only an interaction's reply can be ephemeral")
    elif _is_forced_private(wire, interaction):
        flags |= EPHEMERAL
    viewer = interaction.person if flags & EPHEMERAL else None
    message = Message(wire.new_id(), channel, wire.now(), viewer=viewer, flags=flags)
    message.installer = interaction and interaction.installer
    if loading:
        message.flags |= LOADING
    else:
        _fill(wire, message, body, files, interaction)
    if viewer:
        viewer.receive(message)
    else:
        if wire.unknowns.slow_mode_binds_apps:
            wire.rates.spend_slow_mode(channel, "post")
        channel.public[message.id] = message
        channel.last_message_id = message.id
        wire.note_activity(channel)
    if not flags & SILENT:
        wire.pings.extend(Ping(who, message) for who in message.mentions if not viewer or who == viewer.id)
    return _written(wire, "post", message, interaction)


def _is_forced_private(wire, interaction):
    channel = interaction.channel
    judged = interaction.installer if wire.unknowns.installer_needs_external_apps else interaction.person
    return channel.guild and channel.install == USER_INSTALL and not judged.permissions.use_external_apps


def edit(wire, message, body, files, interaction=None):
    _check_exists(message)
    _check_unlocked(message.channel)
    if message.channel.archived:
        raise ApiError(50083)
    if files and wire.unknowns.uploads_fail_in_edits:
        raise ApiError(50035)
    flags = body.get("flags")
    require(flags is None or flags & V2 or not message.flags & V2, "the V2 flag cannot be turned off")
    # A refused edit must leave the message as it was.
    draft = message.copy()
    draft.flags = (message.flags | (flags or 0) & V2) & ~LOADING
    _fill(wire, draft, body, files, interaction)
    for name in ("flags", "content", "embeds", "components", "attachments", "mentions"):
        setattr(message, name, getattr(draft, name))
    message.edits, message.edited = message.edits + 1, wire.now()
    if wire.unknowns.edits_ping:
        wire.pings.extend(Ping(who, message) for who in message.mentions)
    if wire.unknowns.late_update_after is not None and message.images_by_url:
        asyncio.get_running_loop().call_later(wire.unknowns.late_update_after, _write_again, wire, draft)
    return _written(wire, "edit", message, interaction)


def _write_again(wire, earlier):
    if not earlier.live.deleted:
        earlier.live.components = earlier.components
        _written(wire, "edit", earlier.live, None)


def delete(wire, message, interaction=None):
    _check_exists(message)
    # Being archived or locked does not prevent it, but being both does.
    if message.channel.archived:
        _check_unlocked(message.channel)
    wire.delete_message(message)
    _written(wire, "delete", message, interaction)


def _check_unlocked(channel):
    if channel.locked and not channel.permissions.manage_threads:
        raise ApiError(160005)


def _check_exists(message):
    if message is None or message.deleted or message.channel.deleted:
        raise ApiError(10008)


def _fill(wire, message, body, files, interaction):
    unknowns = wire.unknowns
    if files and unknowns.token_uploads_need_attach_files and not message.channel.permissions.attach_files:
        raise ApiError(50013)
    if "content" in body:
        message.content = body["content"] or ""
    for name in ("embeds", "components"):
        if name in body:
            setattr(message, name, body[name] or ())
    if "attachments" in body:
        kept = {str(upload["id"]) for upload in body["attachments"] or ()}
        message.attachments = [upload for upload in message.attachments if upload["id"] in kept]
    message.attachments = [*message.attachments, *(_upload(wire, name, size) for name, size in files)]
    limits.check_message(message, wire.emojis, unknowns)
    if not message.ephemeral and any(word in message.text for word in unknowns.automod_blocks):
        raise ApiError(200000)
    default = {"parse": ["users"] if interaction else ["users", "roles", "everyone"]}
    allowed = body.get("allowed_mentions")
    message.mentions = frozenset(_mentions(message.text, default if allowed is None else allowed))


def _upload(wire, name, size):
    require(size <= UPLOAD_LIMIT, f"{name} is too large", 40005)
    url = f"{wire.address}/attachments/{name}"
    return {"id": str(wire.new_id()), "filename": name, "size": size, "url": url, "proxy_url": url}


def _mentions(text, allowed):
    parsed = allowed.get("parse") or ()
    for user, role in _MENTION.findall(text):
        kind = "users" if user else "roles" if role else "everyone"
        if kind in parsed or (user or role) in map(str, allowed.get(kind) or ()):
            yield int(user) if user else f"&{role}" if role else "everyone"


def _written(wire, kind, message, interaction):
    if interaction and kind != "delete" and not message.loading:
        interaction.note_reply(message)
    for hook in wire.on_write:
        try:
            hook(Write(kind, message, interaction))
        except Exception as error:
            # Raised here, a hook's failed assertion would reach the bot and not the test.
            wire.note_violation(f"on_write: {error!r}")
    return message
