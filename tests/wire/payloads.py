"""The stand-in's objects as Discord's JSON."""

from datetime import UTC, datetime

from discord import Permissions

from tests.wire.state import APPLICATION_ID, DM, USER_INSTALL

APP = str(APPLICATION_ID)
UPLOAD_LIMIT = 10 * 1024 * 1024
_LONG_AGO = "2020-01-01T00:00:00+00:00"
# All that `app_permissions` can hold where there is no bot.
_FOR_ANSWERS = Permissions(
    attach_files=True, embed_links=True, mention_everyone=True, use_external_emojis=True
)
# A role for each permission that a channel's overwrite could also give. Its id is the permission's bit.
_ROLES = Permissions(manage_messages=True, manage_channels=True, manage_events=True)
BOT_USER = {"id": APP, "username": "Crazy Eights", "discriminator": "0008", "avatar": None, "bot": True}
APPLICATION = {
    "id": APP,
    "name": "Crazy Eights",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": {"id": "1", "username": "owner", "discriminator": "0", "avatar": None},
    "verify_key": "",
    "flags": 0,
}


def application(wire):
    return APPLICATION | {"integration_types_config": {str(kind): {} for kind in wire.installs}}


def user(person):
    if person.id == APPLICATION_ID:
        return BOT_USER
    return {
        "id": str(person.id),
        "username": f"user{person.id}",
        "global_name": person.name,
        "discriminator": "0",
        "avatar": None,
        "bot": person.is_bot,
    }


def member(user_payload, **extra):
    return {"user": user_payload, "roles": [], "joined_at": _LONG_AGO, "flags": 0, **extra}


def _bits(permissions):
    return [str(1 << bit) for bit in range(permissions.value.bit_length()) if permissions.value >> bit & 1]


def _member_of(person):
    roles = _bits(person.permissions & _ROLES)
    return member(user(person), roles=roles, permissions=str(person.permissions.value))


def resolved(people, channel):
    found = {"users": {str(person.id): user(person) for person in people}}
    if channel.guild:
        found["members"] = {
            str(person.id): _member_of(person) for person in people if channel.guild not in person.left
        }
    return found


def resolved_channels(channels, picker):
    """Partial channels, with the permissions of the person who picked them."""
    kept = ("id", "name", "type", "parent_id", "thread_metadata")
    return {
        "channels": {
            str(each.id): {key: value for key, value in channel(each).items() if key in kept}
            | {"permissions": str(picker.permissions.value)}
            for each in channels
        }
    }


def channel(of):
    last = of.last_message_id and str(of.last_message_id)
    payload = {"id": str(of.id), "type": of.type, "name": of.name, "last_message_id": last}
    if of.guild is None:
        people = [user(person) for person in of.recipients]
        return payload | {"recipients": people, "owner_id": people[0]["id"], "icon": None}
    payload |= {"guild_id": str(of.guild.id), "rate_limit_per_user": of.slow_mode}
    if not of.is_thread:
        return payload | {"position": 0, "permission_overwrites": [], "parent_id": None}
    return payload | {
        "parent_id": str(of.parent.id),
        "owner_id": str(of.owner_id),
        "message_count": len(of.public),
        "member_count": 1,
        "thread_metadata": {
            "archived": of.archived,
            "locked": of.locked,
            "auto_archive_duration": of.archive_after,
            "archive_timestamp": _LONG_AGO,
        },
    }


def guild(of):
    channels = of.channels.values()
    return {
        "id": str(of.id),
        "name": "Server",
        "unavailable": False,
        "owner_id": "1",
        "preferred_locale": of.locale,
        "member_count": 1,
        "members": [member(BOT_USER)],
        "roles": [
            {"id": str(of.id), "name": "@everyone", "permissions": "0"},
            *({"id": bit, "name": bit, "permissions": bit} for bit in _bits(_ROLES)),
        ],
        "channels": [channel(each) for each in channels if not each.is_thread],
        "threads": [channel(each) for each in channels if each.is_thread and not each.archived],
    }


def message(of):
    return {
        "id": str(of.id),
        "channel_id": str(of.channel.id),
        "type": 0,
        "author": user(of.author) if of.author else BOT_USER,
        "timestamp": datetime.fromtimestamp(of.created, UTC).isoformat(),
        "edited_timestamp": None,
        "flags": of.flags,
        "content": of.content,
        "embeds": of.embeds,
        "components": of.components,
        "attachments": of.attachments,
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": "everyone" in of.mentions,
        "pinned": False,
        "tts": False,
    }


def interaction(of, data):
    person, where = of.person, of.channel
    owner = of.installer.id if where.install == USER_INSTALL else where.guild.id if where.guild else 0
    granted = where.permissions if where.has_bot else where.permissions & _FOR_ANSWERS
    payload = {
        "id": str(of.id),
        "application_id": APP,
        "type": of.type,
        "token": of.token,
        "version": 1,
        "data": data,
        "channel": channel(where),
        "channel_id": str(where.id),
        "context": context(where),
        "locale": person.locale,
        "app_permissions": str(granted.value),
        "authorizing_integration_owners": {str(where.install): str(owner)},
        "attachment_size_limit": UPLOAD_LIMIT,
        "entitlements": [],
    }
    if of.clicked:
        payload["message"] = message(of.clicked)
    if where.guild is None:
        return payload | {"user": user(person)}
    return payload | {
        "guild_id": str(where.guild.id),
        "guild": {"id": str(where.guild.id), "locale": where.guild.locale, "features": []},
        "guild_locale": where.guild.locale,
        "member": _member_of(person),
    }


def context(where):
    """0 in a server, 1 in the bot's own DM and 2 in any other."""
    return 0 if where.guild else 1 if where.type == DM else 2
