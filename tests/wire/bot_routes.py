"""Routes that need the bot's token."""

import re

from tests.wire import limits, payloads, writes
from tests.wire.errors import ApiError, require
from tests.wire.loopback import gateway_url
from tests.wire.message import CONTAINER
from tests.wire.state import APPLICATION_ID, DM, PRIVATE_THREAD, TEXT_CHANNEL, THREAD

NONCES_KEPT = 20
NONCE_SECONDS = 180
EMOJI_BYTES = 256 * 1024
DAILY_IDENTIFIES = 1000
DAILY_NEW_COMMANDS = 200
ARCHIVE_MINUTES = (60, 1440, 4320, 10080)


def gateway(wire, call):
    return {
        "url": str(gateway_url(wire.address)),
        "shards": wire.gateway.shards,
        "session_start_limit": {
            "total": DAILY_IDENTIFIES,
            "remaining": max(0, DAILY_IDENTIFIES - wire.gateway.identifies),
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        },
    }


def _scope(call):
    return int(call.path["guild"]) if "guild" in call.path else None


def get_commands(wire, call):
    commands = wire.commands.get(_scope(call), [])
    return commands if call.query.get("with_localizations") in ("1", "true") else _untranslated(commands)


def _untranslated(value):
    if isinstance(value, dict):
        return {key: _untranslated(item) for key, item in value.items() if not key.endswith("_localizations")}
    return [_untranslated(item) for item in value] if isinstance(value, list) else value


def put_commands(wire, call):
    wire.rates.spend_sync()
    limits.check_length("commands", call.body, 100)
    for command in call.body:
        (limits.check_command if command.get("type", 1) == 1 else limits.check_menu_entry)(command)
        require(limits.command_size(command) <= 8000, f"/{command['name']} is too long")
        installs = set(command.get("integration_types") or ())
        require(installs <= wire.installs, "a command names an install that the application does not allow")
    ids = {command["name"]: command["id"] for command in wire.commands.get(_scope(call), ())}
    new = sum(command["name"] not in ids for command in call.body)
    if wire.commands_created + new > DAILY_NEW_COMMANDS:
        raise ApiError(30034)
    wire.commands_created += new
    wire.commands[_scope(call)] = commands = [
        {
            "description": "",
            **command,
            "id": ids.get(command["name"]) or str(wire.new_id()),
            "application_id": payloads.APP,
        }
        for command in call.body
    ]
    return commands


def create_emoji(wire, call):
    wire.rates.spend_emoji()
    name, image = call.body["name"], call.body["image"]
    require(re.fullmatch(r"\w{2,32}", name, re.ASCII), f"bad emoji name {name!r}")
    require(len(image.partition(",")[2]) * 3 // 4 <= EMOJI_BYTES, f"emoji {name} is too large")
    if any(emoji["name"] == name for emoji in wire.emojis.values()):
        # No violation: a retry after a lost reply meets this too.
        raise ApiError(50035)
    emoji_id = wire.new_id()
    wire.emojis[emoji_id] = {"id": str(emoji_id), "name": name, "animated": False, "available": True}
    return wire.emojis[emoji_id]


def delete_emoji(wire, call):
    if wire.emojis.pop(int(call.path["emoji"]), None) is None:
        raise ApiError(10014)


def _channel(wire, call, bucket):
    channel = wire.channels.get(int(call.path["channel"]))
    if channel is None:
        raise ApiError(10003)
    if not channel.has_bot or (channel.guild and not channel.permissions.view_channel):
        raise ApiError(50001)
    if channel.type == PRIVATE_THREAD and wire.unknowns.private_threads_shut_the_bot_out:
        raise ApiError(50001)
    if wire.unknowns.closed_dms_shut_the_bot_out:
        _need_open_dm(channel)
    call.headers.update(wire.rates.spend_channel(channel, bucket))
    return channel


def _need(channel, permission):
    if channel.guild and not getattr(channel.permissions, permission):
        raise ApiError(50013)


def _need_open_dm(channel):
    if channel.type == DM and (channel.closed or channel.user_install):
        raise ApiError(50007 if channel.closed else 50278)


def _need_for_body(wire, channel, call):
    if call.files:
        _need(channel, "attach_files")
    kinds = [part["type"] for part in call.body.get("components") or ()]
    if wire.unknowns.containers_need_embed_links and CONTAINER in kinds:
        _need(channel, "embed_links")


def _message(channel, call):
    # Ephemeral messages are not in the channel, so they are unknown here.
    message = channel.public.get(int(call.path["message"]))
    if message is None:
        raise ApiError(10008)
    return message


def get_message(wire, call):
    channel = _channel(wire, call, "get")
    _need(channel, "read_message_history")
    return payloads.message(_message(channel, call))


def post_message(wire, call):
    channel = _channel(wire, call, "post")
    _need(channel, "send_messages_in_threads" if channel.is_thread else "send_messages")
    _need_open_dm(channel)
    _need_for_body(wire, channel, call)
    nonce = str(call.body.get("nonce") or "")
    limits.check_length("nonce", nonce, 25)
    earlier = channel.nonces.get(nonce)
    if earlier and call.body.get("enforce_nonce") and wire.now() - earlier.created < NONCE_SECONDS:
        return payloads.message(earlier)
    message = writes.post(wire, channel, call.body, call.files)
    if nonce:
        channel.nonces[nonce] = message
        if len(channel.nonces) > NONCES_KEPT:
            del channel.nonces[next(iter(channel.nonces))]
    return payloads.message(message)


def edit_message(wire, call):
    channel = _channel(wire, call, "edit")
    message = _message(channel, call)
    if message.author:
        raise ApiError(50005)
    _need_for_body(wire, channel, call)
    wire.rates.spend_edit(message)
    return payloads.message(writes.edit(wire, message, call.body, call.files))


def delete_message(wire, call):
    message = _message(_channel(wire, call, "delete"), call)
    if message.author:
        _need(message.channel, "manage_messages")
    writes.delete(wire, message)


def create_thread(wire, call):
    parent = _channel(wire, call, "thread")
    # An announcement channel takes only announcement threads, which are not served here.
    if parent.type != TEXT_CHANNEL:
        raise ApiError(50024)
    # A thread started from a message shares its id, and one with no message is private unless it says not.
    thread_id = _message(parent, call).id if "message" in call.path else None
    public = thread_id or call.body.get("type") == THREAD
    _need(parent, "create_public_threads" if public else "create_private_threads")
    limits.check_length("thread name", call.body.get("name"), 100, 1)
    if thread_id in wire.channels:
        raise ApiError(160004)
    minutes = call.body.get("auto_archive_duration") or 1440
    require(minutes in ARCHIVE_MINUTES, f"a thread cannot be archived after {minutes} minutes")
    guild = parent.guild
    if (
        sum(each.is_thread and not each.archived for each in guild.channels.values())
        >= guild.most_active_threads
    ):
        raise ApiError(160006)
    wire.rates.spend_thread(guild)
    if wire.unknowns.slow_mode_binds_apps:
        wire.rates.spend_slow_mode(parent, "thread")
    kind = THREAD if public else PRIVATE_THREAD
    return payloads.channel(
        wire.thread(
            parent, call.body["name"], thread_id, kind=kind, owner_id=APPLICATION_ID, archive_after=minutes
        )
    )


ROUTES = (
    ("GET", "/users/@me", lambda wire, call: payloads.BOT_USER),
    ("GET", "/oauth2/applications/@me", lambda wire, call: payloads.application(wire)),
    ("GET", "/applications/@me", lambda wire, call: payloads.application(wire)),
    ("GET", "/gateway/bot", gateway),
    ("GET", "/applications/{app}/commands", get_commands),
    ("PUT", "/applications/{app}/commands", put_commands),
    ("GET", "/applications/{app}/guilds/{guild}/commands", get_commands),
    ("PUT", "/applications/{app}/guilds/{guild}/commands", put_commands),
    ("GET", "/applications/{app}/emojis", lambda wire, call: {"items": list(wire.emojis.values())}),
    ("POST", "/applications/{app}/emojis", create_emoji),
    ("DELETE", "/applications/{app}/emojis/{emoji}", delete_emoji),
    ("GET", "/channels/{channel}", lambda wire, call: payloads.channel(_channel(wire, call, "get"))),
    ("POST", "/channels/{channel}/messages", post_message),
    ("GET", "/channels/{channel}/messages/{message}", get_message),
    ("PATCH", "/channels/{channel}/messages/{message}", edit_message),
    ("DELETE", "/channels/{channel}/messages/{message}", delete_message),
    ("POST", "/channels/{channel}/threads", create_thread),
    ("POST", "/channels/{channel}/messages/{message}/threads", create_thread),
)
